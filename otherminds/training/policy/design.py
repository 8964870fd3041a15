"""The keys of a file that trains a policy."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from otherminds.agents.learned.description import Architecture
from otherminds.experiments.batch.design import Text
from otherminds.files.models import Fault, Items, Model
from otherminds.training.kinds import Names, TrainingFile

MAX_STAGES = 100
Fraction = Annotated[float, Field(ge=0, le=1)]
Weight = Annotated[float, Field(ge=0, le=1000)]


def _in_full(steps: Any) -> Any:
    """Steps are often written as 1e6."""
    return float(steps) if re.fullmatch(r"\d{1,9}(\.\d+)?[eE]\+?\d\d?", str(steps)) else steps


class Settings(Model):
    """Of PPO itself."""

    envs: Annotated[int, Field(ge=1, le=65_536)] = 256
    horizon: Annotated[int, Field(ge=1, le=4096)] = 16
    """The steps of each environment in a rollout. A memory's gradients flow back through as many."""
    epochs: Annotated[int, Field(ge=1, le=100)] = 2
    minibatches: Annotated[int, Field(ge=1, le=65_536)] = 4
    learning_rate: Annotated[float, Field(gt=0, le=1)] = 1e-3
    anneal: bool = True
    """Whether the learning rate falls in a line to 0."""
    gamma: Fraction = 0.95
    gae_lambda: Fraction = 0.8
    clip: Annotated[float, Field(gt=0, le=10)] = 0.2
    entropy: Weight = 0.02
    last_entropy: Weight | None = None
    """If given, the entropy bonus moves in a line to this."""
    value: Weight = 0.5
    max_gradient: Annotated[float, Field(gt=0)] = 0.5

    @model_validator(mode="after")
    def _divides(self) -> Self:
        if self.minibatches > self.envs:
            problem = f"A minibatch is whole environments, so have at most {self.envs} 'minibatches'."
            raise Fault(problem, "minibatches")
        return self


class Rewards(Model):
    team: Weight = 10.0
    """Times the environment's own reward."""
    shaped: bool = True
    own: Weight = 0.0
    """Times the agent's credit for its own progress."""


class Auxiliary(Model):
    """The weights of the losses that predict the person."""

    goal: Weight = 0.0
    belief: Weight = 0.0
    action: Weight = 0.0

    @property
    def weights(self) -> dict[str, float]:
        return {name: weight for name, weight in self if weight}


class Stage(Model):
    """It takes from the top level what it leaves out, and ends once all that it asks for is reached."""

    scenario: Text | None = None
    people: Names | None = None
    success: Fraction = 0.9
    """The least share of episodes that succeed."""
    length: Annotated[float, Field(gt=0)] | None = None
    """The most steps that they take on average."""


class Design(TrainingFile):
    scenario: Text
    people: Names | None = None
    self_play: bool = False
    tom: Text | None = None
    lm: Text | None = None
    errands: bool = False
    steps: Annotated[int, Field(ge=1, le=10**12), BeforeValidator(_in_full)] = 1_000_000
    save_every: Annotated[int, Field(ge=1, le=10**9)] | None = None
    """In updates. Episodes start afresh after each save, which is what makes resuming exact."""
    curriculum: Annotated[Items[Stage], Field(max_length=MAX_STAGES)] = Field(default_factory=list)
    """The stages that come before the top level's own."""
    rewards: Rewards = Field(default_factory=Rewards)
    auxiliary: Auxiliary = Field(default_factory=Auxiliary)
    network: Architecture = Field(default_factory=Architecture)
    ppo: Settings = Field(default_factory=Settings)

    @model_validator(mode="after")
    def _is_coherent(self) -> Self:
        if self.self_play and (self.people or any(stage.people for stage in self.curriculum)):
            raise Fault("In self-play the policy is the person too. Leave out 'people'.", "self_play")
        if self.self_play and self.auxiliary.weights:
            raise Fault(
                "The auxiliary loss predicts a simulated person. Leave it out of self-play.", "auxiliary"
            )
        if not (self.rewards.team or self.rewards.own):
            raise Fault("Every reward would be 0. Give 'team' or 'own' a weight.", "rewards")
        return self
