"""The Gymnasium environment."""

from typing import Any

import gymnasium

from otherminds.agents.learned.layout import Observation
from otherminds.agents.lineup import Lineup
from otherminds.envs import rendering, seeds
from otherminds.envs.game import Game, make_observer
from otherminds.envs.rigging import rigged
from otherminds.sim.jit import Array
from otherminds.sim.view import ASSISTANT


class GymEnvironment(gymnasium.Env[Observation, Any]):
    """You are the assistant. `person` defaults to the scenario's own, and `options` go to the scenario."""

    metadata = rendering.metadata()

    def __init__(
        self,
        scenario: Any,
        *,
        person: Any = None,
        observation: str = "flat",
        actions: str = "tools",
        resolution: int | None = None,
        shaped: bool = False,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.render_mode = rendering.checked_mode(render_mode)
        self.scenario = rigged(scenario, options, (ASSISTANT,), observation, actions, resolution)
        observer = make_observer(self.scenario, observation, (ASSISTANT,))
        self._game = Game(Lineup(self.scenario, person, driven=(ASSISTANT,)), observer, shaped)
        self.senses = observer.senses
        self.observation_space, self.action_space = observer.observation_space(), observer.action_space()
        self.state_space, self.action_names = observer.state_space(), observer.action_names

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=None if seed is None else seeds.checked(seed))
        self._game.reset(seed)
        return self._game.observe(ASSISTANT), {"action_mask": self._game.mask(ASSISTANT)}

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game = self._game
        reward, terminated, truncated = game.step({ASSISTANT: game.checked(ASSISTANT, action)})
        return game.observe(ASSISTANT), reward, terminated, truncated, {"action_mask": game.mask(ASSISTANT)}

    def action_masks(self) -> Array:
        """The present mask as booleans, under the name by which sb3-contrib asks for it."""
        return self._game.mask(ASSISTANT).astype(bool)

    def state(self) -> Array:
        """Everything but the goal."""
        return self._game.state()

    def labels(self) -> dict[str, Any]:
        """For training targets: the index of the true `goal`, the person's `belief`, and the `seed`."""
        return self._game.labels()

    def render(self) -> Any:
        return self._game.render(self.render_mode)
