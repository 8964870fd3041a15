"""The PettingZoo AEC environment."""

from typing import Any

from pettingzoo import AECEnv

from otherminds.agents.learned.layout import Observation
from otherminds.envs.both_seats import BothSeats, number_of
from otherminds.envs.game import NAMES
from otherminds.sim.view import ASSISTANT, PERSON


class AECEnvironment(BothSeats, AECEnv):  # type: ignore[misc]
    """The person chooses, then the assistant, who hasn't seen that choice, and then the world moves."""

    agent_selection: str
    _cumulative_rewards: dict[str, float]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._game.reset(seed)
        self.agents = list(NAMES)
        self._actions: dict[int, int] = {}
        self._begin_tick(0.0, False, False)

    def observe(self, agent: str) -> Observation:
        return self._game.observe(number_of(agent))

    def last(self, observe: bool = True) -> tuple[Observation | None, float, bool, bool, dict[str, Any]]:
        if not self.agents:
            self._game.running()
        return super().last(observe)

    def step(self, action: Any) -> None:
        if self._game.over and self.agents:
            self._was_dead_step(action)
            return
        self._game.running()
        agent = number_of(self.agent_selection)
        self._actions[agent] = self._game.checked(agent, action)
        if agent == ASSISTANT:
            self._begin_tick(*self._game.step(self._actions))
        else:
            self._cumulative_rewards[NAMES[PERSON]] = 0.0
            self.rewards = dict.fromkeys(NAMES, 0.0)
            self.agent_selection = NAMES[ASSISTANT]

    def _begin_tick(self, reward: float, terminated: bool, truncated: bool) -> None:
        self.agent_selection = NAMES[PERSON]
        self.rewards, self._cumulative_rewards = dict.fromkeys(NAMES, reward), dict.fromkeys(NAMES, reward)
        self.terminations, self.truncations = (
            dict.fromkeys(NAMES, terminated),
            dict.fromkeys(NAMES, truncated),
        )
        self.infos = self._infos()
