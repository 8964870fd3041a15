"""The proposer `lm`: a language model writes programs from the trace, as in ROTE."""

import copy
from collections import Counter
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field

from otherminds.lm import Lm, load
from otherminds.tom.programs.written import prompts, sandbox
from otherminds.tom.programs.written.outline import Fault
from otherminds.tom.programs.written.population import Scene
from otherminds.tom.programs.written.program import PythonProgram
from otherminds.tom.programs.written.replies import programs_in

Count = Annotated[int, Field(ge=1, le=10_000)]
_SURPRISING, _SURPRISES = 0.5, 2
"""The programs in hand are poor once they have given so many choices less than this chance."""
_LONGEST_WAIT, _SHOWN, _DESCRIPTION = 20, 40, 160
"""The most choices between rounds, and the most that the model is shown. The tokens for describing them."""


class Writer:
    """A language model writes programs in Python, in rounds, for as long as those in hand predict poorly."""

    gives = PythonProgram

    def __init__(
        self,
        lm: Lm = None,
        calls: Count = 30,
        batch: Count = 6,
        after: Count = 5,
        describe: bool = False,
        temperature: Annotated[float, Field(ge=0, le=2)] = 0.7,
        tokens: Annotated[int, Field(ge=16, le=100_000)] = 1024,
    ) -> None:
        """It asks for `calls` programs an episode at most, a `batch` at a time, from `after` so many choices.

        With `describe`, each round takes one more call, in which the model first puts the path into words.
        """
        self._lm = load(lm, "The proposer lm")
        sandbox.available()
        self._calls, self._batch, self._after, self._describe = calls, batch, after, describe
        self._temperature, self._tokens = temperature, tokens
        self.counts: Counter[str] = Counter()
        """Over all episodes: the "replies", those with "no program", and the programs dropped, by cause."""
        self.reset()

    def reset(self) -> None:
        self._left, self._due, self._surprises = self._calls, self._after, list[int]()
        self._replies: dict[PythonProgram, int] = {}
        """How many have given each program that is still thought to work."""
        self._faults: dict[PythonProgram, Fault] = {}

    def propose(self, scene: Scene, rng: np.random.Generator) -> list[tuple[PythonProgram, int]]:
        seen, rows = scene.trace.steps, len(scene.steps)
        if self._left and scene.expected < _SURPRISING:
            self._surprises.append(seen - 1)
        if not self._left or seen < self._due or len(self._surprises) < min(_SURPRISES, self._after):
            return []
        first = max(rows - _SHOWN, 0)
        # The routine may have held all along, or have begun where the programs in hand went wrong.
        starts = (
            {0, first, max(self._surprises[0] - (seen - rows), 0)} if self._left < self._calls else {0, first}
        )
        count = min(self._batch, self._left)
        self._left, self._due, self._surprises = self._left - count, seen + min(seen, _LONGEST_WAIT), []
        programs = self._ask(scene, first, count, int(rng.integers(2**31)))
        return [(program, start) for program in programs for start in sorted(starts)]

    def dropped(self, program: PythonProgram, fault: Fault) -> None:
        self._faults[program] = fault
        self._unusable(fault.cause, self._replies.pop(program, 0))

    def _ask(self, scene: Scene, first: int, count: int, seed: int) -> list[PythonProgram]:
        path, words = (scene.primer, scene.steps[first:], scene.trace.rows.lost[first:].tolist()), ""
        if self._describe:
            words = self._lm.generate(prompts.describing(*path), max_tokens=_DESCRIPTION)[0].text.strip()
        replies = self._lm.generate(
            prompts.writing(*path, words),
            count,
            max_tokens=self._tokens,
            temperature=self._temperature,
            seed=seed,
        )
        self.counts["replies"] += len(replies)
        found = [programs_in(reply.text) for reply in replies]
        self._unusable("no program", found.count([]))
        for programs in filter(None, found):
            if fault := self._faults.get(last := programs[-1]):  # A reply is judged by its last word.
                self._unusable(fault.cause, 1)
            else:
                self._replies[last] = self._replies.get(last, 0) + 1
        return [program for programs in found for program in programs]

    def _unusable(self, cause: str, replies: int) -> None:
        if replies:
            self.counts[cause] += replies
            self._lm.count(unusable=replies)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A copy is made to be rolled forward, so until its next episode it asks and counts nothing."""
        twin = copy.copy(self)
        twin.reset()
        twin._left, twin.counts = 0, Counter()
        return twin
