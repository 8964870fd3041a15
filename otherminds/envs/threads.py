"""Sharing a compiled batch among threads. Kernels release the GIL, so plain threads use more cores."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numba
import numpy as np

from otherminds.sim.jit import Array

LEAST_CHUNK = 128
"""Fewer environments than this are stepped in about the time that it takes to wake a thread."""


def split(count: int, threads: int | None) -> list[Array]:
    """The environments of each thread."""
    allowed = numba.config.NUMBA_NUM_THREADS if threads is None else threads
    return np.array_split(np.arange(count, dtype=np.int64), max(1, min(allowed, count // LEAST_CHUNK)))


def share(work: Callable[[Array], None], chunks: Sequence[Array]) -> None:
    """Work on all chunks at once. The calling thread takes the first."""
    others = [_pool(os.getpid(), len(chunks) - 1).submit(work, chunk) for chunk in chunks[1:]]
    try:
        work(chunks[0])
    finally:
        for other in others:
            other.result()


@cache
def _pool(process: int, workers: int) -> ThreadPoolExecutor:
    """No environment holds a pool, so they all pickle. A fork keeps no threads, so it gets its own."""
    return ThreadPoolExecutor(workers, thread_name_prefix="otherminds")
