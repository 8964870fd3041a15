"""The particles in our own language, which kernels weigh and edit: propose, resample, rejuvenate."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.programs.code import DEED, HEADER, LENGTH, MOST_CLAUSES, SINCE, blank_codes
from otherminds.sim.programs.language import Program
from otherminds.tom.programs.clauses import leads_of
from otherminds.tom.programs.edits import rejuvenate
from otherminds.tom.programs.grammar import grammar_of
from otherminds.tom.programs.guesses import Guess, Standing
from otherminds.tom.programs.likelihood import Noise, Run
from otherminds.tom.programs.memory import Routine, recall, routines_of
from otherminds.tom.programs.population import PROVEN, STRANGER, Proposer, proposals
from otherminds.tom.programs.posterior import Archive, Model, key_of, weigh_all
from otherminds.tom.programs.trace import FORGOTTEN, Choice, Trace
from otherminds.tom.resampling import systematic

KEPT, PARTICLES = 256, 24
_HEATS = (1.0, 1.5, 2.2)
_FLATTENING = 3.0
"""Resampling uses this root of the weights, so that a program that is half right gets its chance."""
_SETTLED, _EXPECTED, _EASE = 24, 0.5, 12
"""After so many rows, a choice that had this chance gets only one part in so many of the budget."""


class Scene(NamedTuple):
    """What a proposer has to go on."""

    trace: Trace
    model: Model
    leads: Array
    effort: int
    """The steps of the machine that this update may take."""


class Compiled:
    """A `Population`. Its weights are those of an archive of the best programs that it has met."""

    def __init__(self, trace: Trace, proposers: Sequence[Proposer], budget: int) -> None:
        self.proposers, self._budget = proposers, budget
        known = recall(trace.briefing.memory, trace.briefing.world)
        keys = np.array([key_of(code) for code in known.codes], np.int64)
        order = np.argsort(keys)
        familiarity = np.log(known.weights[order] * (1 - STRANGER) / STRANGER)
        grammar = grammar_of(trace.repertoire)
        self.model = Model(grammar, Noise(known.manners), trace.rows, np.zeros(1), keys[order], familiarity)
        self._known, self.particles = known.codes, blank_codes(0)
        self._proven = frozenset(deeds.tobytes() for deeds in _deeds(known.codes[known.weights > PROVEN]))
        simplest = blank_codes(len(trace.repertoire.deeds))
        simplest[:, HEADER, LENGTH], simplest[:, 1, DEED] = 1, np.arange(len(simplest))
        self.archive = Archive.empty(KEPT)
        _scores(np.concatenate([known.codes, simplest]), self.model, self.archive)

    @property
    def total(self) -> float:
        return float(np.logaddexp.reduce(self.archive.scores))

    def follow(self, trace: Trace, choice: Choice) -> None:
        """There is nothing to keep up, since each program is run along the whole trace afresh."""

    def forget(self) -> None:
        self.archive = self.archive._replace(codes=_shifted(self.archive.codes))
        self.particles = _shifted(self.particles)

    def eldest(self, trace: Trace, evidence: Array) -> tuple[float, float]:
        places = self.archive.filled
        places = places[self.archive.codes[places, HEADER, SINCE] == 0]
        model = self.model._replace(rows=trace.rows, evidence=evidence)
        afresh = _scores(self.archive.codes[places], model, Archive.empty(1))
        return self.archive.scores[places].max(initial=-np.inf), afresh.max(initial=-np.inf)

    def weigh(self, trace: Trace, evidence: Array) -> None:
        self.model = self.model._replace(rows=trace.rows, evidence=evidence)
        codes, self.archive = np.concatenate([self._archived(), self._known]), Archive.empty(KEPT)
        _scores(codes, self.model, self.archive)

    def renew(self, trace: Trace, expected: float, rng: np.random.Generator) -> None:
        easy = len(trace.rows.steps) > _SETTLED and expected > _EXPECTED
        leads = leads_of(trace.rows, self.model.grammar)
        scene = Scene(trace, self.model, leads, self._budget // (_EASE if easy else 1))
        self.particles = self._resample(rng, self.particles, self._archived(), self._proposals(scene, rng))
        self._rejuvenate(scene, rng)

    def outlook(self, trace: Trace) -> "_Outlook":
        order = self.archive.filled
        standing = Standing.of(self.archive.codes[order], self.model, trace)
        return _Outlook(self.archive.scores[order], standing, self._proven)

    def _archived(self) -> Array:
        return self.archive.codes[self.archive.filled]

    def _proposals(self, scene: Scene, rng: np.random.Generator) -> Array:
        proposed = [pair for proposer in self.proposers for pair in proposals(proposer, Program, scene, rng)]
        codes = blank_codes(len(proposed))
        for code, (program, since) in zip(codes, proposed, strict=True):
            code[:] = program.encode(scene.trace.repertoire)
            code[HEADER, SINCE] = since
        return codes

    def _resample(self, rng: np.random.Generator, *groups: Array) -> Array:
        """An equal number from each group, to keep variety."""
        drawn = []
        for codes in filter(len, groups):
            scores = _scores(codes, self.model, self.archive)
            weights = np.exp((scores - scores.max()) / _FLATTENING)
            drawn.append(codes[systematic(weights, PARTICLES // len(groups), rng)])
        return np.concatenate(drawn)

    def _rejuvenate(self, scene: Scene, rng: np.random.Generator) -> None:
        count, run = len(self.particles), Run.blank()
        heats, words = rng.choice(_HEATS, count), rng.integers(2**63, size=4, dtype=np.uint64)
        space, effort = (run, blank_codes(1)[0], run.acting.copy()), 3 * scene.effort // (4 * PARTICLES)
        rejuvenate(
            self.particles,
            np.empty(count),
            heats,
            effort,
            self.model,
            scene.leads,
            words,
            space,
            self.archive,
        )


@dataclass(frozen=True, eq=False)
class _Outlook:
    scores: Array
    standing: Standing
    proven: frozenset[bytes]

    @cached_property
    def deeds(self) -> Array:
        return _deeds(self.standing.codes)

    def votes(self, weights: Array, trace: Trace) -> Array:
        return self.standing.next_action(weights, trace)

    def groups(self) -> tuple[Array, Array]:
        """Programs with the same deeds count as one hypothesis."""
        # As big-endian bytes, rows sort as their numbers do, and many times faster than with `axis=0`.
        rows = (self.deeds + 1).astype(">u4").view(f"S{4 * MOST_CLAUSES}")[:, 0]
        return np.unique(rows, return_index=True, return_inverse=True)[1:]

    def guess(self, index: int, trace: Trace) -> Guess:
        return Guess(self.standing, index, trace, self.deeds[index].tobytes() in self.proven)

    def routines(self, weights: Array, trace: Trace) -> list[Routine]:
        return routines_of(self.standing.codes, weights, self.standing.manners, trace.briefing.world)


def _scores(codes: Array, model: Model, archive: Archive) -> Array:
    """The good ones join the archive."""
    scores = np.empty(len(codes))
    weigh_all(codes, model, Run.blank(), archive, scores)
    return scores


def _shifted(codes: Array) -> Array:
    codes = codes.copy()
    codes[:, HEADER, SINCE] = np.maximum(codes[:, HEADER, SINCE] - FORGOTTEN, 0)
    return codes


def _deeds(codes: Array) -> Array:
    """Each program's, sorted."""
    return np.sort(np.where(np.arange(MOST_CLAUSES) < codes[:, HEADER, [LENGTH]], codes[:, 1:, DEED], -1))
