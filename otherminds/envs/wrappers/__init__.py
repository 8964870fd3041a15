"""Wrappers for every form of environment."""

from typing import Any

import gymnasium
from gymnasium.vector import VectorEnv
from pettingzoo import AECEnv

from otherminds.envs.wrappers.credit import Credited
from otherminds.envs.wrappers.layers import Errands, Layer, Tom
from otherminds.envs.wrappers.single import AECWrapper, GymWrapper, ParallelWrapper
from otherminds.envs.wrappers.stack import is_steered, senses_of
from otherminds.envs.wrappers.vector_errands import VectorErrands
from otherminds.envs.wrappers.vector_tom import VectorTom
from otherminds.errors import InputError
from otherminds.lm import Lm
from otherminds.tom.making import make_mind, takes_lm


def with_tom(env: Any, tom: Any = "bayes", *, lm: Lm = None) -> Any:
    """Add a ToM module's estimate to the assistant's observation: the person's goal, and their next action.

    The module sees what the assistant does, and no more. The person's observation gains zeros.
    `lm` is a language model, as `--lm` names one, for a module that takes it.
    """
    if senses_of(env).tom is not None:
        raise InputError("This environment has a ToM module already. To blend several, use 'mixture'.")
    if lm is not None:
        if not takes_lm(tom):
            raise InputError("This ToM module takes no language model, or is made already. Leave out lm.")
        tom = make_mind(tom, lm)
    return VectorTom(env, tom) if isinstance(env, VectorEnv) else _wrapped(env, Tom, tom=tom)


def with_errands(env: Any) -> Any:
    """Make errands the actions, for every agent that you drive. A step is still one tick.

    `action_names` lists them. Action 0 carries on with the errand in hand, as does any that is masked.
    """
    if senses_of(env).errands:
        raise InputError("This environment has errands as its actions already. Wrap it once.")
    if is_steered(env):
        raise InputError("Errands are made of the world's own actions. Leave out actions='low-level'.")
    return VectorErrands(env) if isinstance(env, VectorEnv) else _wrapped(env, Errands)


def with_credit(envs: Any, *, own: float = 1.0, team: float = 0.0) -> Any:
    """Reward each agent of a `vector_env` by `own` × its own progress, and `team` × the shared reward.

    Where you drive both agents and `own` isn't 0, rewards gain an axis of two. They reveal the goal.
    """
    senses_of(envs)
    if not isinstance(envs, VectorEnv):
        raise InputError("Credit is worked out for a whole batch. Give what vector_env returned.")
    return Credited(envs, team, own)


def _wrapped(env: Any, layer: type[Layer], **options: Any) -> Any:
    if isinstance(env, gymnasium.Env):
        return GymWrapper(env, layer, options)
    return (AECWrapper if isinstance(env, AECEnv) else ParallelWrapper)(env, layer, options)
