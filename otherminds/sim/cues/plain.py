"""Cues for any world: its observation, and each goal's description as a bag of words."""

import math
import zlib
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.cues.lookout import ACCOUNTS, IGNORANT, INFORMED, Cues
from otherminds.sim.jit import Array
from otherminds.sim.solver import Belief
from otherminds.sim.view import State, View
from otherminds.sim.world import World

_BITS = 32


class PlainLookout:
    """Each action is a role of its own, and the whole state is one hidden matter."""

    def __init__(self, world: World, briefing: Briefing) -> None:
        self.name, self.roles = f"{world.name} {world.version}, plain 1", len(world.actions)
        self._briefing, self._words = briefing, np.array([_worded(str(goal)) for goal in briefing.goals])
        self._belief: Belief | None = None

    def read(self, view: View) -> Cues:
        world, goals = self._briefing.world, self._briefing.goals
        self._belief = world.solver.believe(self._belief, view)
        state = world.solver.sketch(self._belief)
        common = np.zeros(sum(map(math.prod, world.shapes(state).values())), np.float32)
        world.encode(view, common)
        return Cues(
            common,
            self._words,
            np.tile(np.arange(self.roles), (len(goals), 1)),
            np.ones((len(goals), 1, 1), np.float32),
            _Accounts(self._briefing, self._belief, view.tick),
        )


@lru_cache(maxsize=4096)
def _worded(description: str) -> Array:
    """Goals that share words get alike numbers. The whole counts as a word, so that order matters too."""
    hashes = np.array([zlib.crc32(word.encode()) for word in (*description.split(), description)])
    signs = 2 * (hashes[:, None] >> np.arange(_BITS) & 1) - 1
    return (signs.sum(axis=0) / math.sqrt(4 * len(hashes))).astype(np.float32)


@dataclass(frozen=True)
class _Accounts:
    briefing: Briefing
    own: Belief
    tick: int

    def fitting(self, goal: int, state: State, belief: Belief) -> Array:
        suppositions, wanted = self.briefing.world.solver.suppositions, self.briefing.goals[goal]
        told = (suppositions(self._belief(account, state), wanted) for account in range(ACCOUNTS))
        return np.array([[guesses == suppositions(belief, wanted) for guesses in told]])

    def situation(self, goal: int, chosen: Array, rng: np.random.Generator) -> tuple[State, Belief]:
        solver = self.briefing.world.solver
        state = solver.imagine(self.own, rng)
        belief = self._belief(chosen[0], state)
        return solver.implant(state, self.briefing.person, belief), belief

    def _belief(self, account: int, state: State) -> Belief:
        """Besides what they see, they know nothing, or everything, or what the observer does."""
        world = self.briefing.world
        view = world.view(state, self.briefing.person, self.tick)
        if account == IGNORANT:
            return world.solver.believe(None, view)
        told = world.solver.believe(None, world.view(state, None, self.tick)) if account == INFORMED else None
        return world.solver.glimpse(self.own if told is None else told, view)
