"""Where each program now stands: what it does next, and a hypothesis that can be rolled forward."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from otherminds.sim.agent import Agent
from otherminds.sim.jit import Array, copy_into, kernel
from otherminds.sim.programs.code import HEADER, LENGTH, SINCE
from otherminds.sim.programs.language import Program
from otherminds.sim.programs.listing import Listing, listing
from otherminds.sim.programs.machine import ACTING, LAPS, advance, blank_registers
from otherminds.sim.programs.performer import Performer
from otherminds.sim.programs.repertoire import MANNERS
from otherminds.sim.programs.wording import describe
from otherminds.sim.view import Goal, State
from otherminds.tom.person_model import sharing
from otherminds.tom.programs.likelihood import CONTESTED, QUIRKS, SLIPS, Run, log_likelihood, misses_of
from otherminds.tom.programs.posterior import Model
from otherminds.tom.programs.trace import Trace

_UNSEEN_SEQUEL = 0.4
"""The chance that a routine has more to it, when its last known clause ends for the first time."""


class Standing(NamedTuple):
    """A row for each program."""

    codes: Array
    registers: Array
    deeds: Array
    acting: Array
    epsilons: Array
    manners: Array
    """The posterior over them."""
    quirks: Array
    contested: Array

    @classmethod
    def of(cls, codes: Array, model: Model, trace: Trace) -> "Standing":
        count, whole = len(codes), np.int64
        numbers = np.empty(count, whole), np.empty(count, whole), np.empty(count)
        tastes = np.empty((count, MANNERS)), np.empty(count), np.empty(count, bool)
        standing = cls(codes, blank_registers(count), *numbers, *tastes)
        _stand(standing, model._replace(rows=trace.rows), trace.facts, trace.steps, Run.blank())
        return standing

    def next_action(self, weights: Array, trace: Trace) -> Array:
        """The weighted vote, with each program's slips spread over the actions that might be tried."""
        count, manners = len(trace.legal), len(trace.choices)
        tastes = self.manners[:, :manners] * (1 - self.quirks[:, None]) + self.quirks[:, None] / manners
        votes = tastes * (weights * (1 - self.epsilons))[:, None]
        anything = np.where(trace.legal, 1.0, 1 / count)
        slips = (weights @ self.epsilons if len(weights) else 1.0) * anything / anything.sum()
        return np.bincount(trace.choices.T[self.deeds].ravel(), votes.ravel(), count) + slips


@kernel
def _stand(standing: Standing, model: Model, facts: Array, steps: int, run: Run) -> None:
    noise, ring, tally = model.noise, model.grammar.ring, run.tally
    for i in range(len(standing.codes)):
        code, manners = standing.codes[i], standing.manners[i]
        log_likelihood(code, ring, model.rows, noise, -np.inf, run)
        copy_into(run.registers, standing.registers[i])
        standing.deeds[i] = advance(code, ring, run.registers, facts, steps)
        standing.acting[i], standing.contested[i] = run.registers[ACTING], tally[CONTESTED] > 0
        seen = len(model.rows.steps) - code[HEADER, SINCE]
        epsilon = np.exp(noise.slips[seen + 1, tally[SLIPS] + 1] - noise.slips[seen, tally[SLIPS]])
        untried = standing.registers[i, LAPS] == 0 < run.registers[LAPS] and len(model.known) == 0
        standing.epsilons[i] = max(epsilon, _UNSEEN_SEQUEL * untried)
        trials, quirks, total = tally[CONTESTED], tally[QUIRKS], 0.0
        standing.quirks[i] = np.exp(noise.quirks[trials + 1, quirks + 1] - noise.quirks[trials, quirks])
        for manner in range(MANNERS):
            lag = noise.quirks[trials, misses_of(tally, manner)] - noise.quirks[trials, quirks]
            manners[manner] = noise.manners[manner] * np.exp(min(lag, 0.0))
            total += manners[manner]
        for manner in range(MANNERS):
            manners[manner] /= total


@dataclass(frozen=True, eq=False)
class Guess:
    """A program as a `Hypothesis`. The person is taken to know what the observer does."""

    standing: Standing
    index: int
    trace: Trace
    proven: bool
    """Whether its deeds are those of a remembered program."""
    belief = None

    @cached_property
    def program(self) -> Program:
        return Program.decode(self.standing.codes[self.index], self.trace.repertoire)

    @property
    def description(self) -> str:
        return describe(self.program, self.trace.repertoire)

    @property
    def listing(self) -> Listing:
        """The program as Python, with the line that gives the next action."""
        repertoire, acting = self.trace.repertoire, int(self.standing.acting[self.index])
        deeds = [clause.deed for clause in self.program.clauses] + [self.program.reflex or "wait"]
        errands = any(repertoire.deeds[repertoire.numbers[deed]][0].errand for deed in deeds)
        return listing(self.program, repertoire, self._manner if errands and self._manner else None, acting)

    @cached_property
    def goal(self) -> Goal | None:
        state, performer = self._start(self.trace.state, np.random.default_rng(0))
        return self.trace.repertoire.outcome(state, performer, self.trace.briefing.goals, self.proven)

    def sample(self, rng: np.random.Generator) -> tuple[State, Agent]:
        return self._start(self.trace.briefing.world.solver.imagine(self.trace.belief, rng), rng)

    @property
    def _manner(self) -> int:
        return int(self.standing.manners[self.index].argmax())

    def _start(self, state: State, rng: np.random.Generator) -> tuple[State, Performer]:
        trace, code = self.trace, self.standing.codes[self.index]
        state, belief = sharing(trace.briefing, trace.belief, state, trace.tick)
        performer = Performer(code[: code[HEADER, LENGTH] + 1], self._manner)
        performer.reset(replace(trace.briefing, agent=trace.briefing.person), rng)
        performer.resume(self.standing.registers[self.index], trace.steps, trace.senses)
        performer.assume(belief, trace.tick)
        return state, performer
