"""A user's program: one plug-in of each kind, written against the public names alone."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from otherminds import Cast, Estimate, Task, World, load_world
from otherminds.lm import Profile, Reply, Scored
from otherminds.programs import Clause, Program


class Ice(World):
    """Two skaters on a line, who sometimes slip. A goal is an end for the person to reach."""

    actions = ("wait", "left", "right")
    starts = ((2, 1), (2, 3))

    def step(self, state, actions, rng):
        moves = [(0, -1, 1)[action] if self.legal(state, i)[action] else 0 for i, action in enumerate(actions)]
        slipped = rng.random() < 0.25
        return (state[0] + (0 if slipped else moves[0]), state[1] + moves[1])

    def achieved(self, state, goal):
        return state[0] == {"west": 0, "east": 4}[goal]

    def legal(self, state, agent):
        return [True, state[agent] > 0, state[agent] < 4]

    def perceive(self, state, agent):
        return state

    def sees(self, state, agent, other):
        return True

    def busy(self, state, agent):
        return None

    def burdened(self, state, agent):
        return False

    def describe(self, state):
        return f"person at {state[0]}, assistant at {state[1]}"


class Skating:
    world = Ice()

    def __init__(self, limit: int = 20):
        self.limit = limit

    def task(self, seed):
        start, goal = self.world.starts[seed // 2 % 2], ("west", "east")[seed % 2]
        return Task(self.world, start, ("west", "east"), goal, self.limit, prior=(1, 3), cast=Cast(person="rational"))


class Laid:
    """A scenario in a built-in world."""

    def task(self, seed):
        world, start, goals = load_world("construction", map=["0g.b", "1..."], goals=[{"pair": ["green", "blue"]}])
        return replace(Task(world, start, goals, goals[0], limit=1), limit=30)


class Counter:
    """A ToM module that counts wasted moves, and remembers how often it has met the person."""

    heeds_denials = False

    def __init__(self, patience: float = 0.3):
        self.patience = patience

    def reset(self, briefing, rng):
        self.briefing, self.solver, self.belief = briefing, briefing.world.solver, None
        self.costs = self.solver.costs_toward(briefing.goals, briefing.person)
        self.wasted = np.zeros(len(briefing.goals))

    def observe(self, view):
        if (action := view.action_of(self.briefing.person)) is not None:
            costs = self.costs(self.belief)
            self.wasted += costs[:, action] > costs.min(axis=1)
        self.belief = self.solver.believe(self.belief, view)

    def estimate(self):
        return Estimate(goals=self.briefing.prior * self.patience**self.wasted)

    def memory(self):
        return {"version": 1, "visits": (self.briefing.memory or {}).get("visits", 0) + 1}


class Eastward:
    """A person who goes east, whatever goal was dealt."""

    deterministic, present_goal = True, "east"

    def reset(self, briefing, rng):
        self.action = briefing.world.actions.index("right")

    def act(self, view):
        return self.action

    def fork(self, rng):
        return self


class Guess(NamedTuple):
    state: tuple
    briefing: object
    description = "skates east"
    goal = "east"
    belief = None

    def sample(self, rng):
        person = Eastward()
        person.reset(self.briefing, rng)
        return self.state, person


class Sure:
    """A ToM module that gives a hypothesis."""

    def reset(self, briefing, rng):
        self.briefing = briefing

    def observe(self, view):
        self.state = view.percept

    def estimate(self):
        return Estimate(hypotheses=[Guess(self.state, self.briefing)], weights=[1])


class Reader:
    """An assistant that is given the ToM module, and only watches."""

    def __init__(self, mind):
        self.mind = mind

    def reset(self, briefing, rng):
        self.mind.reset(briefing, rng)

    def act(self, view):
        self.mind.observe(view)
        return 0


class Hunch:
    """A proposer."""

    def propose(self, scene, rng):
        return [(Program(clauses=[Clause(deed="move right", turn=2), Clause(deed="wait", times=2)]), 0)]


class Wordy:
    """A method of answering."""

    def answer(self, question):
        return [len(choice) for choice in question.choices]


class Parrot:
    """A language model's back end. When `mute`, it has only the cache to answer from."""

    name, distant = "parrot", False

    def __init__(self, mute: bool = False):
        self.mute = mute

    def profile(self):
        return Profile("parrot 1")

    def generate(self, requests):
        for index, request in enumerate(requests):
            assert not self.mute
            asked = "".join(message.content for message in request.chat)
            code = "def act(obs):\n    return 'right'\n"
            yield index, Reply(code if "def act" in asked else f"that {len(asked)} is a fine number.")

    def score(self, pairs):
        for index, (chat, continuation) in enumerate(pairs):
            assert not self.mute
            yield index, Scored([-0.5 * len(continuation)])


class Rightward:
    """A person who takes no notice of goals."""

    def reset(self, briefing, rng):
        self.action = briefing.world.actions.index("right")

    def act(self, view):
        return self.action
