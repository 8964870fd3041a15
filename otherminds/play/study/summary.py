"""Figures by condition. Each participant gives one number to each, so intervals are over participants."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean, stdev

from otherminds.play.study.design import PRACTICE, Design
from otherminds.play.study.tables import Row

COLUMNS = ["simulated", "measure", "condition", "minus", "participants", "mean", "low", "high"]


def summary(design: Design, tables: Mapping[str, list[Row]]) -> list[Row]:
    """Of those who finished, without practice. A row with `minus` is a difference within participants."""
    values: dict[str, dict[str | None, dict[str, list[float]]]] = defaultdict(dict)
    for measure, row, value in _measures(tables):
        if row["finished"] and row["condition"] != PRACTICE and value is not None:
            values[measure].setdefault(row["condition"], {}).setdefault(row["participant"], []).append(value)
    simulated, rows = any(row["simulated"] for row in tables["participants"]), []
    for measure, by_condition in values.items():
        names = [name for name in (*(one.name for one in design.conditions), None) if name in by_condition]
        means = {name: {who: fmean(own) for who, own in by_condition[name].items()} for name in names}
        about: Row = {"simulated": simulated, "measure": measure, "minus": None}
        rows += [about | {"condition": name} | _figure(list(means[name].values())) for name in names]
        first = means[names[0]]
        for name in names[1:]:
            if gaps := [mean - first[who] for who, mean in means[name].items() if who in first]:
                rows.append(about | {"condition": name, "minus": names[0]} | _figure(gaps))
    return rows


def _measures(tables: Mapping[str, list[Row]]) -> Iterator[tuple[str, Row, float | None]]:
    for measure in ("steps", "success", "reaction_time"):
        yield from ((measure, row, row[measure]) for row in tables["games"])
    for row in tables["answers"]:
        yield f"{row['ask']}_correct", row, row["correct"]
        yield f"{row['ask']}_model_correct", row, row["model_correct"]
    yield from ((f"rating_{row['scale']}", row, row["rating"]) for row in tables["ratings"])


def _figure(values: Sequence[float]) -> Row:
    """Student's 95% interval. With a lab's few participants, a bootstrap's would be too narrow."""
    from scipy.special import stdtrit

    count, mean = len(values), fmean(values)
    if count < 2:
        return {"participants": count, "mean": mean, "low": None, "high": None}
    half = float(stdtrit(count - 1, 0.975)) * stdev(values) / count**0.5
    return {"participants": count, "mean": mean, "low": mean - half, "high": mean + half}
