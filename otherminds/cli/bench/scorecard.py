"""The tables and the JSON of a benchmark of questions."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from otherminds.cli.output import Printer, table
from otherminds.experiments.metrics import mean_of, rate_of
from otherminds.experiments.qa import results
from otherminds.experiments.qa.benchmarks import BENCHMARKS, CAVEAT
from otherminds.experiments.qa.items import Item
from otherminds.experiments.qa.running import Outcome
from otherminds.lm.usage import Usage

_ANSWERS = {"format": "otherminds.answer", "version": 1}
_MEASURES = {
    "null": ("Null answers", ",d"),
    "unread": ("With a sentence unread", ",d"),
    "brier": ("Brier score", ".3f"),
    "calibration_error": ("Calibration error", ".3f"),
    "milliseconds": ("Milliseconds a question", ",.1f"),
    "evaluations": ("Factor evaluations", ",.1f"),
    "calls": ("Model calls", ",.1f"),
    "prompt_tokens": ("Tokens in", ",.0f"),
    "reply_tokens": ("Tokens out", ",.0f"),
}


class Scorecard:
    def __init__(
        self, name: str, forms: Mapping[str | None, Sequence[Item]], outcomes: Mapping[str, Sequence[Outcome]]
    ) -> None:
        """`forms` has the questions under each perturbation. A method's outcomes take those in turn."""
        self._name, self._forms, size = name, forms, len(forms[None])
        self._outcomes = {
            form: {method: own[i * size : (i + 1) * size] for method, own in outcomes.items()}
            for i, form in enumerate(forms)
        }
        self._marks = {
            form: {method: results.marks(items, own) for method, own in self._outcomes[form].items()}
            for form, items in forms.items()
        }

    def show(self, out: Printer, found: int) -> None:
        benchmark, size = BENCHMARKS[self._name], len(self._forms[None])
        out.remark(f"{benchmark.title}: {f'{size:,} of ' * (size < found)}{found:,} questions\n")
        self._show_accuracy(out)
        self._show_quality(out)
        if len(self._forms) > 1:
            self._show_changes(out)
        lines = [["Published", "Accuracy, %"]]
        for method, percent, approximate in benchmark.published:
            row = {"benchmark": self._name, "method": method, "published": True}
            out.result(row | {"accuracy": round(percent / 100, 3), "approximate": approximate})
            lines.append([method, f"{'~' * approximate}{percent:.1f}"])
        if benchmark.published:
            out.remark("\n".join([f"\n{table(lines)}\n", CAVEAT, *benchmark.notes]))

    def answers(self) -> Iterator[dict[str, Any]]:
        for form, items in self._forms.items():
            for method, outcomes in self._outcomes[form].items():
                for item, (got, _, _) in zip(items, outcomes, strict=True):
                    asked = item.question.model_dump(include={"story", "question", "choices"})
                    truth = {"groups": item.groups, "truth": item.answer, "right": got.answer == item.answer}
                    given = {"answer": got.answer, "p": got.p, "reason": got.reason, "unread": got.unread}
                    yield _ANSWERS | {"method": method, "perturbation": form} | asked | truth | given

    def _row(self, method: str, form: str | None, group: results.Group, marks: Any) -> dict[str, Any]:
        accuracy, low, high = rate_of(marks[group.members])
        keys = {"benchmark": self._name, "method": method, "perturbation": form, "by": group.by}
        figures = {"questions": len(group.members), "accuracy": accuracy, "low": low, "high": high}
        return keys | {"group": group.name} | figures

    def _measures(self, method: str, form: str | None) -> dict[str, Any]:
        own = self._outcomes[form][method]
        usage = sum((outcome.usage for outcome in own), Usage()).as_keys()
        return results.quality(self._forms[form], own)._asdict() | results.cost(own)._asdict() | usage

    def _show_accuracy(self, out: Printer) -> None:
        methods, shortcuts = self._marks[None], results.shortcut_marks(self._forms[None])
        for name in ("last-mentioned", "last-placed"):
            if np.array_equal(shortcuts[name], shortcuts["chance"]):  # No story names a choice.
                del shortcuts[name]
        lines = [["Accuracy, %", "Questions", *methods, *shortcuts]]
        for group in results.groups(self._forms[None]):
            label = group.name if group.by in (None, "type") else f"{group.by}: {group.name}"
            lines.append([label, f"{len(group.members):,}"])
            for method, marks in (methods | shortcuts).items():
                row, asked = self._row(method, None, group, marks), method in methods
                out.result(row | (self._measures(method, None) if asked and not group.by else {}))
                lines[-1].append(_with_interval(row) if asked else f"{100 * row['accuracy']:.1f}")
        out.remark(f"{table(lines)}\n\nIntervals are 95%. A null answer counts as wrong.\n")

    def _show_quality(self, out: Printer) -> None:
        measures = {method: self._measures(method, None) for method in self._marks[None]}
        lines = [["Calibration and cost", *measures]]
        for key, (label, style) in _MEASURES.items():
            values = [each[key] for each in measures.values()]
            if any(values) or key in ("null", "brier", "calibration_error"):
                lines.append([label, *("" if value is None else format(value, style) for value in values)])
        out.remark(table(lines))
        for method, outcomes in self._outcomes[None].items():
            for reason, times in Counter(got.reason for got, _, _ in outcomes if got.reason).most_common(1):
                out.remark(f"\n{method}'s commonest reason for null ({times:,}): {reason}")

    def _show_changes(self, out: Printer) -> None:
        lines = [["Perturbed", "Accuracy, %", "Change, in points", "Flipped"]]
        for form in filter(None, self._forms):
            everything, *parts = results.groups(self._forms[form])
            for method, marks in self._marks[form].items():
                changes = marks - self._marks[None][method]
                (change, low, high), flipped = mean_of(changes), int(np.count_nonzero(changes))
                row = self._row(method, form, everything, marks) | self._measures(method, form)
                out.result(
                    row | {"change": change, "change_low": low, "change_high": high, "flipped": flipped}
                )
                for group in parts:
                    out.result(self._row(method, form, group, marks))
                moved = f"{100 * change:+.1f}" + f" ({100 * low:+.1f} to {100 * high:+.1f})" * (low < high)
                lines.append([f"{form}: {method}", _with_interval(row), moved, f"{flipped:,}"])
        out.remark(f"\n{table(lines)}")


def _with_interval(row: Mapping[str, Any]) -> str:
    return "{:.1f} ({:.1f}–{:.1f})".format(*(100 * row[key] for key in ("accuracy", "low", "high")))
