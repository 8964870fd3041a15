"""All that a kernel's machine code depends on, as one key.

numba copies into a kernel every function and constant that it uses, yet its own cache notices only changes
to the kernel's file. So this follows the names in the bytecode to whatever they stand for. It reads live
objects and no files, which makes the key the same wherever the package is installed.
"""

import hashlib
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

import llvmlite
import numba
import numpy as np
from numba.extending import is_jitted

_LIBRARIES = {"numpy", "numba", "llvmlite", *sys.stdlib_module_names}
"""What comes from these is known by its name, since `toolchain` has their versions."""


class Outline(NamedTuple):
    """One function, without the insides of those that it calls."""

    text: str
    calls: tuple[Any, ...]


@cache
def toolchain() -> str:
    """Stands for the compiler and its settings."""
    settings = numba.config.BOUNDSCHECK, repr(numba.config.OPT), numba.config.DEBUGINFO_DEFAULT
    return _digest((sys.version, np.__version__, numba.__version__, llvmlite.__version__, settings))[:8]


def outline(function: Any) -> Outline:
    """Of a kernel or a plain function, with the values that its globals have now."""
    plain, calls = getattr(function, "py_func", function), list[Any]()
    names = list(dict.fromkeys(_names(plain.__code__)))

    def spelt(value: Any, within: tuple[ModuleType, ...] = ()) -> Any:
        if is_jitted(value) or (isinstance(value, FunctionType) and not _in_library(value.__module__)):
            calls.append(value)
            return "call"
        if isinstance(value, ModuleType):
            members = {} if value in within or _in_library(value.__name__) else vars(value)
            return value.__name__, [(n, spelt(members[n], (*within, value))) for n in names if n in members]
        if isinstance(value, CodeType):
            shape = value.co_argcount, value.co_kwonlyargcount, value.co_varnames, value.co_freevars
            return value.co_code, value.co_names, shape, spelt(value.co_consts)
        if isinstance(value, tuple):
            return spelt(type(value)), [spelt(part, within) for part in value]
        if isinstance(value, np.ndarray | np.generic):
            return str(value.dtype), value.shape, value.tobytes()
        if isinstance(value, type):
            parts = (getattr(value, name, None) for name in ("_fields", "_field_defaults", "__members__"))
            return value.__module__, value.__qualname__, *parts
        if hasattr(value, "__wrapped__"):
            return spelt(value.__wrapped__)
        if isinstance(value, FunctionType):
            return value.__module__, value.__qualname__
        return value  # Where its `repr` holds an address, the kernel is merely compiled at every start.

    text = (
        (plain.__module__, plain.__qualname__, sorted(getattr(function, "targetoptions", {}).items())),
        spelt((plain.__code__, plain.__defaults__, tuple((plain.__kwdefaults__ or {}).items()))),
        spelt(tuple(cell.cell_contents for cell in plain.__closure__ or ())),
        [(name, spelt(plain.__globals__[name])) for name in names if name in plain.__globals__],
    )
    return Outline(_digest(text), tuple(calls))


def key(function: Any, arguments: Sequence[Any], outline_of: Callable[[Any], Outline] = outline) -> str:
    """For a kernel that is called with arguments of these numba types."""
    numbers, reached, parts = {function: 0}, [function], []
    for caller in reached:
        text, calls = outline_of(caller)
        for callee in calls:
            if numbers.setdefault(callee, len(reached)) == len(reached):
                reached.append(callee)
        parts.append((text, [numbers[callee] for callee in calls]))
    processor = function.targetctx.codegen().magic_tuple()
    return _digest((toolchain(), processor, parts, list(map(_typed, arguments))))


def _names(code: CodeType) -> Iterator[str]:
    """Globals and attributes alike. One name too many can only cause a needless compilation."""
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _typed(kind: Any) -> Any:
    """numba's name for a named tuple leaves out its fields, whose order is compiled in."""
    if not isinstance(kind, numba.types.BaseTuple):
        return str(kind)
    named = getattr(kind, "instance_class", tuple)
    return named.__module__, named.__qualname__, getattr(kind, "fields", ()), list(map(_typed, kind.types))


def _in_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:32]
