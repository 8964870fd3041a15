"""The repertoire of a world that gives none: its own actions, and whether each is legal."""

import copy
from collections.abc import Sequence
from typing import TYPE_CHECKING, Self

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.programs.performer import Performer
from otherminds.sim.programs.repertoire import WAIT, Feature, Repertoire, Senses, Verb
from otherminds.sim.view import IDLE, PERSON, Event, Goal, State
from otherminds.sim.world import World

if TYPE_CHECKING:
    from otherminds.sim.solver import Belief

_LONGEST = 60


class PlainSenses(Senses):
    def __init__(self, world: World, agent: int) -> None:
        self._world, self._agent = world, agent

    def follow(self, belief: "Belief") -> None:
        self._state = self._world.solver.sketch(belief)

    def facts(self) -> Array:
        world, state = self._world, self._state
        return np.array([*world.legal(state, self._agent), world.burdened(state, self._agent)], bool)

    def choices(self) -> Array:
        return self.appearances()[None]

    def appearances(self) -> Array:
        return np.arange(len(self._world.actions))

    def copy(self) -> Self:
        return copy.copy(self)


class PlainRepertoire(Repertoire):
    def __init__(self, world: World) -> None:
        self._world, others = world, world.actions[1:]
        super().__init__(
            [WAIT, Verb("do", "{}", len(others), others, telling=1.0)], [Feature("carrying", 0.3)]
        )

    def senses(self, agent: int) -> PlainSenses:
        return PlainSenses(self._world, agent)

    def outcome(self, state: State, performer: Performer, goals: Sequence[Goal], proven: bool) -> Goal | None:
        """The first of the candidates that comes to hold."""
        world, rng = self._world, np.random.default_rng(0)
        unmet = [goal for goal in goals if not world.achieved(state, goal)]
        events: tuple[Event, ...] = ()
        for tick in range(performer.tick, performer.tick + _LONGEST):
            actions = [IDLE] * world.count(state)
            actions[PERSON] = performer.act(world.view(state, PERSON, tick, events))
            events, state = world.events(state, tuple(actions)), world.step(state, actions, rng)
            for goal in unmet:
                if world.achieved(state, goal):
                    return goal
        return None
