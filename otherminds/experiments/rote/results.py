"""Accuracies over cases, with intervals, and the paper's own."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from otherminds.experiments.metrics import Figure, mean_of
from otherminds.experiments.rote.cases import Case
from otherminds.experiments.rote.measures import MEASURES, WHOLE

PAPER_METHODS = ("Cloning", "AutoToM", "Naive LLM", "ROTE", "People")
PAPER = {
    "human players, single-step": (0.23, 0.17, 0.18, 0.43, 0.48),
    "human players, multi-step": (0.23, 0.16, 0.18, 0.33, 0.41),
    "transfer": (0.23, 0.17, 0.29, 0.44, None),
    "household, next tool": (0.06, 0.05, 0.33, 0.54, None),
}
CAVEAT = (
    "The paper's figures are approximate, and come from its own players and agents, and from PARTNR.\n"
    "Simulated people are far easier to predict, so the two tables can't be compared directly."
)


class Row(NamedTuple):
    group: str
    """"lively" or "idle", or "all" for a measure over whole episodes."""
    script: str | None
    """None for all of them together."""
    measure: str
    episodes: int
    accuracy: dict[str, Figure]
    """For each module."""


def rows(
    cases: Sequence[Case], scores: Sequence[Mapping[str, Mapping[str, float]]], by_script: bool
) -> Iterator[Row]:
    """`scores` has, for each case, each module's accuracy on each measure that applies."""
    scripts = [None, *(dict.fromkeys(case.name for case in cases) if by_script else ())]
    for group in ("lively", "idle", "all"):
        for script in scripts:
            for measure in MEASURES:
                counted = [
                    {tom: accuracies[measure] for tom, accuracies in score.items() if measure in accuracies}
                    for case, score in zip(cases, scores, strict=True)
                    if script in (None, case.name) and group == _group(case, measure)
                ]
                if counted := list(filter(None, counted)):
                    figures = {tom: mean_of([each[tom] for each in counted]) for tom in counted[0]}
                    yield Row(group, script, measure, len(counted), figures)


def _group(case: Case, measure: str) -> str:
    return "all" if measure in WHOLE else "idle" if case.idle else "lively"
