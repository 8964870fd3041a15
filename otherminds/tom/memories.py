"""Reading what a module remembered of a person. Its owner may have edited it, so every part is checked."""

from collections.abc import Mapping
from typing import Any

from otherminds.errors import InputError
from otherminds.files.models import M, check

DAMAGED = "This memory is damaged. Delete it with `otherminds memory`."


def of_version(memory: Mapping[str, Any] | None, version: int) -> Mapping[str, Any]:
    """The memory, or an empty one for a stranger."""
    if not memory:
        return {}
    if (found := memory.get("version")) == version:
        return memory
    if isinstance(found, int) and found > version:
        raise InputError(f"This memory is in version {found}, not {version}. Upgrade otherminds.")
    raise InputError(DAMAGED)


def read_memory(model: type[M], memory: Mapping[str, Any] | None, version: int) -> M:
    parts = of_version(memory, version)
    try:
        return check(model, parts)
    except InputError:
        raise InputError(DAMAGED) from None
