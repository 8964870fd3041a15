"""Putting every question to every method, in this process or on Ray."""

import time
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from otherminds.errors import InputError
from otherminds.experiments.qa import methods
from otherminds.experiments.qa.methods import Method
from otherminds.experiments.workers.cargo import Cargo, Site
from otherminds.experiments.workers.gathering import gather
from otherminds.experiments.workers.pool import Pool, gpus_of
from otherminds.experiments.workers.schedule import Pile
from otherminds.files.models import shown
from otherminds.lm.usage import Usage, spent
from otherminds.scenarios.stories.questions import Question
from otherminds.tom.auto.answer import Answer


class Outcome(NamedTuple):
    answer: Answer
    seconds: float
    usage: Usage


class _Answering:
    """It holds the questions alone, so no answer or type ever reaches a worker."""

    def __init__(self, questions: Sequence[Question], lm: str | None, made: Mapping[str, Method]) -> None:
        self._questions, self._lm, self._methods = questions, lm, dict(made)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Answering, (self._questions, self._lm, {})

    def __call__(self, site: Site, spec: str, number: int) -> Outcome:
        if spec not in self._methods:
            self._methods[spec] = methods.make(site.spec(spec), self._lm and site.spec(self._lm))
        question = self._questions[number]
        copy = question.model_copy(update={"choices": [*question.choices]})  # A method may sort its own.
        before, began = spent(), time.perf_counter()
        given = self._methods[spec].answer(copy)
        seconds = time.perf_counter() - began
        return Outcome(_completed(given, question.choices, site.original(spec)), seconds, spent() - before)


def outcomes(
    questions: Sequence[Question],
    made: Mapping[str, Method],
    lm: str | None,
    pool: Pool,
    progress: Callable[[int, int], None],
) -> dict[str, list[Outcome]]:
    """For each of the methods that were `made`, by its name, what came of each question."""
    cargo = Cargo()
    specs = {name: cargo.add(name, Path()) for name in made}
    work = _Answering(
        questions, lm and cargo.add_model(lm, Path()), {specs[name]: made[name] for name in made}
    )
    numbers = range(len(questions))
    piles = [Pile(specs[name], numbers, len(numbers), gpus_of(made[name], name)) for name in made]
    results = gather(pool, work, piles, cargo, progress)
    return {name: [results[spec, number] for number in numbers] for name, spec in specs.items()}


def _completed(given: Answer | Sequence[float] | None, choices: Sequence[str], spec: str) -> Answer:
    if isinstance(given, Answer):
        return given
    if given is None:
        return Answer(None, None, "The method gave None.")
    try:
        weights = np.array(given, float)
    except (TypeError, ValueError):
        weights = np.zeros(0)
    if weights.shape != (len(choices),) or not (weights.min() >= 0 and 0 < weights.sum() < np.inf):
        raise InputError(
            f"{spec} answered {shown(given)}. Return a weight from 0 up for each of the {len(choices)} "
            "choices, not all of them 0, or else None."
        )
    return Answer(choices[int(weights.argmax())], tuple((weights / weights.sum()).tolist()))
