"""The ToM module itself."""

import copy
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from otherminds import plugins
from otherminds.errors import InputError, unknown
from otherminds.lm import Lm
from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.programs.language import Program
from otherminds.sim.view import View
from otherminds.tom.mind import Estimate
from otherminds.tom.programs.compiled import Compiled
from otherminds.tom.programs.filter import Filter
from otherminds.tom.programs.memory import remember
from otherminds.tom.programs.population import Population, Proposer
from otherminds.tom.programs.trace import Trace
from otherminds.tom.programs.written.program import PythonProgram

MOST_GUESSES, BUDGET = 24, 1_200_000
_MOVED_ON = 0.7
"""The chance that a person who is out of sight is no longer where the programs have them."""
Budget = Annotated[int, Field(ge=1000, le=1_000_000_000)]
"""Steps of the machine to search for, at each choice that is seen."""


class Programs:
    """Takes the person to follow a short program, and infers which (ROTE)."""

    def __init__(
        self, budget: Budget = BUDGET, proposer: str = "trace", lm: Lm = None, **options: Any
    ) -> None:
        """Several proposers are joined with a plus sign. `lm` and any options go to those that take them."""
        self._budget, self._proposers = budget, _proposers(proposer.split("+"), lm, options)

    @property
    def trace(self) -> Trace:
        return self._filter.trace

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        trace, self._languages = Trace(briefing), dict.fromkeys(map(_language, self._proposers))
        for proposer in self._proposers:
            if hasattr(proposer, "reset"):
                proposer.reset()
        self._filter = Filter(trace, [self._population(each, trace) for each in self._languages], rng)
        self._frozen = False

    def observe(self, view: View) -> None:
        found, seen = self.trace.observe(view), self.trace.choice
        if self._frozen:
            self._filter.follow(found)
        elif found:
            self._filter.update(found, 0.0 if seen is None or len(found) > 1 else float(self._votes @ seen))
        self._posterior = self._filter.posterior()
        self._votes: Array = np.sum([each.votes(weights, self.trace) for each, weights in self._posterior], 0)

    def estimate(self) -> Estimate:
        """Programs that are alike count as one hypothesis, for which the best of them stands."""
        moment, ranked = copy.deepcopy(self.trace), []
        for outlook, weights in self._posterior:
            best, groups = outlook.groups()
            pairs = zip(np.bincount(groups, weights).tolist(), best.tolist(), strict=True)
            ranked += [(weight, outlook, index) for weight, index in pairs]
        kept = sorted(ranked, key=lambda entry: -entry[0])[:MOST_GUESSES]
        chances = self._votes if moment.busy is None else np.arange(len(moment.legal)) == moment.busy
        if not moment.in_sight:
            chances = (1 - _MOVED_ON) * chances + _MOVED_ON / len(chances)
        guesses = [outlook.guess(index, moment) for _, outlook, index in kept]
        return Estimate(next_action=chances, hypotheses=guesses, weights=np.array([each[0] for each in kept]))

    def freeze(self) -> None:
        """Until the next reset, follow the person with the programs and weights as they are."""
        self._frozen = True

    def memory(self) -> dict[str, Any]:
        found = [outlook.routines(weights, self.trace) for outlook, weights in self._posterior]
        return remember(found, self.trace.briefing, self._languages)

    def _population(self, language: type, trace: Trace) -> Population:
        proposers = [proposer for proposer in self._proposers if _language(proposer) is language]
        if language is Program:
            return Compiled(trace, proposers, self._budget)
        from otherminds.tom.programs.written.population import Written

        return Written(trace, proposers)


def _proposers(names: list[str], lm: Lm, options: dict[str, Any]) -> list[Proposer]:
    takes = [plugins.signature(plugins.factory(plugins.PROPOSER, name)).parameters for name in names]
    for key in options:
        if not any(key in parameters for parameters in takes):
            raise unknown("option", key, ["budget", "proposer", *(name for some in takes for name in some)])
    given = options | {"lm": lm}
    return [
        plugins.make(plugins.PROPOSER, name, **{key: given[key] for key in given if key in parameters})
        for name, parameters in zip(names, takes, strict=True)
    ]


def _language(proposer: Proposer) -> type:
    language = getattr(proposer, "gives", Program)
    if language not in (Program, PythonProgram):
        raise InputError(f"The `gives` of {type(proposer).__name__} won't do. Use Program or PythonProgram.")
    return language
