"""A written program as a person, and as a hypothesis that can be rolled forward."""

import copy
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.agent import Agent, Briefing, Idle
from otherminds.sim.believer import Believer
from otherminds.sim.primers import primer_of
from otherminds.sim.programs.performer import Performer
from otherminds.sim.programs.primer import Observation, Primer
from otherminds.sim.programs.repertoire import Senses
from otherminds.sim.solver import Belief
from otherminds.sim.view import IDLE, Goal, State
from otherminds.tom.person_model import sharing
from otherminds.tom.programs.trace import Trace
from otherminds.tom.programs.written import sandbox
from otherminds.tom.programs.written.outline import Fault
from otherminds.tom.programs.written.program import PythonProgram, describe

FIELDS = {"last_action": "the name of the person's last action, or None"}
"""What every observation has, besides the world's own fields."""


def observation(primer: Primer, agent: int, belief: Belief, senses: Senses, last: int | None) -> Observation:
    name = None if last is None else primer.world.actions[last]
    return primer.observe(agent, belief, senses) | {"last_action": name}


class Reader(Performer):
    """Follows a written program. With a `run` it takes the program up partway, after its `last` action."""

    def __init__(
        self, program: PythonProgram, run: sandbox.Run | None = None, last: int | None = None
    ) -> None:
        self._program, self._start = program, (run, last)

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        Believer.reset(self, briefing, rng)
        self._primer = primer_of(briefing.world)
        self.senses = briefing.world.solver.repertoire.senses(self._agent)
        (self._run, self._last), self._failed = self._start, False

    def fork(self, rng: np.random.Generator) -> Self:
        twin = copy.copy(self)
        twin.senses = self.senses.copy()
        return twin

    def _choose(self) -> int:
        if not self._failed:
            seen = observation(self._primer, self._agent, self.belief, self.senses, self._last)
            try:
                run = self._run or sandbox.Run(sandbox.begin(self._program, self._primer))
                (self._last, _), self._run = sandbox.proceed(run, seen, self._primer)
                return self._last
            except Fault as fault:
                self._fail(fault)
        return IDLE

    def _fail(self, fault: Fault) -> None:
        raise InputError(f"The program failed at tick {self._tick}, so mend it. {fault}") from None


class _Imagined(Reader):
    def _fail(self, fault: Fault) -> None:
        """It has met only what may never come about, so it just stands still from here on."""
        self._failed = True


def sandboxed(source: str) -> Callable[[], Agent]:
    """Make a program's text into a person, as in `--person file.py:routine`. It runs only in the sandbox."""
    sandbox.available()
    program = PythonProgram(source=source)
    return lambda: Reader(program)


class Listing(NamedTuple):
    lines: tuple[str, ...]
    current: int | None

    @property
    def source(self) -> str:
        """A whole file, for `--person file.py:routine`. The program is only a string in it."""
        text = "\n".join(self.lines).replace("\\", "\\\\").replace("''", "'\\'")
        return f"from otherminds.programs import sandboxed\n\nroutine = sandboxed('''\n{text}\n''')\n"


@dataclass(frozen=True, eq=False)
class Guess:
    """A `Hypothesis`. The person is taken to know what the observer does."""

    program: PythonProgram
    image: bytes
    last: int | None
    line: int | None
    trace: Trace
    proven: bool
    belief = None

    @property
    def description(self) -> str:
        return describe(self.program)

    @property
    def listing(self) -> Listing:
        return Listing(tuple(self.program.source.splitlines()), self.line)

    @cached_property
    def goal(self) -> Goal | None:
        state, reader = self._start(self.trace.state, np.random.default_rng(0))
        return self.trace.repertoire.outcome(state, reader, self.trace.briefing.goals, self.proven)

    def sample(self, rng: np.random.Generator) -> tuple[State, Agent]:
        return self._start(self.trace.briefing.world.solver.imagine(self.trace.belief, rng), rng)

    def _start(self, state: State, rng: np.random.Generator) -> tuple[State, Reader]:
        trace, reader = self.trace, _Imagined(self.program, sandbox.Run(self.image), self.last)
        state, belief = sharing(trace.briefing, trace.belief, state, trace.tick)
        reader.reset(replace(trace.briefing, agent=trace.briefing.person), rng)
        reader.senses = trace.senses.copy()
        reader.assume(belief, trace.tick)
        return state, reader


@dataclass(frozen=True, eq=False)
class Unexplained:
    """The `Hypothesis` that stands for every program not yet written. It gives no ground for helping."""

    trace: Trace
    description = "follows none of the written programs"
    goal = belief = None

    def sample(self, rng: np.random.Generator) -> tuple[State, Agent]:
        return self.trace.briefing.world.solver.imagine(self.trace.belief, rng), Idle()
