"""`otherminds answer`."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from otherminds.cli import options
from otherminds.cli.output import printer, progress
from otherminds.errors import InputError

if TYPE_CHECKING:
    from otherminds.tom.auto.answer import Answer


def answer(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="JSON Lines, each with a story, a question and choices.")
    ],
    lm: options.Lm = None,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the model, the hypotheses and the evidence.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Answer questions about what the people in stories think and want.

    Example: otherminds answer examples/questions.jsonl --explain
    """
    from otherminds.cli.models import counting
    from otherminds.experiments import answering
    from otherminds.files.models import fold
    from otherminds.lm import load
    from otherminds.scenarios.stories.questions import read_questions

    questions = list(read_questions(file))  # A bad line is refused before anything is answered.
    marks: list[bool] = []
    model = None if lm is None else load(lm)
    with printer(json) as out, counting(lm) as counts:
        for line, asked in progress(questions, "Answering", len(questions)):
            try:
                found = answering.answer(
                    asked.story,
                    asked.question,
                    asked.choices,
                    episode=asked.episode,
                    people=asked.people,
                    lm=model,
                )
            except InputError as error:
                raise error.at(file, line) from None
            out.result(
                asdict(found) | counts.lap(),
                "\n".join([f"line {line}: {asked.question}", *_words(found, explain)]),
            )
            marks += [] if asked.answer is None else [fold(found.answer or "") == fold(asked.answer)]
        if marks:
            out.remark(f"\n{sum(marks)} of {len(marks)} match the file's answers.")


def _words(found: "Answer", explain: bool) -> list[str]:
    lines = [f"  {found.answer} ({max(found.p):.0%})" if found.p else f"  No answer. {found.reason}"]
    if explain and found.explanation:
        lines.append(f"  model: {found.explanation.model}")
        lines += (f"  {p:4.0%}  {hypothesis}" for hypothesis, p in found.explanation.hypotheses)
        lines += (f"  evidence: {sentence}" for sentence in found.explanation.evidence)
    lines += (f"  fallback: {fallback}" for fallback in found.fallbacks)
    return lines + [f"  not read: {sentence}" for sentence in found.unread]
