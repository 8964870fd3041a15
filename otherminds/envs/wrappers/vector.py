"""What the wrappers of a batch share."""

from typing import Any

from gymnasium.vector import VectorWrapper

from otherminds.envs.vector import VectorEnvironment
from otherminds.envs.wrappers.stack import descent
from otherminds.sim.jit import Array


class BatchWrapper(VectorWrapper):
    def __init__(self, env: Any) -> None:
        super().__init__(env)
        *_, ours = descent(env)
        self.senses, self.action_names = ours.senses, ours.action_names
        self._base: VectorEnvironment = env.unwrapped
        self.scenario, self.threads = self._base.scenario, self._base.threads
        self.autoreset_mode = self._base.autoreset_mode
        self.state_space, self.single_state_space = self._base.state_space, self._base.single_state_space

    @property
    def compiled(self) -> bool:
        """Whether kernels do everything: the episodes, and the work of every wrapper of ours."""
        return self._base.compiled and all(follower.compiled for follower in self._base._followers)

    def state(self) -> Array:
        return self._base.state()

    def labels(self) -> dict[str, Array]:
        return self._base.labels()
