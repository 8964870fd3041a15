"""Words for a state or a percept whose world gives none."""

from dataclasses import fields, is_dataclass
from typing import Any


def in_words(value: Any) -> str:
    """A line for each named field. Recordings compare it, so it is the same in every process."""
    if named := _fields(value):
        return "\n".join(f"{name}: {in_a_line(part)}" for name, part in named.items())
    return in_a_line(value)


def in_a_line(value: Any) -> str:
    """Sets are sorted, since their own order changes from one process to the next."""
    if _words_itself(value):
        return str(value)
    if named := _fields(value):
        parts = (f"{name}={in_a_line(part)}" for name, part in named.items())
        return f"{type(value).__name__}({', '.join(parts)})"
    if isinstance(value, frozenset):
        return f"{{{', '.join(sorted(map(in_a_line, value)))}}}"
    return f"({', '.join(map(in_a_line, value))})" if isinstance(value, tuple) else str(value)


def _fields(value: Any) -> dict[str, Any]:
    if _words_itself(value):
        return {}
    if is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in fields(value)}
    return value._asdict() if hasattr(value, "_asdict") else {}


def _words_itself(value: Any) -> bool:
    return any("__str__" in vars(kind) for kind in type(value).__mro__[:-1])
