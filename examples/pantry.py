"""A tiny, partly observed world in plain Python. It gives rules and goals, and search does the rest.

    pantry - hall - table - stairs - cellar

Tea, milk and oats are each in the pantry or the cellar, and nobody sees beyond their own room.
Taking something takes two ticks. Whatever is carried to the table stays there.

    otherminds run examples/pantry.py:Breakfast --episodes 5
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from otherminds import Task, World

ROOMS = ("pantry", "hall", "table", "stairs", "cellar")
THINGS = ("tea", "milk", "oats")
GOALS = ("tea and milk", "oats and milk", "tea and oats")
WAIT, LEFT, RIGHT, TAKE = range(4)


class House(NamedTuple):
    things: tuple[str | int, ...]  # For each thing, its room or the agent who holds it.
    agents: tuple[str, ...] = ("table", "table")
    reaching: tuple[int | None, ...] = (None, None)  # The action that each agent is halfway through.


class Pantry(World):
    actions = ("wait", "left", "right", *(f"take {thing}" for thing in THINGS))
    starts = tuple(House(places) for places in product(("pantry", "cellar"), repeat=len(THINGS)))

    def step(self, state: House, actions: Sequence[int], rng: np.random.Generator) -> House:
        things, agents, reaching = list(state.things), list(state.agents), [None, None]
        for agent, action in enumerate(actions):
            if action == WAIT or not self.legal(state, agent)[action]:
                continue
            if action in (LEFT, RIGHT):
                agents[agent] = ROOMS[ROOMS.index(agents[agent]) + (1 if action == RIGHT else -1)]
                if agents[agent] == "table" and agent in things:
                    things[things.index(agent)] = "table"
            elif state.reaching[agent] != action:
                reaching[agent] = action
            elif things[action - TAKE] == agents[agent]:
                things[action - TAKE] = agent
        still = [a if a and things[a - TAKE] in ROOMS else None for a in reaching]  # Unless it was snatched.
        return House(tuple(things), tuple(agents), tuple(still))

    def achieved(self, state: House, goal: str) -> bool:
        return all(state.things[THINGS.index(thing)] == "table" for thing in goal.split(" and "))

    def legal(self, state: House, agent: int) -> list[bool]:
        room, free = state.agents[agent], agent not in state.things
        can_take = [free and place == room != "table" for place in state.things]
        return [True, room != "pantry", room != "cellar", *can_take]

    def busy(self, state: House, agent: int) -> int | None:
        return state.reaching[agent]

    def burdened(self, state: House, agent: int) -> bool:
        return agent in state.things

    def sees(self, state: House, agent: int, other: int) -> bool:
        return state.agents[agent] == state.agents[other]

    def perceive(self, state: House, agent: int) -> House:
        near = [other for other in (0, 1) if self.sees(state, agent, other)]
        return House(
            tuple(place if place in (state.agents[agent], *near) else "?" for place in state.things),
            tuple(room if other in near else "?" for other, room in enumerate(state.agents)),
            tuple(action if other in near else None for other, action in enumerate(state.reaching)),
        )

    def describe(self, state: House) -> str:
        names = {0: "person", 1: "assistant"}
        places = [*state.agents, *(names.get(place, place) for place in state.things)]
        return "\n".join(map("{}: {}".format, (*names.values(), *THINGS), places))


class Breakfast:
    """Bring two things to the table."""

    world = Pantry()  # One for all tasks, so that it is searched only once.

    def task(self, seed: int) -> Task:
        rng = np.random.default_rng(seed)
        start = self.world.starts[rng.integers(len(self.world.starts))]
        return Task(self.world, start, GOALS, GOALS[rng.integers(len(GOALS))], limit=60)
