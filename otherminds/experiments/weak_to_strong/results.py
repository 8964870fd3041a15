"""Accuracies and log-likelihoods, with intervals over episodes, and the paper's own figures."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from otherminds.experiments.metrics import Figure, mean_of, rate_of
from otherminds.experiments.weak_to_strong.methods import Marks
from otherminds.experiments.weak_to_strong.questions import KINDS

METHODS = {
    "chance": "Chance",
    "direct": "Asking the large model",
    "small": "Planning with the small model",
    "tuned": "Planning with the tuned model",
    "large": "Planning with the large model",
    "steered": "Planning with the steered model",
    "exact": "The exact planner",
}
GAINS = {"tuned": "small", "steered": "large"}
"""Each method that has learnt, with what it is without the learning."""

PAPER = {"Steering a 405B model": "~81.3%", "BIP-ALM": "76.7%", "People": "93.0%"}
CAVEAT = (
    "The paper's figures are for MMToM-QA, from video and text, with far larger models, and ~ marks one\n"
    "that is approximate. These questions are about our own simulated people, so they can't be compared."
)


class Row(NamedTuple):
    method: str
    measure: str
    """"goal", "belief" or "both" for an accuracy, or else "log-likelihood"."""
    length: int | None
    """None for all lengths together."""
    figure: Figure
    versus: str | None = None
    """The method whose figure has been subtracted, episode by episode."""


def rows(marks: Sequence[Mapping[str, Marks]], lengths: Sequence[int]) -> Iterator[Row]:
    """Questions about one episode aren't independent, so an episode is one sample in every interval."""
    correct = {m: np.array([each[m].correct for each in marks]) for m in METHODS if m in marks[0]}
    fit = {m: np.array([each[m].log_likelihood for each in marks]) for m in correct if m != "direct"}
    for method, credit in correct.items():
        for k, kind in enumerate(KINDS):
            for i, length in enumerate(lengths):
                yield Row(method, kind, length, (mean_of if method == "chance" else rate_of)(credit[:, k, i]))
        yield Row(method, "both", None, mean_of(credit.mean(axis=(1, 2))))
        if method in fit:
            yield Row(method, "log-likelihood", None, mean_of(fit[method]))
    for method, other in GAINS.items():
        if method in correct:
            gains = (correct[method] - correct[other]).mean(axis=(1, 2))
            yield Row(method, "both", None, mean_of(gains), other)
            yield Row(method, "log-likelihood", None, mean_of(fit[method] - fit[other]), other)
