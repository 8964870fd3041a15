"""A performer, as a world's compiled rollouts take it over."""

from typing import NamedTuple

import numpy as np

from otherminds.sim.jit import Array, copy_into, kernel
from otherminds.sim.programs.machine import advance, mark_needs
from otherminds.sim.programs.performer import Performer


class Act(NamedTuple):
    code: Array
    ring: Array
    deeds: Array
    manner: Array
    """Those two are rows of the world's own tables."""
    needed: Array
    facts: Array
    registers: Array
    trail: Array
    """Those two hold the present, and then the start. A trail is what the world's senses remember."""
    steps: Array

    @classmethod
    def of(cls, performer: Performer, deeds: Array, manners: Array, trail: Array) -> "Act":
        repertoire = performer.repertoire
        needed = np.empty(len(repertoire.conditions), bool)
        mark_needs(performer.code, repertoire.ring, needed)
        state = (np.array([part, part]) for part in (performer.registers, trail, performer.steps))
        return cls(
            performer.code, repertoire.ring, deeds, manners[performer.manner], needed, needed.copy(), *state
        )


@kernel
def rewind(act: Act) -> None:
    act.steps[0] = act.steps[1]
    copy_into(act.registers[1], act.registers[0])
    for row in range(act.trail.shape[1]):
        copy_into(act.trail[1, row], act.trail[0, row])


@kernel
def next_deed(act: Act) -> int:
    """Once the needed facts have been read."""
    act.steps[0] += 1
    return advance(act.code, act.ring, act.registers[0], act.facts, act.steps[0] - 1)
