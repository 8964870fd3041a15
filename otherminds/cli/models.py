"""What the commands that take `--lm` have in common."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from otherminds.agents.learned.checkpoint import lacks_lm
from otherminds.errors import InputError
from otherminds.lm.usage import Usage, spent
from otherminds.tom.making import takes_lm


def check_takers(lm: str | None, toms: Iterable[str], assistant: str | None = None) -> None:
    if lm is not None and not any(map(takes_lm, toms)) and not lacks_lm(assistant):
        raise InputError(
            "No ToM module here takes a language model. Leave out --lm, or give --tom as llm, "
            "bayes,policy=lm or programs,proposer=lm."
        )


class Counts:
    """What language models are asked in this process, from now on."""

    def __init__(self) -> None:
        self._start = self._lap = spent()

    @property
    def total(self) -> Usage:
        return spent() - self._start

    def lap(self) -> dict[str, dict[str, int]]:
        """The keys to add to a line of JSON, for the work since the last lap."""
        before, self._lap = self._lap, spent()
        return (self._lap - before).as_keys()


@contextmanager
def counting(lm: str | None) -> Iterator[Counts]:
    """Reports the counts at the end, even of work that fails."""
    counts = Counts()
    try:
        yield counts
    except BaseException:
        report(counts.total, None)
        raise
    report(counts.total, lm)


def report(usage: Usage, lm: str | None) -> None:
    if usage:
        print(f"Language model: {usage}.", file=sys.stderr)
    elif lm is not None:
        print("The language model was never asked: nothing in this run called for it.", file=sys.stderr)
