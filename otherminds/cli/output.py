"""Results go to standard output. Progress and complaints go to standard error."""

import json
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, redirect_stdout
from datetime import timedelta
from typing import Any, TypeVar

_Item = TypeVar("_Item")
_SOONEST_LINE, _LATEST_LINE = 10.0, 300.0
"""Seconds between lines of progress in a log."""


class Printer:
    """Prints each result either as a JSON line or in words."""

    def __init__(self, as_json: bool) -> None:
        self._as_json, self._out = as_json, sys.stdout

    def result(self, row: Mapping[str, Any], words: str | None = None) -> None:
        if (text := json.dumps(row, allow_nan=False) if self._as_json else words) is not None:
            self._write(text)

    def remark(self, words: str = "") -> None:
        """Words that JSON leaves out."""
        if not self._as_json:
            self._write(words)

    def _write(self, text: str) -> None:
        # A progress bar stands in for sys.stdout while it shows, so as to keep printed lines above it.
        print(text, file=self._out if self._as_json else sys.stdout, flush=True)


@contextmanager
def printer(as_json: bool = False) -> Iterator[Printer]:
    """With `--json`, whatever a plug-in prints goes to standard error."""
    made = Printer(as_json)
    with redirect_stdout(sys.stderr) if as_json else nullcontext():
        yield made


def complain(message: str) -> None:
    print(f"Error: {message}", file=sys.stderr)


def progress(items: Iterable[_Item], description: str, total: int | None = None) -> Iterator[_Item]:
    """Show a bar, where there is a terminal to show it on, and no JSON for it to run into."""
    json_on_screen = sys.stdout is sys.stderr and sys.__stdout__ is not None and sys.__stdout__.isatty()
    if json_on_screen or not sys.stderr.isatty():
        yield from items
        return
    from rich.console import Console
    from rich.progress import Progress

    warn_of_compiling()
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield from bar.track(items, total, description=description)


def warn_of_compiling() -> None:
    from otherminds.sim.jit import compiled_before

    if sys.stderr.isatty() and not compiled_before():
        print("Compiling kernels, which takes about half a minute the first time.", file=sys.stderr)


@contextmanager
def meter(description: str) -> Iterator[Callable[[int, int], None]]:
    """For work that may take hours. Call it with how much is done, of how much, and it shows the time left.

    With no terminal, as in a batch job's log, it prints a line now and then.
    """
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    warn_of_compiling()
    bar = Progress(
        description,
        BarColumn(),
        "{task.description}",
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
        redirect_stdout=sys.stdout.isatty(),
        disable=not sys.stderr.isatty(),
    )
    task, logged = bar.add_task("", total=None), time.monotonic()
    opened, marks = logged, list[tuple[float, int]]()

    def show(done: int, total: int) -> None:
        nonlocal logged
        now, words = time.monotonic(), f"{done:,} of {total:,}"
        if not marks or now - marks[-1][0] >= 1:
            marks.append((now, done))
        began, before = marks[len(marks) // 2]  # The later half of the run leaves out its slow start.
        if done > before and now - began >= 1:
            left = timedelta(seconds=round((total - done) * (now - began) / (done - before)))
            words += f", about {left} left"
        bar.update(task, description=words, completed=done, total=total)
        if bar.disable and now - logged >= min(max(_SOONEST_LINE, (now - opened) / 10), _LATEST_LINE):
            print(f"{description}: {words}", file=sys.stderr, flush=True)
            logged = now

    with nullcontext() if bar.disable else bar:
        yield show


def table(rows: Sequence[Sequence[str]]) -> str:
    """The first column is set left, and the rest right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])] for first, *rest in rows)
    return "\n".join("   ".join(cells).rstrip() for cells in lines)
