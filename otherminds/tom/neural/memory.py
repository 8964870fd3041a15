"""What `neural` carries to the next episode with the same person: usual goals, and their character."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from otherminds.errors import InputError
from otherminds.files.models import Model
from otherminds.sim.jit import Array
from otherminds.tom.memories import DAMAGED, read_memory

VERSION = 1
_NEGLIGIBLE = 0.01


class Character(Model):
    episodes: Annotated[int, Field(ge=0, le=10**9)]
    embedding: list[Annotated[float, Field(ge=-1, le=1)]]
    """The mean over those episodes."""


class Memory(Model):
    version: int = VERSION
    goals: dict[str, Annotated[float, Field(ge=0, le=1e30)]] = Field(default_factory=dict)
    """In about how many episodes they pursued each."""
    character: dict[str, Character] = Field(default_factory=dict)
    """By the network's fingerprint, since an embedding means nothing to any other."""


def recall(memory: Mapping[str, Any] | None, network: str, size: int) -> tuple[Memory, Character]:
    recalled = read_memory(Memory, memory, VERSION)
    character = recalled.character.get(network) or Character(episodes=0, embedding=[0.0] * size)
    if len(character.embedding) != size:
        raise InputError(DAMAGED)
    return recalled, character


def likings(counts: Mapping[str, float], goals: Iterable[str]) -> Array:
    return np.array([counts.get(goal, 0.0) for goal in goals], np.float32) / (sum(counts.values()) + 1)


def counted(counts: Mapping[str, float], goals: Iterable[str], chances: Iterable[float]) -> dict[str, float]:
    """The counts, with one more episode."""
    pairs = zip(goals, chances, strict=False)
    return {**counts} | {goal: counts.get(goal, 0.0) + p for goal, p in pairs if p > _NEGLIGIBLE}
