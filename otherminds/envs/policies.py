"""From a policy that was trained in an environment to an agent."""

from typing import Any

import gymnasium
from gymnasium import vector

from otherminds.agents.learned.agent import PolicyAgent
from otherminds.agents.learned.predictor import Predictor
from otherminds.envs import rendering
from otherminds.envs.wrappers.stack import is_steered, senses_of
from otherminds.errors import InputError
from otherminds.sim.agent import Agent

_CHANGERS = (
    gymnasium.ObservationWrapper,
    gymnasium.ActionWrapper,
    vector.VectorObservationWrapper,
    vector.VectorActionWrapper,
)


def as_agent(policy: Any, env: Any) -> Agent:
    """An assistant or a person who gives the policy the observations, masks and actions of `env`.

    `policy(observation, mask)` returns an action, or a probability for each. If it has a method `reset()`,
    that is called before each episode. A model of Stable-Baselines3's can be given as it is.
    """
    if hasattr(policy, "predict"):
        policy = Predictor(policy)
    elif not callable(policy):
        raise InputError(
            f"A {type(policy).__name__} is no policy. Give a function of an observation and a mask."
        )
    senses = senses_of(env)
    if senses.form == "cameras" or is_steered(env):
        raise InputError(
            "An agent has no cameras and no low-level actions. Run this policy in its environment instead."
        )
    _refuse_changes(env)
    return PolicyAgent(policy, senses, rendering.picture if senses.form == "pixels" else None)


def _refuse_changes(env: Any) -> None:
    """Another library's wrapper works only on an environment, so what it changes can't be done again."""
    while (inner := vars(env).get("env")) is not None:
        if "senses" not in vars(env) and (isinstance(env, _CHANGERS) or _spaces(env) != _spaces(inner)):
            raise InputError(
                f"{type(env).__name__} changes observations or actions, which an agent can't do for it. "
                "Make that change inside the policy, and give the environment without that wrapper."
            )
        env = inner


def _spaces(env: Any) -> list[Any]:
    """PettingZoo's are functions of the agent."""
    return [
        space("assistant") if callable(space) else space
        for space in (env.observation_space, env.action_space)
    ]
