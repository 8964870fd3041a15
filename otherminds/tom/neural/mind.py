"""`neural`: a network that has learned, from many people, to read the next one."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from otherminds.errors import InputError, require
from otherminds.sim.agent import Briefing
from otherminds.sim.cues.lookout import Accounts
from otherminds.sim.cues.worlds import lookout_of
from otherminds.sim.jit import Array
from otherminds.sim.solver import Belief
from otherminds.sim.view import Goal, State, View
from otherminds.tom.denials import allowed, standing
from otherminds.tom.mind import Estimate
from otherminds.tom.neural.description import Layout
from otherminds.tom.neural.memory import Character, Memory, counted, likings, recall
from otherminds.tom.person_model import STEADY, GoalHypotheses

if TYPE_CHECKING:
    from otherminds.tom.neural.network import Reading
    from otherminds.tom.neural.trained import Judgement


class Neural:
    """A trained network reads goal, belief and next action, as ToMnet does. It needs a checkpoint."""

    heeds_denials = True

    def __init__(self, checkpoint: str | None = None) -> None:
        require("learn", "'neural'", "torch", "safetensors")
        if not checkpoint:
            raise InputError(
                "'neural' needs a trained network. Train one with `otherminds train "
                "examples/training/neural.yaml --out DIR`, then name it: 'neural,checkpoint=DIR'."
            )
        from otherminds.tom.neural.trained import Trained

        self._folder, self._trained = checkpoint, Trained(checkpoint)

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        trained, self._names = self._trained, [str(goal) for goal in briefing.goals]
        size = trained.description.network.character
        self._memory, self._character = recall(briefing.memory, trained.fingerprint, size)
        liked = likings(self._memory.goals, self._names)
        self._known = trained.acquaintance(self._character, liked, briefing.prior)
        self._briefing, self._lookout = briefing, lookout_of(briefing.world, briefing)
        self._reading: Reading | None = None
        self._denied: tuple[Goal, ...] = ()

    def observe(self, view: View) -> None:
        self._cues, self._tick = self._lookout.read(view), view.tick
        if self._reading is None:
            try:
                self._trained.description.layout.admit(Layout.of(self._lookout, self._cues))
            except InputError as error:
                raise error.at(self._folder) from None
        self._reading = self._trained.read(self._cues, self._known, self._reading)
        if view.denied:
            self._denied = standing(self._denied + view.denied, self._briefing)

    def estimate(self) -> Estimate:
        goals, actions, accounts = self._judge()
        beliefs = _Beliefs(self._cues.accounts, accounts)
        hypotheses = GoalHypotheses(self._briefing, self._tick, beliefs.situation, beliefs.likeliest)
        return Estimate(goals=goals, next_action=goals @ actions, hypotheses=hypotheses, weights=goals)

    def memory(self) -> dict[str, Any]:
        if self._reading is None:
            return self._memory.model_dump()
        past, embedding = self._character, self._trained.embedding(self._reading)
        mean = (np.multiply(past.embedding, past.episodes) + embedding) / (past.episodes + 1)
        character = Character(episodes=past.episodes + 1, embedding=mean.round(4).tolist())
        return Memory(
            goals=counted(self._memory.goals, self._names, self._judge().goals.tolist()),
            character=self._memory.character | {self._trained.fingerprint: character},
        ).model_dump()

    def _judge(self) -> "Judgement":
        assert self._reading is not None
        judgement = self._trained.judge(self._cues, self._reading)
        goals = judgement.goals * allowed(self._denied, self._briefing.goals)
        return judgement._replace(goals=goals / goals.sum())


@dataclass(frozen=True, eq=False)
class _Beliefs:
    """The belief head, as hypotheses use it."""

    accounts: Accounts
    chances: Array
    """Goals × matters × accounts."""

    def situation(self, goal: int, rng: np.random.Generator) -> tuple[State, Belief, float]:
        below = self.chances[goal, :, :-1].cumsum(axis=1)
        drawn = (below < rng.random((len(below), 1))).sum(axis=1)
        return *self.accounts.situation(goal, drawn, rng), STEADY

    def likeliest(self, goal: int) -> Belief:
        return self.accounts.situation(goal, self.chances[goal].argmax(axis=1), np.random.default_rng(0))[1]
