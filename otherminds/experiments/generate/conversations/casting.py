"""Who talks to whom, about what, and which kind of thought they voice."""

from pathlib import Path
from random import Random
from typing import Annotated, Any, NamedTuple

from pydantic import Field, model_validator

from otherminds.files.models import Items, Model, refuse_newer
from otherminds.files.text import FilePath
from otherminds.files.yaml_file import read_yaml

BUILT_IN, _VERSION = Path(__file__).with_name("situations.yaml"), 1
_Words = Annotated[str, Field(min_length=1, max_length=2000)]


class Role(Model):
    part: _Words
    goal: _Words


class Situation(Model):
    setting: _Words
    roles: Annotated[Items[Role], Field(min_length=2, max_length=2)]


class _File(Model):
    version: int = _VERSION
    situations: Annotated[Items[Situation], Field(min_length=1)]

    @model_validator(mode="before")
    @classmethod
    def _not_newer(cls, data: Any) -> Any:
        return refuse_newer(data, _VERSION)


class State(NamedTuple):
    """A kind of mental state, by the verb that a thought of it begins with."""

    own: str
    """After "I"."""
    other: str
    """After a name."""
    asked: str
    """A question about it, for a name."""
    asked_of_other: str
    """The same for what one name thinks of another."""


STATES = {
    "belief": State("think", "thinks", "What does {} think", "What does {} think that {} thinks"),
    "intention": State("will", "will", "What will {} do", "What does {} think that {} will do"),
    "desire": State("want", "wants", "What does {} want", "What does {} think that {} wants"),
    "emotion": State("feel", "feels", "How does {} feel", "How does {} think that {} feels"),
    "knowledge": State("know", "knows", "What does {} know", "What does {} think that {} knows"),
}
TRAITS = {
    "Openness to Experience": ("conventional", "curious"),
    "Conscientiousness": ("careless", "thorough"),
    "Extraversion": ("reserved", "outgoing"),
    "Agreeableness": ("blunt", "kind"),
    "Neuroticism": ("calm", "anxious"),
}
"""The Big Five, each with a word for one who is low in it and for one who is high."""
_NAMES = (
    "Adaeze Anton Bianca Callum Daria Esteban Freya Hamid Ines Joaquin Keiko Lars Meera Nils Odile Pavel "
    "Renata Sanjay Thandi Tomas"
)


class Speaker(NamedTuple):
    name: str
    role: Role
    high: tuple[bool, ...]
    """In each of the traits."""
    order: int
    """Of all their thoughts."""

    @property
    def manner(self) -> str:
        return ", ".join(words[high] for words, high in zip(TRAITS.values(), self.high, strict=True))

    @property
    def big_five(self) -> str:
        levels = zip(TRAITS, self.high, strict=True)
        return "; ".join(f"{trait} - {'High' if high else 'Low'}" for trait, high in levels)


class Casting(NamedTuple):
    seed: int
    setting: str
    state: str
    speakers: tuple[Speaker, ...]
    """The first speaks first, so each second-order thought follows the first-order one that it is about."""


def read_situations(path: FilePath) -> list[Situation]:
    with read_yaml(path, _File) as file:
        return file.situations


def cast(situations: list[Situation], seed: int) -> Casting:
    """Consecutive seeds take the five kinds of state in turn."""
    rng = Random(seed)
    situation = rng.choice(situations)
    parts = zip(rng.sample(_NAMES.split(), 2), rng.sample(situation.roles, 2), (1, 2), strict=True)
    speakers = tuple(
        Speaker(name, role, tuple(rng.random() < 0.5 for _ in TRAITS), order) for name, role, order in parts
    )
    return Casting(seed, situation.setting, list(STATES)[seed % len(STATES)], speakers)
