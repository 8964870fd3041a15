"""Looking down a stack of wrappers, ours and others'."""

from collections.abc import Iterator
from typing import Any

from otherminds.agents.learned.senses import Senses
from otherminds.errors import InputError


def descent(env: Any) -> Iterator[Any]:
    """The wrappers from the outside in, as far as the first environment or wrapper that is ours."""
    while env is not None:
        yield env
        own = getattr(env, "__dict__", {})  # PettingZoo's wrappers hand on what they are asked for.
        if isinstance(own.get("senses"), Senses):
            return
        env = own.get("env")
    raise InputError(
        "That is no environment of otherminds. Give what gym_env, parallel_env, env or vector_env "
        "returned, in any wrappers of Gymnasium's or PettingZoo's."
    )


def senses_of(env: Any) -> Senses:
    return list(descent(env))[-1].senses


def is_steered(env: Any) -> bool:
    """Whether its actions are a body's low-level moves."""
    return len(env.unwrapped.action_names) != senses_of(env).moves
