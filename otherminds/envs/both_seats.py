"""What the two PettingZoo environments share."""

from typing import Any

from gymnasium import spaces

from otherminds.agents.learned.layout import Observation
from otherminds.agents.lineup import Lineup
from otherminds.envs import rendering
from otherminds.envs.game import NAMES, Game, make_observer
from otherminds.envs.rigging import rigged
from otherminds.errors import unknown
from otherminds.sim.jit import Array
from otherminds.sim.view import ASSISTANT, PERSON


class BothSeats:
    """You drive the person and the assistant. Any others of the cast are simulated."""

    def __init__(
        self,
        scenario: Any,
        render_mode: str | None = None,
        *,
        observation: str = "flat",
        actions: str = "tools",
        resolution: int | None = None,
        shaped: bool = False,
        **options: Any,
    ) -> None:
        self.render_mode = rendering.checked_mode(render_mode)
        driven = PERSON, ASSISTANT
        self.scenario = rigged(scenario, options, driven, observation, actions, resolution)
        observer = make_observer(self.scenario, observation, driven)
        self._game = Game(Lineup(self.scenario, driven=driven), observer, shaped)
        self.senses = observer.senses
        self.metadata = rendering.metadata(name="otherminds_v0", is_parallelizable=True)
        self.possible_agents = list(NAMES)
        self.agents: list[str] = []
        self.observation_spaces = {name: observer.observation_space() for name in NAMES}
        self.action_spaces = {name: observer.action_space() for name in NAMES}
        self.state_space, self.action_names = observer.state_space(), observer.action_names

    def observation_space(self, agent: str) -> spaces.Space[Observation]:
        return self.observation_spaces[NAMES[number_of(agent)]]

    def action_space(self, agent: str) -> spaces.Space[int]:
        return self.action_spaces[NAMES[number_of(agent)]]

    def state(self) -> Array:
        """Everything but the goal."""
        return self._game.state()

    def labels(self) -> dict[str, Any]:
        """For training targets: the index of the true `goal`, and the episode's `seed`."""
        return self._game.labels()

    def render(self) -> Array | str | None:
        return self._game.render(self.render_mode)

    def close(self) -> None:
        """Nothing is held open: Habitat's process is shared, and ends with this one."""

    def _infos(self) -> dict[str, dict[str, Any]]:
        return {
            "person": {"action_mask": self._game.mask(PERSON)},
            "assistant": {"action_mask": self._game.mask(ASSISTANT)},
        }


def number_of(agent: str) -> int:
    if agent not in NAMES:
        raise unknown("agent", agent, NAMES)
    return NAMES.index(agent)
