"""How kernels are compiled. `keys` says what one's machine code depends on, and `store` keeps it on disk."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

from otherminds.sim.jit.store import Store, cache_folder, compiled_before

__all__ = [
    "Array",
    "boolean",
    "cache_folder",
    "compiled_before",
    "copy_into",
    "inlined",
    "int64",
    "kernel",
    "portable",
]

# numba compiles a kernel afresh for each constant passed to it. Casting the constant prevents that.
if TYPE_CHECKING:
    int64, boolean = int, bool
else:
    int64, boolean = np.int64, np.bool_

Array: TypeAlias = NDArray[Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function) -> _Function:
    """Compile a function on first use. A kernel can't allocate: its caller passes every array in.

    That rule lets numba drop reference counting, which would cost more than the small kernels
    themselves, and would make threads fight over the counters of the arrays that they share.
    """
    compiled = numba.njit(nogil=True, error_model="numpy", _nrt=False)(function)
    compiled._cache = Store(compiled)  # Where `cache=True` would put numba's own.
    return cast(_Function, compiled)


def inlined(function: _Function) -> _Function:
    """Paste a function into the kernels that call it. Only such a function can return a slice."""
    return cast(_Function, numba.njit(inline="always")(function))


def portable(function: _Function) -> _Function:
    """Leave a function as plain Python, but let kernels call it too."""
    return cast(_Function, register_jitable(function))


@kernel
def copy_into(source: Array, target: Array) -> None:
    """Assigning to a slice could allocate, in case the two overlap."""
    for i in range(len(source)):
        target[i] = source[i]
