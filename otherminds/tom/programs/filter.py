"""Sequential Monte Carlo over programs: weight, propose, resample, rejuvenate."""

import copy
import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.programs.code import DEED, HEADER, LENGTH, SINCE, blank_codes
from otherminds.tom.programs.clauses import leads_of
from otherminds.tom.programs.edits import rejuvenate
from otherminds.tom.programs.grammar import grammar_of
from otherminds.tom.programs.likelihood import Noise, Run
from otherminds.tom.programs.memory import Recollection
from otherminds.tom.programs.posterior import CHANGE, Archive, Model, key_of, weigh_all
from otherminds.tom.programs.proposers import Proposer, proposals
from otherminds.tom.programs.trace import FORGOTTEN, MOST_ROWS, Trace
from otherminds.tom.resampling import systematic

KEPT, PARTICLES = 256, 24
_HEATS = (1.0, 1.5, 2.2)
_FLATTENING = 3.0
"""Resampling uses this root of the weights, so that a program that is half right gets its chance."""
_STRANGER = 0.1
"""The chance that a remembered person now follows none of the remembered programs."""
_SETTLED, _EXPECTED, _EASE = 24, 0.5, 12
"""After so many rows, a choice that had this chance gets only one part in so many of the budget."""


class Scene(NamedTuple):
    """What a proposer has to go on."""

    trace: Trace
    model: Model
    leads: Array
    effort: int
    """The steps of the machine that this update may take."""


class Filter:
    def __init__(
        self,
        trace: Trace,
        known: Recollection,
        proposers: Sequence[Proposer],
        budget: int,
        rng: np.random.Generator,
    ) -> None:
        self.trace, self._proposers, self._budget, self._rng = trace, proposers, budget, rng
        keys = np.array([key_of(code) for code in known.codes], np.int64)
        order = np.argsort(keys)
        familiarity = np.log(known.weights[order] * (1 - _STRANGER) / _STRANGER)
        grammar = grammar_of(trace.repertoire)
        self.model = Model(grammar, Noise(known.manners), trace.rows, np.zeros(1), keys[order], familiarity)
        self._known, self._particles = known.codes, blank_codes(0)
        simplest = blank_codes(len(trace.repertoire.deeds))
        simplest[:, HEADER, LENGTH], simplest[:, 1, DEED] = 1, np.arange(len(simplest))
        self.archive = Archive.empty(KEPT)
        self._weigh(np.concatenate([known.codes, simplest]))

    def update(self, rows: Sequence[tuple[Any, ...]], expected: float) -> None:
        """Take in new rows of the trace. The last estimate gave the first of them that chance."""
        for row in rows:
            self._extend(row)
        easy = len(self.trace.rows.steps) > _SETTLED and expected > _EXPECTED and len(rows) == 1
        leads = leads_of(self.trace.rows, self.model.grammar)
        scene = Scene(self.trace, self.model, leads, self._budget // (_EASE if easy else 1))
        self._particles = self._resample(self._particles, self._archived(), self._proposals(scene))
        self._rejuvenate(scene)

    def follow(self, rows: Sequence[tuple[Any, ...]]) -> None:
        """Keep up with the trace, but leave the programs and their weights as they are."""
        for row in rows:
            if len(self.trace.rows.steps) == MOST_ROWS:
                self.trace.forget()
                self.archive = self.archive._replace(codes=_shifted(self.archive.codes))
            self.trace.append(row)

    def posterior(self) -> tuple[Array, Array]:
        """The archive's programs with their probabilities, best first."""
        order = self.archive.filled
        return self.archive.codes[order], np.exp(self.archive.scores[order] - self._evidence())

    def _extend(self, row: tuple[Any, ...]) -> None:
        """Weigh the archive afresh with one more row. A new routine may begin there."""
        if len(self.trace.rows.steps) == MOST_ROWS:
            self._forget()
        evidence = self.model.evidence
        if len(self.trace.rows.steps):
            evidence = np.append(evidence, self._evidence() + math.log(CHANGE))
        self.trace.append(row)
        self.model = self.model._replace(rows=self.trace.rows, evidence=evidence)
        self._refill(np.concatenate([self._archived(), self._known]))

    def _forget(self) -> None:
        """The best of the programs that lose their oldest rows keeps its weight."""
        self.trace.forget()
        codes, scores = _shifted(self._archived()), self.archive.scores[self.archive.filled]
        evidence = self.model.evidence[FORGOTTEN:].copy()
        self.model = self.model._replace(rows=self.trace.rows, evidence=evidence)
        self._particles, cut = _shifted(self._particles), codes[:, HEADER, SINCE] == 0
        if cut.any():
            evidence[0] += scores[cut].max() - self._refill(codes[cut]).max()
        self._refill(codes)

    def _archived(self) -> Array:
        return self.archive.codes[self.archive.filled]

    def _refill(self, codes: Array) -> Array:
        self.archive = Archive.empty(KEPT)
        return self._weigh(codes)

    def _weigh(self, codes: Array) -> Array:
        scores = np.empty(len(codes))
        weigh_all(codes, self.model, Run.blank(), self.archive, scores)
        return scores

    def _proposals(self, scene: Scene) -> Array:
        proposed = [pair for proposer in self._proposers for pair in proposals(proposer, scene, self._rng)]
        codes = blank_codes(len(proposed))
        for code, (program, since) in zip(codes, proposed, strict=True):
            code[:] = program.encode(self.trace.repertoire)
            code[HEADER, SINCE] = min(max(since, 0), len(scene.leads) - 1)
        return codes

    def _resample(self, *groups: Array) -> Array:
        """An equal number from each group, to keep variety."""
        drawn = []
        for codes in filter(len, groups):
            scores = self._weigh(codes)
            weights = np.exp((scores - scores.max()) / _FLATTENING)
            drawn.append(codes[systematic(weights, PARTICLES // len(groups), self._rng)])
        return np.concatenate(drawn)

    def _rejuvenate(self, scene: Scene) -> None:
        count, run = len(self._particles), Run.blank()
        heats, words = self._rng.choice(_HEATS, count), self._rng.integers(2**63, size=4, dtype=np.uint64)
        space, effort = (run, blank_codes(1)[0], run.acting.copy()), 3 * scene.effort // (4 * PARTICLES)
        rejuvenate(
            self._particles,
            np.empty(count),
            heats,
            effort,
            self.model,
            scene.leads,
            words,
            space,
            self.archive,
        )

    def _evidence(self) -> float:
        return float(np.logaddexp.reduce(self.archive.scores))

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """An update replaces the arrays that it changes, so they can be shared."""
        twin = copy.copy(self)
        twin.trace, twin._rng, twin._proposers = copy.deepcopy((self.trace, self._rng, self._proposers), memo)
        return twin


def _shifted(codes: Array) -> Array:
    codes = codes.copy()
    codes[:, HEADER, SINCE] = np.maximum(codes[:, HEADER, SINCE] - FORGOTTEN, 0)
    return codes
