"""For work that means nothing unless all of it is done, such as a paper's benchmark."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from otherminds.errors import InputError, TransientError
from otherminds.experiments.workers.cargo import Cargo, Site
from otherminds.experiments.workers.job import Bench, Failure
from otherminds.experiments.workers.pool import Pool
from otherminds.experiments.workers.schedule import Pile

Work = Callable[[Site, Any, Any], Any]
"""Takes a kind and an item. It is pickled to each worker once."""


class _Whole(NamedTuple):
    work: Work

    def run(self, bench: Bench, kind: Any, item: Any) -> Any:
        return (kind, item), bench.attempt(lambda: self.work(bench.site, kind, item))

    def lost(self, kind: Any, item: Any, failure: Failure) -> Any:
        return (kind, item), failure


def gather(
    pool: Pool, work: Work, piles: Sequence[Pile], cargo: Cargo, progress: Callable[[int, int], None]
) -> dict[tuple[Hashable, Hashable], Any]:
    """The result for each kind and item. The first failure ends it."""
    results: dict[tuple[Hashable, Hashable], Any] = {}
    total = sum(pile.size for pile in piles)
    progress(0, total)
    with closing(pool.run(_Whole(work), piles, cargo)) as chunks:
        for chunk in chunks:
            for key, result in chunk:
                if isinstance(result, Failure):
                    raise _error(key[0], result)
                results[key] = result
            progress(len(results), total)
    return results


def _error(kind: Hashable, failure: Failure) -> Exception:
    if failure.bad_input or failure.transient:
        return (InputError if failure.bad_input else TransientError)(failure.error.partition(": ")[2])
    return RuntimeError(f"{kind} failed, with {failure.error}\n\n{failure.traceback}")
