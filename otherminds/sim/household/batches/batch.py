"""A batch of households in one kernel: the person, the rules, rewards, new houses and observations."""

from collections.abc import Sequence
from typing import NamedTuple, cast

import numpy as np

from otherminds.sim import series
from otherminds.sim.batch import SEATS, Ledger, Outputs
from otherminds.sim.household.batches.credit import HouseCredit
from otherminds.sim.household.batches.estate import Site, blank_houses, build, house_of, new_site
from otherminds.sim.household.dynamics import rules
from otherminds.sim.household.dynamics.encoding import encode
from otherminds.sim.household.dynamics.goals import achieved
from otherminds.sim.household.dynamics.menu import TELL, VERB
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    MET,
    SPOT,
    TICK,
    TRUTH,
    Scene,
    at,
    blank_scene,
    copy_scene,
)
from otherminds.sim.household.houses.layouts import Recipe
from otherminds.sim.household.houses.stocking import stock
from otherminds.sim.household.houses.tables import Tables
from otherminds.sim.household.inference.beliefs import imagine
from otherminds.sim.household.planning import aims, pursuits
from otherminds.sim.household.planning.agenda import HouseAgendas
from otherminds.sim.household.planning.rollouts import person_acts
from otherminds.sim.household.world import Household
from otherminds.sim.jit import Array, copy_into, inlined, int64, kernel
from otherminds.sim.seeker import FICKLE, MYOPIC, Traits, whim_window
from otherminds.sim.series import FIRST_WHIM, LAST_WHIM, WORK_LEFT, Terms, rows_of
from otherminds.sim.streams import FIRST_AGENT, below, open_stream, uniform
from otherminds.sim.task import Scenario
from otherminds.sim.view import IDLE, PERSON


class Episodes(NamedTuple):
    """A row for each environment."""

    houses: Tables
    seeds: Array
    scenes: Array
    witnessed: Array
    """For each sheet, the action that each agent was last seen to attempt, or -1."""
    counters: Array
    visits: Array
    words: Array
    """The person's stream."""


class Guessing(NamedTuple):
    """What it takes to draw the cases of `HouseSolver.possibilities` for the person."""

    streams: Array
    recall: tuple[float, float]
    blank: Array
    scene: Array
    """Scratch, as are the rest."""
    words: Array
    odds: Array


class HouseBatch:
    """The `Batch` of a scenario whose tasks are the recipe's draws, each with a goal drawn evenly."""

    def __init__(
        self, scenario: Scenario, recipe: Recipe, count: int, people: Sequence[Traits], shaped: bool
    ) -> None:
        task = scenario.task(0)
        world = cast(Household, task.world)
        self._scenario, self._recipe, self._world = scenario, recipe, world
        self._size = sum(int(np.prod(shape)) for shape in world.shapes(task.start).values())
        rows = [world.compiled(goal)[1] for goal in task.goals]
        bounds, self._demands = np.cumsum([0, *map(len, rows)]), max(map(len, rows))
        self._terms = series.terms_of(task, np.concatenate(rows), bounds, people, shaped)
        self._blank = blank_scene(SEATS, task.start.array.shape[-1])
        cases = len(world.solver.possibilities(task.start.memory(PERSON)))
        self._streams = np.random.default_rng(0).integers(2**63, size=(cases, 4), dtype=np.uint64)
        houses = blank_houses(recipe, world.tables, count)
        self._episodes = Episodes(
            houses,
            np.zeros(count, np.int64),
            np.tile(self._blank, (count, 1, 1, 1)),
            np.full((count, SEATS + 1, SEATS), -1, np.int64),
            series.new_counters(count),
            np.zeros((count, houses.spots.shape[1] + 2), np.int32),
            np.zeros((count, 4), np.uint64),
        )
        self._shown: dict[int, tuple[int, Household]] = {}

    def advance(self, envs: Array, actions: Array, ledger: Ledger, out: Outputs) -> None:
        space = aims.workspace(self._world.tables, self._demands)
        work = space, np.empty(len(self._world.actions)), np.empty(SEATS, np.int64)
        site, guessing = new_site(self._recipe), self._guessing()
        _advance(self._recipe, self._terms, self._episodes, envs, actions, ledger, out, site, guessing, work)

    def situation(self, env: int) -> tuple[Household, Scene]:
        """A house gets its names only when it is asked for, by drawing it again."""
        seed = int(self._episodes.seeds[env])
        if env not in self._shown or self._shown[env][0] != seed:
            self._shown[env] = seed, cast(Household, self._scenario.task(seed).world)
        return self._shown[env][1], Scene(self._episodes.scenes[env].copy())

    def attempts(self, env: int) -> tuple[int, ...]:
        return tuple(self._episodes.witnessed[env, TRUTH].tolist())

    def agendas(self, agent: int) -> HouseAgendas:
        return HouseAgendas(self._world, self._episodes.houses, self._episodes.scenes, agent)

    def creditor(self) -> HouseCredit:
        return HouseCredit(self._episodes.houses, self._episodes.scenes, self._terms.rows, self._terms.bounds)

    def states(self) -> Array:
        out = np.zeros((len(self._episodes.seeds), self._size), np.float32)
        _states(self._episodes, len(self._recipe.secluded), out)
        return out

    def beliefs(self) -> Array | None:
        if len(self._terms.people) == 0:
            return None
        out = np.empty((len(self._episodes.seeds), self._size), np.float32)
        work = np.empty(self._size, np.float32), np.empty(self._size), np.full(SEATS, -1, np.int64)
        _beliefs(self._episodes, len(self._recipe.secluded), self._guessing(), work, out)
        return out

    def _guessing(self) -> Guessing:
        spare = np.empty_like(self._blank), np.empty(4, np.uint64), np.empty(len(self._recipe.spots))
        return Guessing(self._streams, self._world.recall, self._blank, *spare)


@kernel
def _advance(
    recipe: Recipe,
    terms: Terms,
    episodes: Episodes,
    envs: Array,
    actions: Array,
    ledger: Ledger,
    out: Outputs,
    site: Site,
    guessing: Guessing,
    work: tuple[tuple[Array, Array], Array, Array],
) -> None:
    (space, costs, joint), driven = work, out.observations.shape[1]
    for env in envs:
        house, scene, counters = house_of(episodes.houses, env), episodes.scenes[env], episodes.counters[env]
        if ledger.due[env]:
            episodes.seeds[env] = series.begin(env, counters, episodes.words[env], ledger, out)
            ledger.goals[env] = _start(recipe, terms, episodes, env, site, guessing)
        else:
            copy_into(actions[env], joint)
            if len(terms.people):
                joint[PERSON] = _person(terms, house, episodes, env, ledger, space, costs)
            _witness(house, scene, joint, episodes.witnessed[env])
            rules.step(house, scene, joint)
            rows = rows_of(terms, ledger.goals[env])
            left = pursuits.steps_left(house, scene[TRUTH], rows) if terms.shaped else 0
            series.score(terms, env, counters, achieved(scene[TRUTH], rows), left, ledger, out)
        for seat in range(driven):
            agent, numbers = SEATS - driven + seat, out.observations[env, seat]
            series.address(terms, agent, ledger.goals[env], numbers)
            encode(house, scene[agent], len(recipe.secluded), agent, episodes.witnessed[env, agent], numbers)
            rules.legal(house, scene[agent], int64(SEATS), agent, out.masks[env, seat])


@kernel
def _start(recipe: Recipe, terms: Terms, episodes: Episodes, env: int, site: Site, guessing: Guessing) -> int:
    """Draw the house, how things stand in it, and only then the goal, whose index is returned."""
    house, scene, words = house_of(episodes.houses, env), episodes.scenes[env], episodes.words[env]
    build(recipe, words, site, house)
    copy_scene(guessing.blank, scene)
    stock(recipe, house, site.layout.paths.private, words, scene)
    for agent in range(SEATS):
        rules.look(house, scene, agent)
    goal, counters = below(words, len(terms.prior)), episodes.counters[env]
    open_stream(words, episodes.seeds[env], int64(FIRST_AGENT + PERSON))
    episodes.witnessed[env, :, :], episodes.visits[env, :] = -1, 0
    if terms.shaped:
        counters[WORK_LEFT] = pursuits.steps_left(house, scene[TRUTH], rows_of(terms, goal))
    if len(terms.people) and terms.people[env % len(terms.people), FICKLE] > 0:
        _guess(house, scene, guessing, int64(0))
        expected = pursuits.steps_left(house, guessing.scene[TRUTH], rows_of(terms, goal))
        counters[FIRST_WHIM], counters[LAST_WHIM] = whim_window(expected)
    return goal


@inlined
def _person(
    terms: Terms,
    house: Tables,
    episodes: Episodes,
    env: int,
    ledger: Ledger,
    space: tuple[Array, Array],
    costs: Array,
) -> int:
    traits, words, scene = terms.people[env % len(terms.people)], episodes.words[env], episodes.scenes[env]
    whim, counters = uniform(words), episodes.counters[env]
    changed = traits[FICKLE] > 0 and series.changes_goal(terms, env, counters, whim, ledger)
    goal, visits = ledger.goals[env], episodes.visits[env]
    if changed and terms.shaped:  # Wanting something easier isn't progress.
        counters[WORK_LEFT] = pursuits.steps_left(house, scene[TRUTH], rows_of(terms, goal))
    counted = visits[: len(visits) if traits[MYOPIC] > 0 else 0]
    return person_acts(house, scene, rows_of(terms, goal), goal, traits, words, counted, space, costs)


@inlined
def _witness(house: Tables, scene: Array, actions: Array, witnessed: Array) -> None:
    """`Household.events`, as each sheet's owner is about to see them."""
    for actor in range(SEATS):
        action = actions[actor]
        speaks = house.actions[action, VERB] >= TELL
        if speaks and not rules.is_legal(house, scene[actor], int64(SEATS), actor, action):
            action = IDLE
        action = rules.apparent(house, actor, int64(scene[TRUTH, AGENTS, at(actor, SPOT)]), action)
        for agent in range(SEATS):
            sees = agent == actor or scene[agent, AGENTS, at(actor, MET)] == scene[agent, AGENTS, TICK]
            witnessed[agent, actor] = action if sees else -1
        witnessed[TRUTH, actor] = action


@kernel
def _guess(house: Tables, scene: Array, guessing: Guessing, case: int) -> None:
    _, recall, blank, guess, words, odds = guessing
    copy_scene(blank, guess)
    copy_into(guessing.streams[case], words)
    imagine(house, scene[PERSON], int64(PERSON), recall, words, odds, guess)


@kernel
def _states(episodes: Episodes, rooms: int, out: Array) -> None:
    for env in range(len(out)):
        house, last = house_of(episodes.houses, env), episodes.witnessed[env, TRUTH]
        encode(house, episodes.scenes[env, TRUTH], rooms, int64(-1), last, out[env])


@kernel
def _beliefs(
    episodes: Episodes, rooms: int, guessing: Guessing, work: tuple[Array, Array, Array], out: Array
) -> None:
    (numbers, total, unseen), cases = work, len(guessing.streams)
    for env in range(len(out)):
        house, total[:] = house_of(episodes.houses, env), 0
        for case in range(cases):
            _guess(house, episodes.scenes[env], guessing, case)
            numbers[:] = 0
            encode(house, guessing.scene[TRUTH], rooms, int64(-1), unseen, numbers)
            for i in range(len(total)):
                total[i] += numbers[i] / cases
        copy_into(total, out[env])
