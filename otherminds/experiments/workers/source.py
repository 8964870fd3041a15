"""Seeing to it that the source which a manifest names is the source that runs."""

import hashlib
import inspect
import sys
from functools import cache
from pathlib import Path

_DECIDING = (
    *(f"{folder}/**/*.py" for folder in ("sim", "scenarios", "tom", "agents", "lm", "experiments/batch")),
    *("experiments/watching.py", "experiments/rote/measures.py"),
)
"""What plays an episode, and what scores it."""
_packed: dict[Path, bytes] = {}
"""The user's own Python files, as this process's experiments found them."""


@cache
def source_digest() -> str:
    """A version number says too little of a clone that is being worked on."""
    package, digest = Path(__file__).parents[2], hashlib.sha256()
    for path in sorted(path for pattern in _DECIDING for path in package.glob(pattern)):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]


def forget_if_edited(path: Path, source: bytes) -> None:
    """Have an edited file imported afresh, as a worker would. A notebook would else go on with the old code.

    The user's other files are forgotten with it, since they may hold what they imported from it.
    """
    if _packed.setdefault(path.resolve(), source) == source:
        return
    _packed[path.resolve()] = source
    names = {known.name for known in _packed}
    for name, module in list(sys.modules.items()):
        file = inspect.getattr_static(module, "__file__", None)  # Asking a lazy module would load it.
        if name == "__main__" or not isinstance(file, str) or Path(file).name not in names:
            continue
        if Path(file).resolve() in _packed:
            del sys.modules[name]
