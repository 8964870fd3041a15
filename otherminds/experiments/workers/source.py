"""Telling whether two copies of otherminds would give the same results."""

import hashlib
from functools import cache
from pathlib import Path

_DECIDING = ("sim", "scenarios", "tom", "agents")


@cache
def source_digest() -> str:
    """A version number says too little of a clone that is being worked on."""
    package, digest = Path(__file__).parents[2], hashlib.sha256()
    for path in sorted(path for part in _DECIDING for path in (package / part).rglob("*.py")):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]
