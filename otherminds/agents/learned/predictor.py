"""A model with Stable-Baselines3's `predict`, as a policy."""

import inspect
from typing import Any

import numpy as np

from otherminds.sim.jit import Array


class Predictor:
    """Gives the model's probabilities where it can: an agent that never varies gets into stand-offs.

    Else it takes the likeliest action, since the model's own draws wouldn't follow from the episode's seed.
    """

    def __init__(self, model: Any) -> None:
        self._model, self._masked = model, "action_masks" in inspect.signature(model.predict).parameters
        self._policy = getattr(model, "policy", model)
        self._draws = hasattr(self._policy, "get_distribution") and not hasattr(self._policy, "lstm_actor")
        self.reset()

    def reset(self) -> None:
        self._state: Any = None

    def __call__(self, observation: Any, mask: Array) -> Any:
        if self._draws:
            self._policy.set_training_mode(False)
            seen, _ = self._policy.obs_to_tensor(observation)
            return (
                self._policy.get_distribution(seen).distribution.logits.detach().cpu().double().exp().numpy()
            )
        action, self._state = self._model.predict(
            observation,
            state=self._state,
            episode_start=np.array([self._state is None]),
            deterministic=True,
            **({"action_masks": mask.astype(bool)} if self._masked else {}),
        )
        return action
