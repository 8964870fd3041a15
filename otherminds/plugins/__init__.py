"""The one way to name a scenario, a person, an assistant, a ToM module or a world.

A name is built in, an entry point, `package.module:Object` or `file.py:Object`. Options follow it:
`noisy,epsilon=0.2`. A checkpoint's folder names a person, an assistant or a ToM module too.
"""

import os
from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

from otherminds.errors import InputError, unknown
from otherminds.plugins.importing import import_source
from otherminds.plugins.kinds import ASSISTANT, MIND, PERSON, PROPOSER, SCENARIO, WORLD, Kind, names
from otherminds.plugins.options import checked_options, join, signature, split

__all__ = [
    "ASSISTANT",
    "MIND",
    "PERSON",
    "PROPOSER",
    "SCENARIO",
    "WORLD",
    "Kind",
    "checked_options",
    "factory",
    "find",
    "is_folder",
    "join",
    "located",
    "make",
    "names",
    "signature",
    "split",
]

_POLICY = "otherminds.agents.learned.checkpoint:Learned"
_LOADERS = {PERSON.noun: _POLICY, ASSISTANT.noun: _POLICY, MIND.noun: "otherminds.tom.neural:Neural"}
"""What makes something of a folder, which it takes as `checkpoint`."""


def make(kind: Kind, spec: Any, **options: Any) -> Any:
    """An instance, from a name with options, from a class or function that makes one, or as it was given."""
    if not isinstance(spec, str | type) and all(hasattr(spec, method) for method in kind.methods):
        if options:
            raise InputError(f"The {kind.noun} is already made, so it can't take {', '.join(options)}.")
        return spec
    maker = factory(kind, spec, **options)
    try:
        signature(maker).bind()
    except TypeError as error:
        raise InputError(
            f"The {kind.noun} {spec!r} is {error}. Add it after the name: ',key=value'."
        ) from None
    made = maker()
    if lacking := [method for method in kind.methods if not hasattr(made, method)]:
        near = get_close_matches(lacking[0], set(dir(made)) - set(kind.methods), n=1, cutoff=0.8)
        hint = f" Did you mean {lacking[0]!r} by {near[0]!r}?" if near else ""
        raise InputError(f"{spec!r} is no {kind.noun}. Give it the methods: {', '.join(lacking)}.{hint}")
    return made


def factory(kind: Kind, spec: Any, **options: Any) -> Callable[..., Any]:
    """The class or function that a spec names, with its options checked and bound."""
    target = spec
    if isinstance(spec, str):
        name, typed = split(spec)
        target, options = find(kind, name), typed | options
    if not callable(target):
        raise InputError(f"{spec!r} is no {kind.noun}. Name a class, or a function that makes one.")
    return partial(target, **checked_options(target, options)) if options else target


def find(kind: Kind, name: str) -> Any:
    """The object that a name points to."""
    if is_folder(name, kind=kind):
        return partial(find(kind, _LOADERS[kind.noun]), checkpoint=_expanded(name))
    where, _, attribute = (_pointer(kind, name) or name).rpartition(":")
    if not (where and attribute.isidentifier()):  # A path on Windows has a colon too.
        raise _not_found(kind, name)
    module = import_source(where)
    if not hasattr(module, attribute):
        raise unknown(f"object in {where}:", attribute, (key for key in vars(module) if key[0] != "_"))
    return getattr(module, attribute)


def is_folder(name: str, base: Path | None = None, kind: Kind | None = None) -> bool:
    """Whether a name stands for a checkpoint's folder. A known name never does: `./helper` would.

    Nor does one of a kind that has no checkpoints, though `construction/gather` may happen to be a folder.
    """
    if kind is not None and kind.noun not in _LOADERS:
        return False
    known = any(_pointer(trained, name) for trained in (PERSON, ASSISTANT, MIND))
    return bool(name) and not known and os.path.isdir((base or Path()) / _expanded(name))  # noqa: PTH112


def located(spec: str, folder: Path, kind: Kind | None = None) -> str:
    """A name from a file in that folder, with its paths in a form that works from anywhere."""
    name, options = split(spec)
    is_file = name.lower().endswith((".yaml", ".yml")) or name.rpartition(":")[0].endswith(".py")
    if is_file or is_folder(name, folder, kind):
        name = str(folder / _expanded(name))
    if (saved := options.get("checkpoint")) and os.path.isdir(folder / _expanded(saved)):  # noqa: PTH112
        options["checkpoint"] = folder / _expanded(saved)
    return join(name, options)


def _pointer(kind: Kind, name: str) -> str | None:
    if pointer := kind.built_in.get(name.lower()):  # Looking for entry points takes a while.
        return pointer
    known = names(kind)
    return known.get(name) or next((known[key] for key in known if key.lower() == name.lower()), None)


def _not_found(kind: Kind, name: str) -> InputError:
    if "," in name and not name.endswith(".py"):
        return InputError(f"Can't read the options in {name!r}. Write them as 'name,key=value'.")
    if (file := name.removesuffix(":")).endswith(".py"):
        return InputError(f"Say which object of {file} is the {kind.noun}: '{file}:MyClass'.")
    if kind.noun in _LOADERS and ("/" in name or "\\" in name):
        return InputError(f"There is no folder {name}. Name the --out folder of `otherminds train`.")
    return unknown(kind.noun, name, names(kind))


def _expanded(path: str) -> str:
    return os.path.expanduser(path) if "\0" not in path else path  # noqa: PTH111 (Path's raises on `~nobody`.)
