"""The seeds of an environment's episodes. Each follows from the last, alike in a batch and alone."""

import secrets
from typing import Any

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.batch import next_seed
from otherminds.sim.streams import MAX_SEED, TRAINING_SEEDS


def checked(seed: Any) -> int:
    if not isinstance(seed, int | np.integer) or not 0 <= int(seed) <= MAX_SEED:
        raise InputError(f"The seed is {seed!r}. Use a whole number from 0 to 2**62.")
    return int(seed)


def after(seed: int) -> int:
    return next_seed(seed, np.empty(4, np.uint64))


def unforeseen() -> int:
    """For an environment that is never given a seed."""
    return TRAINING_SEEDS + secrets.randbelow(MAX_SEED - TRAINING_SEEDS)
