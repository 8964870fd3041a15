"""A language model in the person's place, as in the scalable Bayesian planner (arXiv 2506.01301).

An action costs minus the log-probability of its words, so at β = 1 the policy is the model's own, given
that it names one of the options.
"""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np

from otherminds.lm import LanguageModel
from otherminds.sim.agent import Briefing
from otherminds.sim.choices import Choice
from otherminds.sim.jit import Array
from otherminds.sim.narrators import narrator_of
from otherminds.sim.solver import Belief
from otherminds.tom.bayes.prompts import continuations, prompt_for

MODELS_OWN = 1.0
"""The rationality that leaves the model's odds as they are."""
_REMEMBERED = 20_000


class StandIn:
    def __init__(self, briefing: Briefing, lm: LanguageModel) -> None:
        self._briefing, self._lm = briefing, lm
        self._narrator = narrator_of(briefing.world, briefing.person)
        self._known: dict[Choice, list[float]] = {}

    def choice(self, belief: Belief, goal: int) -> Choice:
        return self._narrator(belief, self._briefing.goals[goal])

    def is_new(self, choice: Choice) -> bool:
        """Whether its costs would take a call."""
        return len(choice.options) > 1 and choice not in self._known

    def costs_toward_all(self, belief: Belief) -> Array:
        """Goals × actions."""
        return self.costs([self.choice(belief, goal) for goal in range(len(self._briefing.goals))])

    def costs(self, choices: Sequence[Choice]) -> Array:
        """Choices × actions."""
        new = list(filter(self.is_new, dict.fromkeys(choices)))
        scores = self._lm.score_all([(prompt_for(c), continuations(c)) for c in new]) if new else []
        for choice, options in zip(new, scores, strict=True):
            self._known[choice] = [-float(tokens.sum()) for tokens in options]
        costs = np.full((len(choices), len(self._briefing.world.actions)), np.inf)
        for row, choice in zip(costs, choices, strict=True):
            row[list(choice.actions)] = self._known.get(choice, 0.0)
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        return costs

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """It holds only the model's answers, which serve every copy of a mind."""
        return self
