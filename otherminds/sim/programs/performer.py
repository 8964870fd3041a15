"""An agent that follows a compiled program, in any world."""

import copy
from typing import Self

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.believer import Believer
from otherminds.sim.jit import Array
from otherminds.sim.programs import machine
from otherminds.sim.programs.repertoire import Senses
from otherminds.sim.view import View


class Performer(Believer):
    """It never slips. `manner` is a number among the repertoire's manners."""

    deterministic = True

    def __init__(self, code: Array, manner: int = 0) -> None:
        self.code, self.manner = code, manner

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        super().reset(briefing, rng)
        self.repertoire, [registers] = briefing.world.solver.repertoire, machine.blank_registers(1)
        machine.start(self.code, registers)
        self.resume(registers, 0, self.repertoire.senses(self._agent))

    @property
    def tick(self) -> int:
        """Of the last view."""
        return self._tick

    def resume(self, registers: Array, steps: int, senses: Senses) -> None:
        """Take up the program partway, after so many choices."""
        self.registers, self.steps, self.senses = registers.copy(), steps, senses.copy()

    def act(self, view: View) -> int:
        self.perceive(view)
        self.senses.follow(self.belief)
        world = self._briefing.world
        action = world.busy(world.solver.sketch(self.belief), self._agent)
        return self._choose() if action is None else action

    def fork(self, rng: np.random.Generator) -> Self:
        twin = copy.copy(self)
        twin.resume(self.registers, self.steps, self.senses)
        return twin

    def _choose(self) -> int:
        deed = machine.advance(
            self.code, self.repertoire.ring, self.registers, self.senses.facts(), self.steps
        )
        self.steps += 1
        return int(self.senses.choices()[self.manner, deed])
