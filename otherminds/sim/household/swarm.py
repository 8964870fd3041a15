"""Particles for `bayes`: whole scenes, each with a person who has a goal, a rationality and a memory."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from otherminds.sim.household import rules
from otherminds.sim.household.aims import workspace
from otherminds.sim.household.beliefs import imagine
from otherminds.sim.household.costs import pursue
from otherminds.sim.household.goals import THING, achieved
from otherminds.sim.household.menu import WAIT
from otherminds.sim.household.reconcile import reconcile_agents, reconcile_things, sighting_chances
from otherminds.sim.household.scene import (
    AGENTS,
    SPOT,
    TRUTH,
    WHERE,
    Memory,
    Scene,
    at,
    blank_scene,
    copy_sheet,
)
from otherminds.sim.household.tables import Tables
from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.seeker import chance_of, choose
from otherminds.sim.streams import uniform
from otherminds.sim.view import PERSON, Goal, View

if TYPE_CHECKING:
    from otherminds.sim.household.world import Household

_SLOP_PER_LAPSE = 2.5
_GOES_ON = 0.5
"""The chance that an episode goes on for another tick although its goal is achieved."""


class Goals(NamedTuple):
    rows: Array
    bounds: Array
    answers: Array


class HouseSwarm:
    def __init__(
        self,
        world: "Household",
        goals: Sequence[Goal],
        view: View,
        size: int,
        lapse: float,
        rng: np.random.Generator,
    ) -> None:
        self._world, self._lapse = world, lapse
        answers, rows = zip(*map(world.compiled, goals), strict=True)
        self._goals = Goals(np.concatenate(rows), np.cumsum([0, *map(len, rows)]), np.array(answers))
        self._space = workspace(world.tables, max(map(len, rows)))
        self._words = rng.integers(2**63, size=4, dtype=np.uint64)
        self._last = view.percept.array
        if view.agent is None:
            self._scenes = np.tile(self._last, (size, 1, 1, 1))
        else:
            self._scenes = np.tile(blank_scene(view.percept.count, self._last.shape[1]), (size, 1, 1, 1))
            _populate(
                world.tables,
                self._last,
                view.agent,
                world.familiar,
                self._words,
                self._space[1],
                self._scenes,
            )

    def advance(self, view: View, goals: Array, rationalities: Array, chooses: bool) -> tuple[Array, Array]:
        house, count, size = self._world.tables, self._scenes.shape[1] - 1, len(self._scenes)
        seen, weights, chose = np.full(count, -1), np.empty(size), np.empty(size, bool)
        for event in view.events:
            seen[event.agent] = event.action
        spare = (
            np.empty(count, np.int64),
            np.empty(len(house.actions)),
            np.empty(len(house.things)),
            np.empty(0, np.int32),
        )
        self._scenes, self._words = self._scenes.copy(), self._words.copy()
        before, now = self._last, view.percept.array
        views = (before[TRUTH], now[TRUTH]) if view.agent is None else (before, now)
        observer = -1 if view.agent is None else view.agent
        people = goals, rationalities, self._lapse, chooses
        _advance(
            house,
            self._goals,
            self._scenes,
            people,
            observer,
            views,
            seen,
            self._words,
            self._space,
            spare,
            weights,
            chose,
        )
        if view.agent is None:
            self._scenes[:] = now
        self._last = now
        return np.log(weights), chose

    def select(self, particles: Array) -> None:
        self._scenes = self._scenes[particles]

    def situation(self, particle: int) -> tuple[Scene, Memory]:
        scene = Scene(self._scenes[particle].copy())
        return scene, scene.memory(PERSON)

    def typical(self, particles: Array, goal: Goal) -> int:
        places = self._scenes[particles, PERSON, WHERE][:, self._world.compiled(goal)[1][:, THING]]
        return int(particles[(places[:, None] == places).sum(axis=(1, 2)).argmax()])


@kernel
def _populate(
    house: Tables, memory: Array, observer: int, familiar: float, words: Array, odds: Array, scenes: Array
) -> None:
    for particle in range(len(scenes)):
        imagine(house, memory, observer, familiar, words, odds, scenes[particle])


@kernel
def _advance(
    house: Tables,
    goals: Goals,
    scenes: Array,
    people: tuple[Array, Array, float, bool],
    observer: int,
    views: tuple[Array, Array],
    seen: Array,
    words: Array,
    space: tuple[Array, Array],
    spare: tuple[Array, Array, Array, Array],
    weights: Array,
    chose: Array,
) -> None:
    """Weigh the person's action if it was seen, or else draw it; step; and hold the result up to the view."""
    (wants, rationalities, lapse, chooses), (before, now), (actions, costs, sightings, nobody) = (
        people,
        views,
        spare,
    )
    count, slop = len(seen), min(_SLOP_PER_LAPSE * lapse, 0.5)
    sighting_chances(house, before, now, space[1], sightings)
    for i in range(len(scenes)):
        scene, number = scenes[i], wants[i]
        goal, came_from = (
            goals.rows[goals.bounds[number] : goals.bounds[number + 1]],
            scene[TRUTH, AGENTS, at(PERSON, SPOT)],
        )
        weights[i] = _GOES_ON if achieved(scene[TRUTH], goal) else 1.0
        for agent in range(count):
            actions[agent] = seen[agent] if seen[agent] >= 0 else max(rules.busy(scene[TRUTH], agent), WAIT)
        chose[i] = chooses and rules.busy(scene[TRUTH], int64(PERSON)) < 0
        if chose[i]:
            pursue(
                house, scene[PERSON], count, int64(PERSON), goal, goals.answers[number], nobody, space, costs
            )
            if seen[PERSON] >= 0:
                weights[i] *= (1 - lapse) * chance_of(costs, rationalities[i], seen[PERSON]) + lapse / len(
                    costs
                )
            else:
                actions[PERSON] = choose(costs, rationalities[i], lapse, 0.0, uniform(words), uniform(words))
        if observer < 0:
            continue
        rules.act(house, scene, actions)
        weights[i] *= reconcile_agents(house, scene, now, observer, came_from, slop, words)
        weights[i] *= reconcile_things(house, scene, before, now, goal, sightings, slop, words, space[1])
        weights[i] = max(weights[i], 1e-300)
        for agent in range(count):
            if agent == observer:
                copy_sheet(now, scene[agent])
            else:
                rules.look(house, scene, agent)
