"""A batch of Construction episodes in one kernel: the person, the rules, rewards, resets and observations."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from otherminds.sim.batch import SEATS, Ledger, Outputs, next_seed, reward
from otherminds.sim.construction import layouts, rules
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.encoding import encode, encode_all
from otherminds.sim.construction.fields import scratch
from otherminds.sim.construction.goal_rows import achieved
from otherminds.sim.construction.jobs import steps_left
from otherminds.sim.construction.layouts import Recipe
from otherminds.sim.construction.rollouts import person_acts
from otherminds.sim.construction.routes import NOTES, new_route
from otherminds.sim.construction.world import Construction
from otherminds.sim.jit import Array, inlined, int64, kernel
from otherminds.sim.seeker import FICKLE, Traits, reconsider, whim_window
from otherminds.sim.streams import FIRST_AGENT, TASK, open_stream, uniform
from otherminds.sim.task import Task
from otherminds.sim.view import ASSISTANT, PERSON

TICK, WORK_LEFT, FIRST_WHIM, LAST_WHIM = range(4)
"""An episode's counters. The work that is left is kept only for shaped rewards."""


class Setting(NamedTuple):
    """What all episodes share."""

    rows: Array
    bounds: Array
    prior: Array
    """The public one, from which a fickle person draws a new goal."""
    zone_places: Array
    colour_ranks: Array
    people: Array
    """A row of traits for each kind of person."""
    limit: int
    shaped: bool


class Episodes(NamedTuple):
    """A row for each environment."""

    boards: Array
    last_actions: Array
    counters: Array
    routes: Array
    words: Array
    """The person's stream."""


class GridBatch:
    """The `Batch` of a scenario whose tasks differ from this one only by the recipe's draw."""

    def __init__(
        self, task: Task, recipe: Recipe, count: int, people: Sequence[Traits], shaped: bool
    ) -> None:
        assert isinstance(task.world, Construction)
        self._world, self._recipe = task.world, recipe
        self._size = sum(int(np.prod(shape)) for shape in task.world.shapes(task.start).values())
        self._setting = Setting(
            *task.world.solver.table(task.goals),
            task.briefing(PERSON).prior,
            task.world.zone_places,
            task.world.colour_ranks,
            np.array(people, float).reshape(-1, len(Traits._fields)),
            task.limit,
            shaped,
        )
        self._episodes = Episodes(
            np.tile(task.start.array, (count, 1)),
            np.full((count, SEATS), -1, np.int64),
            np.zeros((count, LAST_WHIM + 1), np.int64),
            np.tile(new_route(task.start.array), (count, 1, 1)),
            np.zeros((count, 4), np.uint64),
        )

    def advance(self, envs: Array, actions: Array, ledger: Ledger, out: Outputs) -> None:
        work, costs = scratch(self._recipe.template), np.empty(len(rules.ACTIONS))
        _advance(self._recipe, self._setting, self._episodes, envs, actions, ledger, out, work, costs)

    def situation(self, env: int) -> tuple[Construction, Board]:
        return self._world, Board(self._episodes.boards[env].copy())

    def states(self) -> Array:
        return self._encoded(self._episodes.last_actions)

    def beliefs(self) -> Array | None:
        if len(self._setting.people) == 0:
            return None
        return self._encoded(np.full_like(self._episodes.last_actions, -1))

    def _encoded(self, last_actions: Array) -> Array:
        out = np.zeros((len(last_actions), self._size), np.float32)
        encode_all(
            self._episodes.boards, self._world.zone_places, self._world.colour_ranks, last_actions, out
        )
        return out


@kernel
def _advance(
    recipe: Recipe,
    setting: Setting,
    episodes: Episodes,
    envs: Array,
    actions: Array,
    ledger: Ledger,
    out: Outputs,
    work: Array,
    costs: Array,
) -> None:
    for env in envs:
        if ledger.due[env]:
            _start(recipe, setting, episodes, env, ledger, work)
            out.rewards[env], out.terminated[env], out.truncated[env] = 0.0, False, False
        else:
            _step(setting, episodes, env, actions[env], ledger, out, work, costs)
        ledger.due[env] = out.terminated[env] or out.truncated[env]
        _observe(setting, episodes, env, ledger.goals[env], out)


@inlined
def _start(
    recipe: Recipe, setting: Setting, episodes: Episodes, env: int, ledger: Ledger, work: Array
) -> None:
    board, words, counters = episodes.boards[env], episodes.words[env], episodes.counters[env]
    seed = ledger.seeds[env] = ledger.upcoming[env]
    ledger.upcoming[env] = next_seed(seed, words)
    open_stream(words, seed, int64(TASK))
    ledger.goals[env] = layouts.draw(recipe, words, board)
    open_stream(words, seed, int64(FIRST_AGENT + PERSON))
    episodes.last_actions[env, :], episodes.routes[env, NOTES, :], counters[:] = -1, 0, 0
    if setting.shaped:
        counters[WORK_LEFT] = steps_left(board, _row(setting, ledger.goals[env]), work)


@inlined
def _step(
    setting: Setting,
    episodes: Episodes,
    env: int,
    given: Array,
    ledger: Ledger,
    out: Outputs,
    work: Array,
    costs: Array,
) -> None:
    board, actions, counters = episodes.boards[env], episodes.last_actions[env], episodes.counters[env]
    actions[PERSON], actions[ASSISTANT], goal = given[PERSON], given[ASSISTANT], ledger.goals[env]
    if len(setting.people):
        traits, words = setting.people[env % len(setting.people)], episodes.words[env]
        whim = uniform(words)
        if traits[FICKLE] > 0:
            goal = ledger.goals[env] = _goal_after_whim(setting, board, goal, counters, whim, work)
        actions[PERSON] = person_acts(
            board,
            _row(setting, goal),
            -1 - goal,
            traits,
            counters[TICK],
            words,
            episodes.routes[env],
            work,
            costs,
        )
    rules.step(board, actions)
    counters[TICK] += 1
    success, before = achieved(board, _row(setting, goal)), counters[WORK_LEFT]
    if setting.shaped:
        counters[WORK_LEFT] = steps_left(board, _row(setting, goal), work)
    out.rewards[env] = reward(success, float(before - counters[WORK_LEFT]))
    out.terminated[env], out.truncated[env] = success, not success and counters[TICK] >= setting.limit


@kernel
def _goal_after_whim(
    setting: Setting, board: Array, goal: int, counters: Array, whim: float, work: Array
) -> int:
    if counters[TICK] == 0:
        counters[FIRST_WHIM], counters[LAST_WHIM] = whim_window(steps_left(board, _row(setting, goal), work))
    after = reconsider(setting.prior, goal, counters[TICK], counters[FIRST_WHIM], counters[LAST_WHIM], whim)
    if after != goal:
        counters[LAST_WHIM] = -1
        if setting.shaped:  # Wanting something easier isn't progress.
            counters[WORK_LEFT] = steps_left(board, _row(setting, after), work)
    return after


@inlined
def _observe(setting: Setting, episodes: Episodes, env: int, goal: int, out: Outputs) -> None:
    board, (_, driven, size) = episodes.boards[env], out.observations.shape
    first_goal = size - len(setting.prior)
    for seat in range(driven):
        agent, numbers = SEATS - driven + seat, out.observations[env, seat]
        for i in range(size):
            numbers[i] = 0
        encode(board, setting.zone_places, setting.colour_ranks, episodes.last_actions[env], numbers)
        numbers[first_goal - SEATS + agent] = 1
        if agent == PERSON:
            numbers[first_goal + goal] = 1
        rules.legal(board, agent, out.masks[env, seat])


@inlined
def _row(setting: Setting, goal: int) -> Array:
    return setting.rows[setting.bounds[goal] : setting.bounds[goal + 1]]
