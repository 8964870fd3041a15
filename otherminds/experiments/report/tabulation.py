"""The report's tables, from its rows."""

import math
from collections.abc import Callable, Sequence
from itertools import groupby

from otherminds.experiments.metrics import LEAST_ORACLE_SPEED_UP, LEAST_SUCCESS_ALONE, Figure
from otherminds.experiments.report.labels import Labels
from otherminds.experiments.report.summary import ORACLE, Row
from otherminds.experiments.report.table import Entry, Group, Table, entry, number

WEAK = (
    f"† This share doesn’t count: the oracle’s speed-up is under {LEAST_ORACLE_SPEED_UP:.0%}, "
    f"or the person alone succeeds in under {LEAST_SUCCESS_ALONE:.0%}."
)
_RAISED = (
    "‡ Some episodes raised or hung. They count as failures at the step limit, and have no other scores."
)
_INTERVALS = "Brackets hold 95% intervals."
_LITERAL = {
    "Goal": ("goal_accuracy", ".1%"),
    "Goal loss": ("goal_log_loss", ".2f"),
    "Belief": ("belief_accuracy", ".1%"),
    "Belief loss": ("belief_log_loss", ".2f"),
    "Next action": ("action_accuracy", ".1%"),
    "Action loss": ("action_log_loss", ".2f"),
}
_DIFFERENCES = {
    "Steps": ("steps", "+.1f"),
    "Speed-up": ("speed_up", "+.0%"),
    "Goal": ("goal_accuracy", "+.1%"),
    "Belief": ("belief_accuracy", "+.1%"),
    "Next action": ("action_accuracy", "+.1%"),
    "Action loss": ("action_log_loss", "+.2f"),
}
_USAGE = {
    "Calls": "calls",
    "Cached": "cached",
    "Tokens in": "prompt_tokens",
    "Tokens out": "reply_tokens",
    "Unusable": "unusable",
    "Fallbacks": "fallbacks",
}


def help_table(rows: Sequence[Row], labels: Labels) -> Table:
    """Here and below, the rows are those of one setting."""

    def entries(row: Row) -> list[Entry]:
        figures, is_oracle = row.figures, row.cell.assistant == ORACLE
        share = entry(figures["share"], ".2f", "†" * (row.facts["share_counts"] is False))
        return [
            Entry(labels.assistant(row.cell), mark="‡" * bool(row.facts["errors"])),
            entry(figures["success"], ".1%"),
            entry(figures["steps"], ".1f"),
            entry(figures["speed_up"], ".0%"),
            *((Entry(), Entry()) if is_oracle else (share, Entry(oracle_speed_up(row)))),
            entry(figures["harm"], ".1%"),
            entry(figures["messages"], ".1f") if speaks else Entry("0"),
        ]

    speaks = any(row.figures["messages"].value > 0 for row in rows)
    columns = ["Assistant", "Success", "Steps", "Speed-up", "Share", "Oracle", "Harm", "Messages"]
    caption = (
        "Speed-up is the mean of steps alone / steps helped − 1, on paired seeds. Share is the mean steps "
        "saved, over the mean that the oracle saves, and Oracle is the oracle’s speed-up on those seeds. "
        "Harm is the episodes that are more than 10% longer than alone. A failure counts at the step limit."
    )
    return _table("Help", columns, rows, entries, labels, caption, _with_pairs)


def oracle_speed_up(row: Row) -> str:
    """Never rounded up to the least that counts."""
    value = row.figures["oracle_speed_up"].value
    near = LEAST_ORACLE_SPEED_UP - 0.005 <= value < LEAST_ORACLE_SPEED_UP - 1e-9
    return f"{math.floor(1000 * value) / 1000:.1%}" if near else number(value, ".0%")


def literal_table(rows: Sequence[Row], labels: Labels) -> Table:
    def entries(row: Row) -> list[Entry]:
        name = Entry(labels.module(row.cell), mark="‡" * bool(row.facts["errors"]))
        return [name, *(entry(row.figures[key], form) for key, form in _LITERAL.values())]

    caption = (
        "Accuracy, and log loss in nats, on the ticks on which the person chooses. Episodes weigh the same."
    )
    return _table("Inference", ["Module", *_LITERAL], rows, entries, labels, caption)


def difference_table(rows: Sequence[Row], labels: Labels) -> Table:
    def entries(row: Row) -> list[Entry]:
        name = Entry(f"{labels.module(row.cell)} − {labels.name(row.facts['versus'])}")
        figures = ((row.figures[key], form) for key, form in _DIFFERENCES.values())
        return [name, *(entry(x, form)._replace(strong=x.low > 0 or x.high < 0) for x, form in figures)]

    caption = (
        "One module less another, on paired episodes. Percentages differ in points. Bold marks an interval "
        "that leaves out zero, with no correction for the number of comparisons."
    )
    return _table(
        "Differences",
        ["Modules", *_DIFFERENCES],
        rows,
        entries,
        labels,
        caption,
        lambda row: f"{row.facts['paired']:,}",
    )


def cost_table(rows: Sequence[Row], labels: Labels) -> Table:
    groups = [
        Group(setting, [[Entry(labels.assistant(r.cell)), *map(_time, r.figures.values())] for r in some])
        for setting, some in groupby(rows, lambda row: labels.setting(row.cell))
    ]
    caption = (
        "An update is the module’s work on one tick, and a decision is the assistant’s, update included. "
        "Each is the median of episodes’ means, over all people. Brackets hold the quartiles."
    )
    return Table("Time for a tick", ["Assistant", "Update, ms", "Decision, ms"], groups, caption).trimmed()


def usage_table(rows: Sequence[Row], labels: Labels) -> Table:
    def entries(row: Row) -> list[Entry]:
        return [Entry(labels.module(row.cell)), *(Entry(f"{row.facts[key]:,}") for key in _USAGE.values())]

    groups = [
        Group(setting, list(map(entries, some)))
        for setting, some in groupby(rows, lambda row: labels.setting(row.cell))
    ]
    caption = (
        "Totals over all people and episodes. Cached calls are among the calls. An unusable reply is one "
        "such as a program that fails, and in a fallback something else stood in for what was asked."
    )
    return Table("What language models were asked", ["Module", *_USAGE], groups, caption).trimmed()


def _table(
    subject: str,
    columns: list[str],
    rows: Sequence[Row],
    entries: Callable[[Row], list[Entry]],
    labels: Labels,
    caption: str,
    size: Callable[[Row], str] = lambda row: f"{row.facts['episodes']:,}",
) -> Table:
    """A group for each person. Where rows rest on different numbers of episodes, a column gives them."""
    sizes = {size(row) for row in rows}
    even = len(sizes) == 1

    def line(row: Row) -> list[Entry]:
        name, *rest = entries(row)
        return [name, Entry("" if even else size(row)), *rest]

    groups = [
        Group(person, list(map(line, some)))
        for person, some in groupby(rows, lambda x: labels.person(x.cell))
    ]
    whose = "Recorded episodes" if rows[0].cell.file else "Simulated people"
    count = f", {min(sizes)} to a row" if rows[0].cell.file else f", {min(sizes)} episodes to a row"
    return Table(
        f"{subject} in {labels.setting(rows[0].cell)}",
        [columns[0], "Episodes", *columns[1:]],
        groups,
        f"{whose}{count * even}. {caption} {_INTERVALS}",
        [WEAK, _RAISED],
    ).trimmed()


def _with_pairs(row: Row) -> str:
    episodes, paired = row.facts["episodes"], row.facts["paired"]
    return f"{episodes:,}" if paired in (None, episodes) else f"{episodes:,} ({paired:,} paired)"


def _time(figure: Figure) -> Entry:
    """To three significant digits."""
    size = math.floor(math.log10(figure.value)) if figure.value > 0 else 0
    return entry(figure, f".{min(max(2 - size, 0), 3)}f")
