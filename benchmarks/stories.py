"""What model discovery saves, what the ablations lose, and how long an answer takes. Prints Markdown tables.

python benchmarks/stories.py FILE [FILE ...]

Each file holds questions with their answers. Times are set beside a step of Minigrid in the same run.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from time import perf_counter

import workloads

from otherminds.experiments.answering import answer
from otherminds.scenarios.stories.questions import Question, read_questions

SWITCHES = ({}, {"discovery": False}, {"beliefs": False}, {"planning": False})
MOST_STEPS, LONGER, TIMED = 400, 10, 25
"""The target for a question, and how many times a story is told over, for how many of the questions."""


def accuracy_row(questions: Sequence[Question]) -> list[str]:
    cells, evaluations = [], []
    for switches in SWITCHES:
        found = [answer(q.story, q.question, q.choices, **switches) for q in questions]
        right = sum(ours.answer == q.answer for ours, q in zip(found, questions, strict=True))
        cells.append(f"{100 * right / len(questions):.1f}")
        evaluations.append(sum(ours.evaluations for ours in found) / len(questions))
    chosen, full = evaluations[:2]
    return [str(len(questions)), *cells, f"{chosen:.1f} of {full:.1f} ({chosen / full:.0%})"]


def seconds_each(questions: Sequence[Question], tellings: int = 1) -> float:
    start = perf_counter()
    for q in questions:
        answer("\n".join([q.story] * tellings), q.question, q.choices)
    return (perf_counter() - start) / len(questions)


def speed_row(questions: Sequence[Question], minigrid: workloads.Burst) -> list[str]:
    steps = [minigrid() for _ in range(3)]
    seconds, few = seconds_each(questions), questions[:: max(len(questions) // TIMED, 1)]
    ratio = seconds / median([*steps, *(minigrid() for _ in range(3))])
    growth = seconds_each(few, LONGER) / seconds_each(few)
    return [f"{1000 * seconds:.1f} ms", f"{ratio:.0f}", f"{growth:.1f}×"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    sets = {path.stem: [q for _, q in read_questions(path)] for path in parser.parse_args().files}
    print(
        "| File | Questions | Discovery, % | Full model | No belief tracking | No inverse planning | "
        "Factor evaluations, of the full model's |\n|" + "---|" * 7
    )
    for name, questions in sets.items():
        print("|", " | ".join([name, *accuracy_row(questions)]), "|", flush=True)
    print(
        f"\n| File | A question | Minigrid steps (≤ {MOST_STEPS}) | {LONGER} times as long |\n|" + "---|" * 4
    )
    minigrid = workloads.minigrid()
    for name, questions in sets.items():
        print("|", " | ".join([name, *speed_row(questions, minigrid)]), "|", flush=True)


if __name__ == "__main__":
    main()
