"""Every state of a small world and every tick between them, as arrays."""

import logging
from collections import Counter
from itertools import product
from typing import Any

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.jit import Array
from otherminds.sim.search.vetting import vet, vet_values
from otherminds.sim.view import IDLE, State
from otherminds.sim.world import World

MOST_TICKS = 500_000
_DRAWS = 256
"""How often a step that uses its `rng` is tried, to find its outcomes and their odds."""
_MANY_DRAWN = 5_000
"""After so many such steps, the search has taken long enough to say why."""


class Graph:
    """States are numbered, and a *tick* is a row: a source, a legal action per agent, and an outcome."""

    def __init__(self, world: World) -> None:
        vet(world)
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
            percepts = [world.perceive(state, agent) for state in self.states]
            vet_values(percepts, f"What {world.name}.perceive returned")
            known = self.percepts[agent] = {}
            self.perceived[agent] = np.array([known.setdefault(percept, len(known)) for percept in percepts])
        self._first_row = np.searchsorted(self.source, np.arange(len(self.states) + 1))

    def rows_from(self, states: Array) -> tuple[Array, Array]:
        """The ticks that leave these states, and for each, the position of its source among them."""
        first, counts = self._first_row[states], self._first_row[states + 1] - self._first_row[states]
        owner = np.repeat(np.arange(len(states)), counts)
        return np.arange(len(owner)) + (first - np.cumsum(counts) + counts)[owner], owner

    def _explore(self, world: World) -> tuple[Array, list[tuple[int, tuple[int, ...], int, float]]]:
        legal, rows, outcomes = [], [], _Outcomes(world)
        for source, state in enumerate(self.states):  # The list grows as it is read.
            masks = [np.array(world.legal(state, agent), bool) for agent in self.agents]
            if any(mask.shape != (len(world.actions),) or not mask[IDLE] for mask in masks):
                raise InputError(f"{world.name}.legal must give a flag for each action, and allow the first.")
            legal.append(masks)
            for actions in product(*(np.flatnonzero(mask).tolist() for mask in masks)):
                for outcome, chance in outcomes.of(state, actions):
                    if outcome not in self.numbers:
                        self.numbers[outcome] = len(self.states)
                        self.states.append(outcome)
                    rows.append((source, actions, self.numbers[outcome], chance))
                if len(rows) > MOST_TICKS:
                    raise InputError(
                        f"{world.name} has more than {MOST_TICKS:,} transitions, too many to search. "
                        "Give it fewer states, with no counter that grows for ever, or fewer legal actions."
                    )
        return np.array(legal), rows


class _Outcomes:
    """What a step can lead to, and with what odds."""

    def __init__(self, world: World) -> None:
        self._world, self._rng, self._drawn = world, np.random.Generator(np.random.SFC64(0)), 0

    def of(self, state: State, actions: tuple[int, ...]) -> list[tuple[State, float]]:
        world, draws_before = self._world, self._draws()
        tries = [world.step(state, actions, self._rng)]
        if self._draws() != draws_before:
            tries += [world.step(state, actions, self._rng) for _ in range(_DRAWS - 1)]
            self._drawn += 1
            if self._drawn == _MANY_DRAWN:
                slow = "%s is slow to search, since each step that draws from `rng` is tried %d times."
                logging.getLogger("otherminds").warning(slow, world.name, _DRAWS)
        if any(outcome is None for outcome in tries):
            raise InputError(f"{world.name}.step returned None. Return the next state.")
        try:
            return [(outcome, count / len(tries)) for outcome, count in Counter(tries).items()]
        except TypeError:
            vet_values(tries, f"What {world.name}.step returned")
            raise

    def _draws(self) -> int:
        return int(self._rng.bit_generator.state["state"]["state"][3])
