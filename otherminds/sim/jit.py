"""How kernels are compiled, and where the machine code is kept."""

import hashlib
import os
import tempfile
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray
from platformdirs import user_cache_path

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
    folder = cache_folder()
    users_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
    try:
        compiler = numba.njit(cache=folder is not None, nogil=True, error_model="numpy", _nrt=False)
        return cast(_Function, compiler(function))
    finally:
        numba.config.CACHE_DIR = users_folder


def inlined(function: _Function) -> _Function:
    """Paste a function into the kernels that call it. Only such a function can return a slice."""
    return cast(_Function, numba.njit(inline="always")(function))


@cache
def cache_folder() -> Path | None:
    """A folder outside the install, named for all the source that kernels may depend on.

    numba notices a change to a kernel's own file, but not to the kernels and constants that it uses.
    """
    package = Path(__file__).parents[1]
    habitat = package / "sim" / "household" / "habitat"  # No kernel depends on it.
    sources = {
        path: path.read_bytes() for path in sorted(package.rglob("*.py")) if habitat not in path.parents
    }
    used = (text for path, text in sources.items() if b"@kernel" in text or package / "sim" in path.parents)
    digest = hashlib.sha256(b"".join(used))
    root = Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("otherminds"))
    folder = root / f"kernels-{digest.hexdigest()[:16]}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        warnings.warn(
            f"Can't write to {root}, so kernels compile again at every start. "
            "Set NUMBA_CACHE_DIR to a writable folder to keep them.",
            stacklevel=1,
        )
        return None
    return folder


def compiled_before() -> bool:
    folder = cache_folder()
    return folder is not None and any(folder.rglob("*.nbc"))


@kernel
def copy_into(source: Array, target: Array) -> None:
    """Assigning to a slice could allocate, in case the two overlap."""
    for i in range(len(source)):
        target[i] = source[i]
