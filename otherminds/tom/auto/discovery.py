"""The search for the smallest agent model that is sure enough. Stories and the online module share it."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

import numpy as np

from otherminds.sim.jit import Array
from otherminds.tom.auto.models import AgentModel

PARSIMONY = 0.02
"""α, in nats for each latent variable."""


class Fit(Protocol):
    """The result of inference in one model."""

    @property
    def doubt(self) -> float:
        """In nats: the entropy of the posterior over a query, or the surprise at what was then seen."""

    @property
    def settled(self) -> bool:
        """Whether that is small enough to stop at."""


F = TypeVar("F", bound=Fit)
F_co = TypeVar("F_co", bound=Fit, covariant=True)


class Space(Protocol[F_co]):
    """The models that could be brought to one problem."""

    def additions(self, model: AgentModel) -> Sequence[AgentModel]:
        """The model with one more variable or level of nesting, in each way that could matter."""

    def earlier(self, model: AgentModel) -> AgentModel | None:
        """The model with earlier timesteps, if there are any."""

    def fit(self, model: AgentModel) -> F_co: ...


class Step(NamedTuple, Generic[F]):
    model: AgentModel
    fit: F

    @property
    def utility(self) -> float:
        return -self.fit.doubt - PARSIMONY * self.model.latents


def discover(space: Space[F], model: AgentModel) -> list[Step[F]]:
    """The models adopted in turn, starting from the one given. The last is the choice."""
    path = [Step(model, space.fit(model))]
    while not (current := path[-1]).fit.settled:
        larger = (Step(model, space.fit(model)) for model in space.additions(current.model))
        best = max(larger, key=lambda step: step.utility, default=current)
        if best.utility > current.utility:
            path.append(best)
        elif (longer := space.earlier(current.model)) is not None:
            path.append(Step(longer, space.fit(longer)))
        else:
            break
    return path


def entropy(chances: Array) -> float:
    return float(-(chances @ np.log(chances + 1e-300)))
