"""Particles for `bayes`: whole scenes, each with a person who has a goal, a rationality and a memory."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from otherminds.sim.attitudes import HELPING, HINDERING, INDIFFERENT
from otherminds.sim.household.dynamics import rules
from otherminds.sim.household.dynamics.goals import THING, Chore, Stance, achieved
from otherminds.sim.household.dynamics.menu import WAIT
from otherminds.sim.household.dynamics.overlooking import Cover
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    HOUSEMATE,
    SPOT,
    TRUTH,
    WHERE,
    Memory,
    Scene,
    at,
    blank_scene,
    copy_sheet,
)
from otherminds.sim.household.embodied.sight import cover_of
from otherminds.sim.household.houses.tables import Tables
from otherminds.sim.household.inference.beliefs import imagine
from otherminds.sim.household.inference.housemate import housemate_acts, pastimes
from otherminds.sim.household.inference.reconcile import reconcile_agents, reconcile_things, sighting_chances
from otherminds.sim.household.planning.aims import workspace
from otherminds.sim.household.planning.costs import considered, pursue
from otherminds.sim.household.words import place_claimed
from otherminds.sim.jit import Array, copy_into, inlined, int64, kernel
from otherminds.sim.seeker import chance_of, choose
from otherminds.sim.streams import uniform, weighted_index
from otherminds.sim.view import PERSON, Goal, View

if TYPE_CHECKING:
    from otherminds.sim.household.world import Household

_SLOP_PER_LAPSE = 2.5
_GOES_ON = 0.5
"""The chance that an episode goes on for another tick although its goal is achieved."""
_RESTLESS = 0.05
"""The chance on each tick that an indifferent housemate turns to another chore, which keeps all in play."""
_OWN_COSTS = np.empty((0, 0))


class Goals(NamedTuple):
    """The candidates and then no goal. With a housemate, the same again to help with, and to hinder."""

    rows: Array
    bounds: Array
    answers: Array
    pastimes: Array


class Minds(NamedTuple):
    """A value for each particle."""

    goals: Array
    rationalities: Array
    attitudes: Array
    own: Array
    """The goal that the housemate minds, if indifferent, or -1 before it is drawn."""
    costs: Array
    """Of each action to the person. It has no rows where the world's own costs serve."""


class Tick(NamedTuple):
    """What the observer has to go on."""

    observer: int
    """Or -1 for an onlooker, whose sheets are the truth."""
    before: Array
    now: Array
    actions: Array
    """Each agent's, or -1 where it went unseen."""
    claimed: int
    """The place that the housemate named, or -1."""
    chooses: bool
    cover: Cover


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
        self._world, self._lapse, self._last = world, lapse, view.percept.array
        self._goals = _tabulated(world, goals, view.percept.count > HOUSEMATE)
        self._space = workspace(world.tables, np.diff(self._goals.bounds).max())
        self._words, self._own = rng.integers(2**63, size=4, dtype=np.uint64), np.full(size, -1)
        if view.agent is None:
            self._scenes = np.tile(self._last, (size, 1, 1, 1))
        else:
            self._scenes = np.tile(blank_scene(view.percept.count, self._last.shape[1]), (size, 1, 1, 1))
            _populate(
                world.tables, self._last, view.agent, world.recall, self._words, self._space[1], self._scenes
            )
        self._kept = np.arange(size)
        """The particles, as indices into the arrays. They are copied only once they are to change."""

    def advance(
        self,
        view: View,
        goals: Array,
        rationalities: Array,
        attitudes: Array,
        chooses: bool,
        costs: Array = _OWN_COSTS,
    ) -> Array:
        house, size = self._world.tables, len(self._kept)
        self._scenes, self._own = self._scenes[self._kept], self._own[self._kept]
        self._kept, self._words = np.arange(size), self._words.copy()
        tick, weights = self._tick(view, chooses), np.empty(size)
        spare = (
            tick.actions.copy(),
            np.empty(len(house.actions)),
            np.empty(len(house.things)),
            np.empty(0, np.int32),
        )
        _advance(
            house,
            self._goals,
            self._scenes,
            Minds(goals, rationalities, attitudes, self._own, costs),
            tick,
            self._lapse,
            self._words,
            self._space,
            spare,
            weights,
        )
        self._last = view.percept.array
        if view.agent is None:
            self._scenes[:] = self._last
        return np.log(weights)

    def select(self, particles: Array) -> None:
        self._kept = self._kept[particles]

    def situation(self, particle: int) -> tuple[Scene, Memory]:
        scene = Scene(self._scenes[self._kept[particle]].copy())
        return scene, scene.memory(PERSON)

    def typical(self, particles: Array, goal: Goal) -> int:
        places = self._scenes[self._kept[particles], PERSON, WHERE][
            :, self._world.compiled(goal)[1][:, THING]
        ]
        return int(particles[(places[:, None] == places).sum(axis=(1, 2)).argmax()])

    def _tick(self, view: View, chooses: bool) -> Tick:
        actions, claimed, before, now = np.full(view.percept.count, -1), -1, self._last, view.percept.array
        for event in view.events:
            actions[event.agent] = event.action
            if event.agent == HOUSEMATE:
                claimed = place_claimed(self._world, event)
        cover = cover_of(self._world, view.percept)
        if view.agent is None:
            return Tick(-1, before[TRUTH], now[TRUTH], actions, claimed, chooses, cover)
        return Tick(view.agent, before, now, actions, claimed, chooses, cover)


def _tabulated(world: "Household", goals: Sequence[Goal], housemate: bool) -> Goals:
    listed = [*goals, None]
    for attitude in (HELPING, HINDERING) if housemate else ():
        listed += [Stance(attitude == HELPING, g) if isinstance(g, Chore) else None for g in (*goals, None)]
    answers, rows = zip(*map(world.compiled, listed), strict=True)
    own = pastimes(goals) if housemate else np.empty((0, 0))
    return Goals(np.concatenate(rows), np.cumsum([0, *map(len, rows)]), np.array(answers), own)


@kernel
def _populate(
    house: Tables,
    memory: Array,
    observer: int,
    recall: tuple[float, float],
    words: Array,
    odds: Array,
    scenes: Array,
) -> None:
    for particle in range(len(scenes)):
        imagine(house, memory, observer, recall, words, odds, scenes[particle])


@kernel
def _advance(
    house: Tables,
    goals: Goals,
    scenes: Array,
    minds: Minds,
    tick: Tick,
    lapse: float,
    words: Array,
    space: tuple[Array, Array],
    spare: tuple[Array, Array, Array, Array],
    weights: Array,
) -> None:
    """Weigh each action that was seen, and draw the others; step; and hold the result up to the view."""
    (actions, costs, sightings, nobody), seen = spare, tick.actions
    count, slop = len(seen), min(_SLOP_PER_LAPSE * lapse, 0.5)
    sighting_chances(house, tick.before, tick.now, space[1], sightings)
    for i in range(len(scenes)):
        scene, number, beta = scenes[i], minds.goals[i], minds.rationalities[i]
        goal, theirs = _rows(goals, number), goals.rows[:0]
        came_from = scene[TRUTH, AGENTS, at(PERSON, SPOT)], scene[TRUTH, AGENTS, at(HOUSEMATE, SPOT)]
        weights[i] = _GOES_ON if achieved(scene[TRUTH], goal) else 1.0
        for agent in range(count):
            actions[agent] = seen[agent] if seen[agent] >= 0 else max(rules.busy(scene[TRUTH], agent), WAIT)
        if tick.chooses and rules.busy(scene[TRUTH], int64(PERSON)) < 0:
            if len(minds.costs):
                copy_into(minds.costs[i], costs)
            else:
                answer = goals.answers[number]
                pursue(house, scene[PERSON], count, int64(PERSON), goal, answer, nobody, space, costs)
            options = considered(costs, max(seen[PERSON], WAIT))
            if seen[PERSON] >= 0:
                weights[i] *= (1 - lapse) * chance_of(options, beta, seen[PERSON]) + lapse / len(costs)
            else:
                actions[PERSON] = choose(options, beta, lapse, 0.0, uniform(words), uniform(words))
        if count > HOUSEMATE and tick.chooses:
            theirs, witnessed = (
                _rows(goals, _housemates_goal(goals, minds, i, words)),
                (seen[HOUSEMATE], tick.claimed),
            )
            actions[HOUSEMATE], likelihood = housemate_acts(
                house, scene, theirs, witnessed, lapse, words, nobody, space, costs
            )
            weights[i] *= likelihood
        if tick.observer < 0:
            continue
        rules.act(house, scene, actions)
        weights[i] *= reconcile_agents(
            house, scene, tick.now, tick.observer, came_from, tick.cover, slop, words
        )
        weights[i] *= reconcile_things(
            house, scene, tick.before, tick.now, (goal, theirs), sightings, slop, words, space[1]
        )
        weights[i] = max(weights[i], 1e-300)
        for agent in range(count):
            if agent == tick.observer:
                copy_sheet(tick.now, scene[agent])
            elif house.overlook:
                rules.glance(house, scene, agent, tick.cover.framed[agent], uniform(words))
            else:
                rules.look(house, scene, agent)


@kernel
def _housemates_goal(goals: Goals, minds: Minds, i: int, words: Array) -> int:
    weights = goals.pastimes[minds.goals[i]]
    if minds.attitudes[i] != INDIFFERENT:
        return (1 if minds.attitudes[i] == HELPING else 2) * len(weights) + minds.goals[i]
    if minds.own[i] < 0 or weights[minds.own[i]] == 0 or uniform(words) < _RESTLESS:
        minds.own[i] = weighted_index(weights, int64(-1), uniform(words))
    return minds.own[i]


@inlined
def _rows(goals: Goals, number: int) -> Array:
    return goals.rows[goals.bounds[number] : goals.bounds[number + 1]]
