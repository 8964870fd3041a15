"""Giving Gymnasium the scenarios' ids without importing it, which would slow every command's start."""

import sys
from collections.abc import Sequence
from copy import copy
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any


def register_with_gymnasium() -> None:
    """Now, if Gymnasium has been imported, and else as soon as it is."""
    if gymnasium := sys.modules.get("gymnasium"):
        _register(gymnasium)
    else:
        sys.meta_path.insert(0, _Finder())


class _Finder:
    """Leaves the finding to Python's other finders, and only adds a step to the end of Gymnasium's import."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != "gymnasium":
            return None
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        spec = next(filter(None, (finder.find_spec(name, path, target) for finder in later)), None)
        if spec and (original := spec.loader):

            def exec_module(module: ModuleType) -> None:
                module.__loader__ = spec.loader = original
                original.exec_module(module)
                _register(module)

            loader: Any = copy(original)  # The loader of a zip file serves other modules too.
            loader.exec_module, spec.loader = exec_module, loader
        return spec


def _register(gymnasium: ModuleType) -> None:
    """With no wrappers, which would hide `labels()`. The environment keeps its own limit and order."""
    from otherminds.plugins import SCENARIO

    for name in SCENARIO.built_in:
        if (key := f"otherminds/{name.replace('/', '-')}-v0") not in gymnasium.registry:
            gymnasium.register(
                key,
                entry_point="otherminds.envs:gym_env",
                vector_entry_point="otherminds.envs:vector_env",
                kwargs={"scenario": name},
                order_enforce=False,
                disable_env_checker=True,
            )
