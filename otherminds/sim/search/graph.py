"""Every state of a small world and every tick between them, as arrays."""

from collections import Counter
from itertools import product
from typing import Any

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.jit import Array
from otherminds.sim.view import IDLE, State
from otherminds.sim.world import World

MOST_TICKS = 500_000
_DRAWS = 256
"""How often a step that uses its `rng` is tried, to find its outcomes and their odds."""


class Graph:
    """States are numbered, and a *tick* is a row: a source, a legal action per agent, and an outcome."""

    def __init__(self, world: World) -> None:
        if not world.starts:
            raise InputError(f"{world.name} has no `starts`. List the states in which an episode may begin.")
        self.states: list[State] = list(dict.fromkeys(world.starts))
        self.numbers = {state: number for number, state in enumerate(self.states)}
        self.agents = range(world.count(self.states[0]))
        self.starts = np.array([self.numbers[state] for state in world.starts])
        self.legal, rows = self._explore(world)
        sources, actions, targets, chances = zip(*rows, strict=True)
        self.source, self.actions = np.array(sources), np.array(actions)
        self.target, self.chance = np.array(targets), np.array(chances)

        self.default = np.array(
            [[world.busy(state, a) or IDLE for a in self.agents] for state in self.states]
        )
        """States × agents: what one does who makes no new choice."""
        self.sees = np.array(
            [[[a == b or world.sees(s, a, b) for b in self.agents] for a in self.agents] for s in self.states]
        )
        self.percepts: dict[int | None, dict[Any, int]] = {None: self.numbers}
        self.perceived: dict[int | None, Array] = {None: np.arange(len(self.states))}
        """For each observer, the number of their percept in each state."""
        for agent in self.agents:
            known = self.percepts[agent] = {}
            seen = [known.setdefault(world.perceive(state, agent), len(known)) for state in self.states]
            self.perceived[agent] = np.array(seen)
        self._first_row = np.searchsorted(self.source, np.arange(len(self.states) + 1))

    def rows_from(self, states: Array) -> tuple[Array, Array]:
        """The ticks that leave these states, and for each, the position of its source among them."""
        first, counts = self._first_row[states], self._first_row[states + 1] - self._first_row[states]
        owner = np.repeat(np.arange(len(states)), counts)
        return np.arange(len(owner)) + (first - np.cumsum(counts) + counts)[owner], owner

    def _explore(self, world: World) -> tuple[Array, list[tuple[int, tuple[int, ...], int, float]]]:
        legal, rows, rng = [], [], np.random.Generator(np.random.SFC64(0))
        for source, state in enumerate(self.states):  # The list grows as it is read.
            masks = [np.array(world.legal(state, agent), bool) for agent in self.agents]
            if any(mask.shape != (len(world.actions),) or not mask[IDLE] for mask in masks):
                raise InputError(f"{world.name}.legal must give a flag for each action, and allow the first.")
            legal.append(masks)
            for actions in product(*(np.flatnonzero(mask).tolist() for mask in masks)):
                for outcome, chance in _outcomes(world, state, actions, rng):
                    if outcome not in self.numbers:
                        self.numbers[outcome] = len(self.states)
                        self.states.append(outcome)
                    rows.append((source, actions, self.numbers[outcome], chance))
                if len(rows) > MOST_TICKS:
                    raise InputError(
                        f"{world.name} has more than {MOST_TICKS:,} transitions, too many to search. "
                        "Make it smaller, or give it its own `solver`, `shapes` and `encode`."
                    )
        return np.array(legal), rows


def _outcomes(
    world: World, state: State, actions: tuple[int, ...], rng: np.random.Generator
) -> list[tuple[State, float]]:
    draws_before = rng.bit_generator.state["state"]["state"][3]
    outcome = world.step(state, actions, rng)
    if rng.bit_generator.state["state"]["state"][3] == draws_before:
        return [(outcome, 1.0)]
    counts = Counter([outcome, *(world.step(state, actions, rng) for _ in range(_DRAWS - 1))])
    return [(outcome, count / _DRAWS) for outcome, count in counts.items()]
