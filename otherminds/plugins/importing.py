"""Importing a user's module or file."""

import hashlib
import importlib
import importlib.util
import sys
import traceback
from pathlib import Path
from types import ModuleType

from otherminds.errors import InputError


def import_source(where: str) -> ModuleType:
    """`package.module` or `file.py`. Whatever goes wrong in it is reported with its line."""
    try:
        return (
            _import_file(Path(where).expanduser())
            if where.endswith(".py")
            else importlib.import_module(where)
        )
    except InputError:
        raise
    except (Exception, SystemExit) as error:  # A script may end by exiting.
        problem = InputError(f"Can't load {where}. Mend this first: {type(error).__name__}: {error}")
        frames = [
            f for f in traceback.extract_tb(error.__traceback__) if Path(f.filename).name == Path(where).name
        ]
        raise (problem.at(where, frames[-1].lineno) if frames else problem) from error


def _import_file(path: Path) -> ModuleType:
    if not path.is_file():
        raise InputError(f"There is no file {path}. Give its path from the current folder.")
    name = f"{path.stem}_{hashlib.sha256(bytes(path.resolve())).hexdigest()[:8]}".replace(".", "_")
    if name not in sys.modules:
        spec = importlib.util.spec_from_file_location(name, path.resolve())
        assert spec is not None and spec.loader is not None
        if (folder := str(path.resolve().parent)) not in sys.path:
            sys.path.append(folder)  # As for a script, but last, so that it shadows nothing.
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
