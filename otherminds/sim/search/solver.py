"""The solver of a world that gives only its rules."""

import copy
import logging
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Self, cast

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.jit import Array
from otherminds.sim.search.beliefs import Spread, looks_like, odds, restricted
from otherminds.sim.search.graph import Graph
from otherminds.sim.search.thwarting import Thwarting
from otherminds.sim.search.values import Costs, action_values, resting
from otherminds.sim.solver import Errand
from otherminds.sim.unseen import Explanation, ListingSolver
from otherminds.sim.view import IDLE, PERSON, Goal, State, View
from otherminds.sim.world import World

_MYOPIC_SIGHT, _REMEMBERED, _LONGEST = 3, 4096, 200


class SearchSolver(ListingSolver):
    def __init__(self, world: World, graph: Graph) -> None:
        super().__init__(world)
        self.graph = graph
        self._costs: dict[tuple[Goal, int], Costs] = {}
        self._thwarting: dict[tuple[Goal, int], Thwarting] = {}
        self._steps: dict[Goal, Array] = {}
        self._updates: dict[Any, Spread] = {}

    def believe(self, belief: Spread | None, view: View) -> Spread:
        if belief is None:
            return restricted(self.graph, self.graph.starts, np.ones(len(self.graph.starts)), view)
        key = belief, view._replace(tick=0)  # Rollouts make the same few updates over and over.
        if key not in self._updates:
            if len(self._updates) == _REMEMBERED:
                self._updates.clear()
            rows, owner = self.graph.rows_from(belief.states)
            weights = belief.chances[owner] * odds(self.graph, rows, view)
            self._updates[key] = restricted(self.graph, self.graph.target[rows], weights, view)
        return self._updates[key]

    def glimpse(self, belief: Spread, view: View) -> Spread:
        return restricted(self.graph, belief.states, belief.chances, view)

    def pool(self, belief: Spread, other: Spread) -> Spread:
        shared = np.isin(belief.states, other.states)
        return Spread(belief.states[shared], belief.chances[shared]) if shared.any() else belief

    def possibilities(self, belief: Spread) -> Sequence[tuple[State, float]]:
        states = map(self.graph.states.__getitem__, belief.states.tolist())
        return list(zip(states, belief.chances.tolist(), strict=True))

    def suppositions(self, belief: Spread, goal: Goal) -> tuple[int, ...]:
        sees_all = len(self.graph.percepts[PERSON]) == len(self.graph.states)
        return () if sees_all else (int(belief.states[belief.chances.argmax()]),)

    def explain(self, state: State, view: View, person: int) -> Iterator[Explanation]:
        graph, number, seen = self.graph, self.graph.numbers[state], {e.agent: e.action for e in view.events}
        rows, _ = graph.rows_from(np.array([number]))
        chances = odds(graph, rows, view, free=person) * looks_like(graph, view)[graph.target[rows]]
        for row, chance in zip(rows[chances > 0].tolist(), chances[chances > 0].tolist(), strict=True):
            actions = [seen.get(agent, action) for agent, action in enumerate(graph.actions[row].tolist())]
            attempts = [actions[person]]
            if person not in seen and actions[person] == IDLE:  # Or an illegal action, with the same effect.
                attempts += np.flatnonzero(~graph.legal[number, person]).tolist()
            for attempt in attempts:
                actions[person] = attempt
                events = self.world.events(state, tuple(actions))
                yield Explanation(events, graph.states[graph.target[row]], chance)

    def costs_toward(self, goals: Sequence[Goal], agent: int) -> Callable[[Spread], Array]:
        return partial(_stacked, [self.costs(goal, agent) for goal in goals])

    def costs(self, goal: Goal, agent: int) -> Costs:
        if (goal, agent) not in self._costs:
            done = self._done(goal)
            if agent == PERSON and not done.any():
                futile = "No state of %s achieves the goal '%s'. Check `achieved` and `step`."
                logging.getLogger("otherminds").warning(futile, self.world.name, goal)
            self._costs[goal, agent] = Costs(self.graph, done, agent)
        return self._costs[goal, agent]

    def _done(self, goal: Goal) -> Array:
        try:
            return np.array([self.world.achieved(state, goal) for state in self.graph.states], bool)
        except (
            LookupError,
            ValueError,
        ) as error:  # A recording's misspelt goal may fail only in some states.
            raise InputError(
                f"{self.world.name}.achieved fails on the goal '{goal}', with {error!r}. "
                "Mend the goal's spelling, or `achieved`."
            ) from error

    def thwarting(self, goal: Goal, agent: int) -> Thwarting:
        if (goal, agent) not in self._thwarting:
            self._thwarting[goal, agent] = Thwarting(self.graph, self.costs(goal, PERSON).done, agent)
        return self._thwarting[goal, agent]

    def steps_left(self, state: State, goal: Goal) -> float:
        """The fewest that it could take with everyone's help."""
        if goal not in self._steps:
            done = self.costs(goal, PERSON).done
            steps = action_values(self.graph, done, PERSON, favour=0).min(axis=1)
            self._steps[goal] = np.where(done, 0, np.minimum(steps, _LONGEST))
        return float(self._steps[goal][self.graph.numbers[state]])

    def pilot(self, agent: int, myopic: bool = False) -> "SearchPilot":
        return SearchPilot(self, agent, myopic)

    def errands(self, belief: Spread, agent: int, goals: Sequence[Goal]) -> list[Errand]:
        legal = np.flatnonzero(self.graph.legal[belief.states[0], agent]).tolist()
        return [
            Errand(("aside", IDLE), "keep out of it", frozenset(goals)),
            Errand(("repeat", IDLE), "wait and see"),
            *(Errand(("goal", goal), f"work toward {goal}", frozenset([goal])) for goal in goals),
            *(Errand(("repeat", action), self.world.actions[action]) for action in legal[1:]),
        ]

    def obstructions(self, belief: Spread, agent: int, goals: Sequence[Goal]) -> list[Errand]:
        return [
            Errand(("relent", tuple(goals)), "keep out of it", frozenset(goals)),
            Errand(("repeat", IDLE), "wait and see"),
            *(Errand(("thwart", goal), f"work against {goal}", frozenset([goal])) for goal in goals),
        ]


class SearchPilot:
    """A myopic one tells apart only costs of a few steps, and tires of what it has tried before."""

    def __init__(self, solver: SearchSolver, agent: int, myopic: bool) -> None:
        self._solver, self._agent, self._myopic = solver, agent, myopic
        self._tried: Counter[tuple[int, int]] = Counter()

    def costs(self, belief: Spread, goal: Goal) -> Array:
        costs = self._solver.costs(goal, self._agent)(belief)
        if not self._myopic:
            return costs
        place = int(self._solver.graph.perceived[self._agent][belief.states[0]])
        costs = np.where(np.isfinite(costs), np.minimum(costs, _MYOPIC_SIGHT + 1), np.inf)
        costs[IDLE] += 1
        costs += [self._tried[place, action] for action in range(len(costs))]
        self._tried[place, int(np.argmin(costs))] += 1
        return costs

    def errand_costs(self, belief: Spread, errand: Errand) -> Array | None:
        verb, what = cast(tuple[str, Any], errand.target)
        if verb == "goal":
            costs = self._solver.costs(what, self._agent)
            return None if costs.done[belief.states].all() else costs(belief)
        if verb == "thwart":
            return self._solver.thwarting(what, self._agent)(belief)
        legal = self._solver.graph.legal[belief.states[0], self._agent]
        if verb == "relent":
            ways = (self._solver.thwarting(goal, self._agent).relenting(belief) for goal in what)
            return next((way for way in ways if way.argmin() != IDLE), resting(legal))
        if not legal[what]:
            return None
        chosen = resting(legal) + 1
        chosen[what] = 0
        return chosen

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._tried = self._tried.copy()
        return twin


def _stacked(costs: Sequence[Costs], belief: Spread) -> Array:
    return np.array([cost(belief) for cost in costs])
