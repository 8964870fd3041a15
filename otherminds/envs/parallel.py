"""The PettingZoo parallel environment."""

from collections.abc import Mapping
from typing import Any

from pettingzoo import ParallelEnv

from otherminds.agents.learned.layout import Observation
from otherminds.envs.both_seats import BothSeats
from otherminds.envs.game import NAMES
from otherminds.errors import InputError
from otherminds.sim.view import ASSISTANT, PERSON

Observations = dict[str, Observation]
Infos = dict[str, dict[str, Any]]


class ParallelEnvironment(BothSeats, ParallelEnv):  # type: ignore[misc]
    """The agents "person" and "assistant" act at once and share a reward. `options` go to the scenario."""

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        self._game.reset(seed)
        self.agents = list(NAMES)
        return self._observations(), self._infos()

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[Observations, dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        game = self._game
        try:
            valid, person, assistant = len(actions) == len(NAMES), actions["person"], actions["assistant"]
        except (LookupError, TypeError):
            valid = False
        if not valid:
            game.running()  # After the end there are no agents to give actions for, and that is the fault.
            raise InputError(f"The actions are {actions!r}. Give {{'person': ..., 'assistant': ...}}.")
        reward, terminated, truncated = game.step(
            {PERSON: game.checked(PERSON, person), ASSISTANT: game.checked(ASSISTANT, assistant)}
        )
        if game.over:
            self.agents = []
        return (
            self._observations(),
            {"person": reward, "assistant": reward},
            {"person": terminated, "assistant": terminated},
            {"person": truncated, "assistant": truncated},
            self._infos(),
        )

    def _observations(self) -> Observations:
        return {"person": self._game.observe(PERSON), "assistant": self._game.observe(ASSISTANT)}
