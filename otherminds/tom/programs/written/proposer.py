"""The proposer `lm`: a language model writes programs from the trace, as in ROTE."""

import copy
import logging
from collections import Counter
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field

from otherminds.lm import Lm, Message, load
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
        prefill: bool = False,
        temperature: Annotated[float, Field(ge=0, le=2)] = 0.7,
        tokens: Annotated[int, Field(ge=16, le=100_000)] = 1024,
    ) -> None:
        """It asks for `calls` programs an episode at most, a `batch` at a time, from `after` so many choices.

        With `describe`, each round takes one more call, in which the model first puts the path into words.
        With `prefill`, each reply is begun for it, which keeps a small model to the form.
        """
        self._lm = load(lm, user="The proposer lm")
        sandbox.available()
        self._calls, self._batch, self._after, self._describe = calls, batch, after, describe
        self._prefill, self._temperature, self._tokens = prefill, temperature, tokens
        self.counts: Counter[str] = Counter()
        """Over all episodes: "replies", those "cut off" or with "no program", and drops, by cause."""
        self.reset()

    def reset(self) -> None:
        self._left, self._due, self._surprises = self._calls, self._after, list[int]()
        self._given: Counter[PythonProgram] = Counter()
        self._counting = True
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
        self._unusable(fault.cause, self._given[program] or 1)  # One from memory counts too.

    def _ask(self, scene: Scene, first: int, count: int, seed: int) -> list[PythonProgram]:
        path, words = (scene.primer, scene.steps[first:], scene.trace.rows.lost[first:].tolist()), ""
        if self._describe:
            words = self._lm.generate(prompts.describing(*path), max_tokens=_DESCRIPTION)[0].text.strip()
        chat, opening = [Message("user", prompts.writing(*path, words))], prompts.OPENING * self._prefill
        replies = self._lm.generate(
            [*chat, Message("assistant", opening)] if opening else chat,
            count,
            max_tokens=self._tokens,
            temperature=self._temperature,
            seed=seed,
            stop=prompts.CLOSING if opening else (),
        )
        found = [programs_in(opening + reply.text) for reply in replies]
        programs = [program for some in found for program in some]
        self.counts["replies"] += len(replies)
        self._given.update(programs)
        self._unusable("no program", found.count([]))
        if cut := sum(not reply.complete for reply in replies):
            if not self.counts["cut off"]:
                words = f"{cut} of {len(replies)} replies were cut off at tokens={self._tokens}"
                logging.getLogger("otherminds").warning(f"{words}, so programs may fail. Raise that option.")
            self.counts["cut off"] += cut
        for program in filter(self._faults.__contains__, programs):  # It won't be run again.
            self._unusable(self._faults[program].cause, 1)
        return programs

    def _unusable(self, cause: str, count: int) -> None:
        if count and self._counting:
            self.counts[cause] += count
            self._lm.count(unusable=count)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A copy is made to be rolled forward, so until its next episode it asks and counts nothing."""
        twin = copy.copy(self)
        twin.reset()
        twin._left, twin._counting, twin.counts = 0, False, self.counts.copy()
        return twin
