"""The particles in Python. Each keeps its place in the sandbox, and which rows it got wrong."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.primers import primer_of
from otherminds.sim.programs.primer import Observation, Primer
from otherminds.tom.mind import Hypothesis
from otherminds.tom.programs.likelihood import SLIP_TABLE
from otherminds.tom.programs.memory import NEGLIGIBLE, Routine, recalled
from otherminds.tom.programs.population import PROVEN, STRANGER, Proposer, proposals
from otherminds.tom.programs.trace import FORGOTTEN, Choice, Trace
from otherminds.tom.programs.written import sandbox
from otherminds.tom.programs.written.outline import Fault
from otherminds.tom.programs.written.person import Guess, Unexplained, observation
from otherminds.tom.programs.written.program import EMPTY, PythonProgram, describe, log_prior

KEPT = 30
_HOPELESS = 60.0
"""A program that falls so many nats behind the best is no longer worth running."""


class Step(NamedTuple):
    """A row of the trace."""

    observation: Observation
    action: int
    alike: Array


class Scene(NamedTuple):
    """What a proposer has to go on."""

    trace: Trace
    primer: Primer
    steps: tuple[Step, ...]
    expected: float
    """The chance that the newest of them had been given."""


class _Particle(NamedTuple):
    program: PythonProgram
    since: int
    image: bytes
    misses: tuple[bool, ...] = ()
    """For each row from `since` on."""
    score: float = -math.inf
    ahead: tuple[Observation, sandbox.Turn, bytes] | None = None
    """Its next choice, which is kept so that it needn't be run again when that becomes a row."""


class Written:
    """A `Population`. Beside its programs stands chance, which takes the weight when none of them fits."""

    def __init__(self, trace: Trace, proposers: Sequence[Proposer]) -> None:
        sandbox.available()
        briefing, self.proposers, self._primer = trace.briefing, proposers, primer_of(trace.briefing.world)
        self._known = {
            one: weight for weight, one in recalled(briefing.memory, briefing.world, PythonProgram)
        }
        self._steps: tuple[Step, ...] = ()
        self._failed: frozenset[PythonProgram] = frozenset()
        self._particles = self._started([(program, 0) for program in self._known])
        self.weigh(trace, np.zeros(1))
        self._before = self.total

    @property
    def total(self) -> float:
        return float(np.logaddexp.reduce([self._chance, *(particle.score for particle in self._particles)]))

    def follow(self, trace: Trace, choice: Choice) -> None:
        seen = observation(self._primer, trace.briefing.person, choice.belief, choice.senses, self._last)
        self._steps += (Step(seen, choice.action, choice.alike),)
        particles = []
        for particle in self._looking(seen, for_real=True):
            assert particle.ahead is not None
            _, turn, image = particle.ahead
            misses = (*particle.misses, not choice.alike[turn.action])
            particles.append(particle._replace(image=image, misses=misses, ahead=None))
        self._particles = particles

    def forget(self) -> None:
        self._steps = self._steps[FORGOTTEN:]
        self._particles = [
            one._replace(since=max(one.since - FORGOTTEN, 0), misses=one.misses[-len(self._steps) :])
            for one in self._particles
        ]

    def eldest(self, trace: Trace, evidence: Array) -> tuple[float, float]:
        eldest = [particle for particle in self._particles if particle.since == 0]
        before = max([self._chance, *(particle.score for particle in eldest)])
        return before, evidence[0] + max([_by_chance(trace), *(self._score(one, trace) for one in eldest)])

    def weigh(self, trace: Trace, evidence: Array) -> None:
        self._evidence, self._chance = evidence, float(evidence[0]) + _by_chance(trace)
        scored = (
            one._replace(score=evidence[one.since] + self._score(one, trace)) for one in self._particles
        )
        ranked = sorted(scored, key=lambda particle: -particle.score)[:KEPT]
        self._particles = [particle for particle in ranked if particle.score > ranked[0].score - _HOPELESS]

    def renew(self, trace: Trace, expected: float, rng: np.random.Generator) -> None:
        # No estimate foretold the choices that come to light late, but these programs may fit them.
        expected = max(expected, math.exp(min(self.total - self._before, 0)))
        scene = Scene(trace, self._primer, self._steps, expected)
        proposed = [pair for each in self.proposers for pair in proposals(each, PythonProgram, scene, rng)]
        present = {(particle.program, particle.since) for particle in self._particles}
        if fresh := self._started(pair for pair in dict.fromkeys(proposed) if pair not in present):
            self._particles = [*self._particles, *fresh]
            self.weigh(trace, self._evidence)
        self._before = self.total

    def outlook(self, trace: Trace) -> "_Outlook":
        if trace.busy is None:
            seen = observation(self._primer, trace.briefing.person, trace.belief, trace.senses, self._last)
            self._particles = list(self._looking(seen, trace.in_sight))
        proven = frozenset(program for program, weight in self._known.items() if weight > PROVEN)
        return _Outlook(self._particles, self._chance, self._last, proven)

    @property
    def _last(self) -> int | None:
        return self._steps[-1].action if self._steps else None

    def _score(self, particle: _Particle, trace: Trace) -> float:
        """Prior × likelihood, in logs. Its action gets 1 − ε and the others share ε, which is summed out."""
        prior, misses = log_prior(particle.program), np.array(particle.misses, bool)
        if familiarity := self._known.get(particle.program):
            prior = np.logaddexp(prior, math.log(familiarity * (1 - STRANGER) / STRANGER))
        return float(
            prior + SLIP_TABLE[len(misses), misses.sum()] + trace.rows.slip[particle.since :] @ misses
        )

    def _started(self, proposed: Iterable[tuple[PythonProgram, int]]) -> list[_Particle]:
        """Each is run along the trace from its row."""
        particles = []
        for program, since in proposed:
            if program not in self._failed:
                steps = self._steps[since:]
                try:
                    image = sandbox.begin(program, self._primer)
                    turns, image = sandbox.resume(image, [step.observation for step in steps], self._primer)
                except Fault as fault:
                    self._drop(program, fault)
                    continue
                misses = tuple(not step.alike[turn.action] for step, turn in zip(steps, turns, strict=True))
                particles.append(_Particle(program, since, image, misses))
        return particles

    def _looking(self, seen: Observation, for_real: bool) -> Iterator[_Particle]:
        """With their next choices. One that fails on a mere guess at what the person sees makes none."""
        for particle in self._particles:
            if particle.ahead is None or particle.ahead[0] != seen:
                try:
                    [turn], image = sandbox.resume(particle.image, [seen], self._primer)
                    particle = particle._replace(ahead=(seen, turn, image))
                except Fault as fault:
                    if for_real:
                        self._drop(particle.program, fault)
                        continue
                    particle = particle._replace(ahead=None)
            yield particle

    def _drop(self, program: PythonProgram, fault: Fault) -> None:
        if program not in self._failed:
            self._failed |= {program}
            for proposer in self.proposers:
                if hasattr(proposer, "dropped"):
                    proposer.dropped(program, fault)


def _by_chance(trace: Trace) -> float:
    """The score of an empty program, under which every action is as likely as the next."""
    return -EMPTY - float(np.logaddexp(0, -trace.rows.slip).sum())


class _Outlook(NamedTuple):
    """Chance comes after the programs."""

    particles: Sequence[_Particle]
    chance: float
    last: int | None
    proven: frozenset[PythonProgram]

    @property
    def scores(self) -> Array:
        return np.array([*(particle.score for particle in self.particles), self.chance])

    def votes(self, weights: Array, trace: Trace) -> Array:
        votes = np.zeros(len(trace.legal))
        for particle, weight in zip(self.particles, weights, strict=False):
            if particle.ahead is not None:
                seen, slips = len(particle.misses), sum(particle.misses)
                votes[particle.ahead[1].action] += weight * np.exp(
                    SLIP_TABLE[seen + 1, slips] - SLIP_TABLE[seen, slips]
                )
        anything = np.where(trace.legal, 1.0, 1 / len(votes))
        return votes + (weights.sum() - votes.sum()) * anything / anything.sum()

    def groups(self) -> tuple[Array, Array]:
        """A program is one hypothesis, at whichever rows it begins."""
        programs = [*(particle.program for particle in self.particles), None]
        return np.unique([programs.index(program) for program in programs], return_inverse=True)

    def guess(self, index: int, trace: Trace) -> Hypothesis:
        if index == len(self.particles):
            return Unexplained(trace)
        one = self.particles[index]
        line = one.ahead[1].line if one.ahead else None
        return Guess(one.program, one.image, self.last, line, trace, one.program in self.proven)

    def routines(self, weights: Array, trace: Trace) -> list[Routine]:
        """Those that do better than chance."""
        (best, groups), world = self.groups(), trace.briefing.world.name
        *shares, least = np.bincount(groups, weights).tolist()
        programs = [self.particles[index].program for index in best[:-1]]
        return [
            Routine(description=describe(program), world=world, programs=[(min(round(share, 5), 1), program)])
            for program, share in zip(programs, shares, strict=True)
            if share > max(least, NEGLIGIBLE)
        ]
