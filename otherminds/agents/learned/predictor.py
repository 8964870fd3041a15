"""A model with Stable-Baselines3's `predict`, as a policy."""

import inspect
from typing import Any

import numpy as np

from otherminds.sim.jit import Array


class Predictor:
    """Takes the likeliest action, since the model's own draws wouldn't follow from the episode's seed."""

    def __init__(self, model: Any) -> None:
        self._model, self._masked = model, "action_masks" in inspect.signature(model.predict).parameters
        self.reset()

    def reset(self) -> None:
        self._state: Any = None

    def __call__(self, observation: Any, mask: Array) -> Any:
        action, self._state = self._model.predict(
            observation,
            state=self._state,
            episode_start=np.array([self._state is None]),
            deterministic=True,
            **({"action_masks": mask.astype(bool)} if self._masked else {}),
        )
        return action
