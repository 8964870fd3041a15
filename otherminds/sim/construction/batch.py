"""A batch of Construction episodes in one kernel: the person, the rules, rewards, resets and observations."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from otherminds.sim import series
from otherminds.sim.batch import SEATS, Ledger, Outputs
from otherminds.sim.construction import layouts, rules
from otherminds.sim.construction.agenda import GridAgendas, menu_of
from otherminds.sim.construction.appraisal import GridAppraiser
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.credit import GridCredit
from otherminds.sim.construction.encoding import encode, encode_all
from otherminds.sim.construction.fields import scratch
from otherminds.sim.construction.goal_rows import achieved
from otherminds.sim.construction.jobs import steps_left
from otherminds.sim.construction.layouts import Recipe
from otherminds.sim.construction.rollouts import person_acts
from otherminds.sim.construction.routes import NOTES, new_route
from otherminds.sim.construction.world import Construction
from otherminds.sim.jit import Array, inlined, int64, kernel
from otherminds.sim.seeker import FICKLE, Traits, whim_window
from otherminds.sim.series import FIRST_WHIM, LAST_WHIM, TICK, WORK_LEFT, Terms, rows_of
from otherminds.sim.streams import FIRST_AGENT, open_stream, uniform
from otherminds.sim.task import Task
from otherminds.sim.view import ASSISTANT, PERSON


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
        self._terms = series.terms_of(task, *task.world.solver.table(task.goals), people, shaped)
        self._episodes = Episodes(
            np.tile(task.start.array, (count, 1)),
            np.full((count, SEATS), -1, np.int64),
            series.new_counters(count),
            np.tile(new_route(task.start.array), (count, 1, 1)),
            np.zeros((count, 4), np.uint64),
        )

    def advance(self, envs: Array, actions: Array, ledger: Ledger, out: Outputs) -> None:
        work, costs = scratch(self._recipe.template), np.empty(len(rules.ACTIONS))
        marks = self._world.zone_places, self._world.planes
        size = self._size + SEATS + len(self._terms.prior)
        _advance(
            self._recipe, self._terms, marks, size, self._episodes, envs, actions, ledger, out, work, costs
        )

    def situation(self, env: int) -> tuple[Construction, Board]:
        return self._world, Board(self._episodes.boards[env].copy())

    def attempts(self, env: int) -> tuple[int, ...]:
        return tuple(self._episodes.last_actions[env].tolist())

    def appraiser(self) -> GridAppraiser:
        boards, last_actions, *_ = self._episodes
        return GridAppraiser(boards, last_actions, self._terms.rows, self._terms.bounds)

    def creditor(self) -> GridCredit:
        boards, last_actions, *_ = self._episodes
        return GridCredit(boards, last_actions, self._terms.rows, self._terms.bounds)

    def agendas(self, agent: int) -> GridAgendas:
        menu = menu_of(self._world, self._terms.rows, self._terms.bounds)
        return GridAgendas(menu, self._episodes.boards, agent)

    def states(self) -> Array:
        return self._encoded(self._episodes.last_actions)

    def beliefs(self) -> Array | None:
        if len(self._terms.people) == 0:
            return None
        return self._encoded(np.full_like(self._episodes.last_actions, -1))

    def _encoded(self, last_actions: Array) -> Array:
        out = np.zeros((len(last_actions), self._size), np.float32)
        encode_all(self._episodes.boards, self._world.zone_places, self._world.planes, last_actions, out)
        return out


@kernel
def _advance(
    recipe: Recipe,
    terms: Terms,
    marks: tuple[Array, Array],
    size: int,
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
            _start(recipe, terms, episodes, env, ledger, out, work)
        else:
            _step(terms, episodes, env, actions[env], ledger, out, work, costs)
        board, driven = episodes.boards[env], out.observations.shape[1]
        for seat in range(driven):
            agent, numbers = SEATS - driven + seat, out.observations[env, seat, :size]
            series.address(terms, agent, ledger.goals[env], numbers)
            encode(board, marks[0], marks[1], episodes.last_actions[env], numbers)
            rules.legal(board, agent, out.masks[env, seat])


@inlined
def _start(
    recipe: Recipe, terms: Terms, episodes: Episodes, env: int, ledger: Ledger, out: Outputs, work: Array
) -> None:
    board, words, counters = episodes.boards[env], episodes.words[env], episodes.counters[env]
    seed = series.begin(env, counters, words, ledger, out)
    ledger.goals[env] = layouts.draw(recipe, words, board)
    open_stream(words, seed, int64(FIRST_AGENT + PERSON))
    episodes.last_actions[env, :], episodes.routes[env, NOTES, :] = -1, 0
    if terms.shaped:
        counters[WORK_LEFT] = steps_left(board, rows_of(terms, ledger.goals[env]), work)


@inlined
def _step(
    terms: Terms,
    episodes: Episodes,
    env: int,
    given: Array,
    ledger: Ledger,
    out: Outputs,
    work: Array,
    costs: Array,
) -> None:
    board, actions, counters = episodes.boards[env], episodes.last_actions[env], episodes.counters[env]
    actions[PERSON], actions[ASSISTANT], rows = (
        given[PERSON],
        given[ASSISTANT],
        rows_of(terms, ledger.goals[env]),
    )
    if len(terms.people):
        traits, words = terms.people[env % len(terms.people)], episodes.words[env]
        whim = uniform(words)
        if traits[FICKLE] > 0 and counters[TICK] == 0:
            counters[FIRST_WHIM], counters[LAST_WHIM] = whim_window(steps_left(board, rows, work))
        if traits[FICKLE] > 0 and series.changes_goal(terms, env, counters, whim, ledger):
            rows = rows_of(terms, ledger.goals[env])
            if terms.shaped:  # Wanting something easier isn't progress.
                counters[WORK_LEFT] = steps_left(board, rows, work)
        key, route = -1 - ledger.goals[env], episodes.routes[env]
        actions[PERSON] = person_acts(board, rows, key, traits, counters[TICK], words, route, work, costs)
    rules.step(board, actions)
    left = steps_left(board, rows, work) if terms.shaped else 0
    series.score(terms, env, counters, achieved(board, rows), left, ledger, out)
