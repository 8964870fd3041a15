"""Machine code on disk, outside the install: a file for each kernel, named for its key.

Nothing that goes wrong here stops a run. A kernel that can't be read or kept is just compiled again.
"""

import logging
import os
import pickle
import tempfile
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from numba.core import serialize
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from platformdirs import user_cache_path

from otherminds.files import caches
from otherminds.sim.jit.keys import key, outline, toolchain

_first_outline = cache(outline)
"""A kernel keeps the values that its globals had when it was first used."""


class Store(NullCache):  # type: ignore[misc]
    """One kernel's, which numba asks before it compiles and tells afterwards."""

    saving = True
    """For all kernels, until one can't be kept."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel

    def load_overload(self, arguments: Any, context: Any) -> Any:
        context.refresh()
        path = self._path(key(self._kernel, arguments, _first_outline))
        try:
            reduced = pickle.loads(zlib.decompress(path.read_bytes()))  # zlib's checksum catches damage.
        except (OSError, zlib.error):
            return None
        with suppress(OSError):  # A folder that is read-only still serves.
            os.utime(path)
        return CompileResult._rebuild(context, *reduced)

    def save_overload(self, arguments: Any, compiled: Any) -> None:
        # If a constant has been patched since its first use, kernels may now hold either value.
        Store.saving &= (name := key(self._kernel, arguments)) == key(self._kernel, arguments, _first_outline)
        if not Store.saving or compiled.library.has_dynamic_globals:
            return
        try:
            caches.prune(_folder(), "*.kernel")
            caches.write(self._path(name), zlib.compress(serialize.dumps(compiled._reduce()), 1))
        except OSError as error:
            Store.saving = False
            logging.getLogger("otherminds").warning(
                f"Can't keep kernels in {_folder()} ({error.strerror}), so they compile again at every "
                "start. Set NUMBA_CACHE_DIR to a writable folder that has room."
            )

    def _path(self, name: str) -> Path:
        return _folder() / f"{toolchain()}-{name}.kernel"


def cache_folder() -> Path | None:
    """Where kernels are kept, unless nothing can be written there."""
    try:
        _folder().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=_folder()).close()
    except OSError:
        return None
    return _folder()


def compiled_before() -> bool:
    with suppress(OSError):
        return any(_folder().glob(f"{toolchain()}-*.kernel"))
    return False


@cache
def _folder() -> Path:
    return Path(os.environ.get("NUMBA_CACHE_DIR") or user_cache_path("otherminds")).absolute() / "kernels"
