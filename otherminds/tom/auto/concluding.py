"""From a question to its answer, whatever its variables and wherever its factors come from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from otherminds.sim.jit import Array
from otherminds.tom.auto.answer import Answer, Explanation
from otherminds.tom.auto.discovery import Space, Step, discover, entropy
from otherminds.tom.auto.models import AgentModel

SURE = 0.97


@dataclass(frozen=True)
class Verdict:
    """One model's posterior over the choices. A subclass holds whatever else its explanation needs."""

    choices: Array

    @property
    def doubt(self) -> float:
        return entropy(self.choices)

    @property
    def settled(self) -> bool:
        return bool(self.choices.max() >= SURE)


V = TypeVar("V", bound=Verdict)


class Problem(Space[V], Protocol[V]):
    """A question, as a space of models. New variables and factors come as a new one of these."""

    @property
    def evaluations(self) -> int:
        """Of factors, so far."""

    def smallest(self) -> AgentModel: ...

    def complete(self, window: int | None = None) -> AgentModel:
        """Every variable and every mind, by default at every timestep."""

    def explain(self, model: AgentModel, verdict: V) -> tuple[Sequence[tuple[str, float]], Sequence[str]]:
        """The hypotheses with their probabilities, and the sentences that mattered."""


def conclude(problem: Problem[V], choices: Sequence[str], discovery: bool = True) -> Answer:
    path = discover(problem, problem.smallest()) if discovery else []
    if not path or not path[-1].fit.settled:
        # If no model is sure, the least unsure may only be ignoring something. The complete one can't be.
        model = problem.complete(path[-1].model.window if path else None)
        path.append(Step(model, problem.fit(model)))
    model, verdict = path[-1]
    hypotheses, evidence = problem.explain(model, verdict)
    search = tuple((str(step.model), step.utility) for step in path)
    # A tie goes by the alphabet, so that the order of the choices never matters.
    _, best = min(zip(-verdict.choices.round(12), choices, strict=True))
    explanation = Explanation(str(model), search, tuple(hypotheses), tuple(evidence))
    return Answer(best, tuple(verdict.choices.tolist()), None, explanation, (), problem.evaluations)
