"""The user's own files, which travel with the work, since workers may share no file system with us."""

import ast
import hashlib
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from otherminds import plugins
from otherminds.errors import InputError
from otherminds.experiments.workers.source import forget_if_edited
from otherminds.files import checkpoint
from otherminds.lm.names import is_plugin, located

MAX_BYTES = 500_000_000
_NAMES_A_FILE = (".py", ".yaml", ".yml")


class Site(NamedTuple):
    """Where the cargo is found: in its own place, or in a copy of the driver's folders."""

    moved: tuple[tuple[str, str], ...] = ()
    """Each file's path on the driver, and here."""

    def path(self, path: str) -> str:
        return dict(self.moved).get(path, path)

    def spec(self, spec: str) -> str:
        """A name that `Cargo.add` gave, as it must be spelt here."""
        name, options = plugins.split(spec)
        file, _, attribute = name.rpartition(":")
        name = f"{self.path(file)}:{attribute}" if file.endswith(".py") else self.path(name)
        return plugins.join(name, {key: self.path(value) for key, value in options.items()})

    def original(self, text: str) -> str:
        """The text with the driver's paths, so that a traceback is the same wherever it arose."""
        for there, here in self.moved:
            text = text.replace(here, there)
        return text


class Cargo:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        """By absolute path."""
        self.digests: dict[str, str] = {}
        """By the name that the user gave, which stays the same when their folder moves."""
        self._folder, self._import_roots = str(Path.cwd()), list[str]()
        self._looked_for: set[tuple[str, Path | None]] = set()
        self._checkpoints: list[str] = []

    def add(self, spec: str, base: Path, kind: plugins.Kind | None = None) -> str:
        """Pack whatever files a name and its options refer to. Returns it with absolute paths."""
        name, options = plugins.split(spec)
        where, _, attribute = name.rpartition(":")
        if folder := _checkpoint(name, base, kind):
            name = self._add_checkpoint(folder, name)
        elif where.endswith(".py"):
            name = f"{self.add_file(where, base)}:{attribute}"
        elif name.lower().endswith(_NAMES_A_FILE) or _is_file(name, base):
            name = self.add_file(name, base)
        elif where == "__main__":
            raise InputError(
                f"Workers can't import {name}. Put it in a file, and give 'mine.py:{attribute}'."
            )
        elif where:
            self._add_module(where)
        files = {key: self.add_file(value, base) for key, value in options.items() if _is_file(value, base)}
        for key, value in options.items():
            if folder := _checkpoint(value, base, certain=key == "checkpoint"):
                files[key] = self._add_checkpoint(folder, value)
        return plugins.join(name, options | files)

    def add_model(self, lm: str, base: Path) -> str:
        """The same for a language model. Only a back end of the user's own travels, and never weights."""
        name, comma, options = located(lm, base).partition(",")
        return (self.add(name, base) if is_plugin(name) else name) + comma + options

    def add_file(self, name: str, base: Path) -> str:
        path = locate(name, base)
        self._pack(path, name)
        return str(path)

    def note(self, path: Path, name: str) -> None:
        """A file that decides the results, but may be too large to travel."""
        try:
            with path.open("rb") as file:
                self.digests[name] = hashlib.file_digest(file, "sha256").hexdigest()
        except OSError as error:
            raise InputError(f"Can't read {path}: {error.strerror}. Check its permissions.") from None

    def unpack(self, spare: Path) -> Site:
        """Make the files reachable from this process, by copying them under `spare` if they aren't here."""
        with suppress(OSError):
            if all(Path(path).read_bytes() == data for path, data in self.files.items()):
                os.chdir(self._folder)
                sys.path[:0] = self._import_roots
                return Site()

        def copy_of(path: str) -> Path:
            return spare.joinpath(*Path(path).parts[1:])

        for path, data in self.files.items():
            copy_of(path).parent.mkdir(parents=True, exist_ok=True)
            copy_of(path).write_bytes(data)
        copy_of(self._folder).mkdir(parents=True, exist_ok=True)
        os.chdir(copy_of(self._folder))
        sys.path[:0] = [str(copy_of(root)) for root in self._import_roots]
        return Site(tuple((path, str(copy_of(path))) for path in (*self.files, *self._checkpoints)))

    def _add_checkpoint(self, folder: Path, name: str) -> str:
        """Only the description and the weights, and not the rest of a run's folder."""
        if str(folder) not in self._checkpoints:
            for file in (checkpoint.NAME, checkpoint.read_header(folder).weights):
                self._pack(folder / file, f"{name.rstrip('/')}/{file}")
            self._checkpoints.append(str(folder))
        return str(folder)

    def _pack(self, path: Path, name: str) -> None:
        if str(path) not in self.files:
            try:
                if path.stat().st_size + sum(map(len, self.files.values())) > MAX_BYTES:
                    raise InputError(
                        f"With {name}, the files for the workers pass the limit of {MAX_BYTES:,} bytes. "
                        "Put it on every node, and have the plug-in open it there."
                    )
                self.files[str(path)] = data = path.read_bytes()
            except OSError as error:
                raise InputError(f"Can't read {name}: {error.strerror}. Check the path.") from None
            self.digests[str(path) if name in self.digests else name] = hashlib.sha256(data).hexdigest()
            if path.suffix == ".py":
                forget_if_edited(path, data)
                for module in _imports(data):
                    self._add_module(module, path.parent)

    def _add_module(self, module: str, beside: Path | None = None) -> None:
        """Pack the source of a module's whole package, if that is the user's own and not an installed one."""
        top = module.partition(".")[0]
        if top == "otherminds" or top in sys.stdlib_module_names or (top, beside) in self._looked_for:
            return
        self._looked_for.add((top, beside))
        # A plug-in may put its own folder on the path.
        if not (found := PathFinder.find_spec(top, [*sys.path, *([str(beside)] if beside else [])])):
            return
        for place in (Path(p).absolute() for p in found.submodule_search_locations or [str(found.origin)]):
            if not _holds_installs(place.parent):
                if str(place.parent) not in self._import_roots:
                    self._import_roots.append(str(place.parent))
                for path in sorted(place.rglob("*.py")) if place.is_dir() else [place]:
                    self._pack(path, path.relative_to(place.parent).as_posix())


def locate(name: str, base: Path) -> Path:
    """A path is taken from `base`, or failing that from the current folder."""
    given = Path(os.path.expanduser(name))  # noqa: PTH111 (Path.expanduser raises on an unknown user.)
    for path in (base / given, given):
        if os.path.isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long.)
            return path.resolve()
    raise InputError(f"There is no file {name}. Give its path from {base.resolve()}.")


def _checkpoint(
    text: str, base: Path, kind: plugins.Kind | None = None, certain: bool = False
) -> Path | None:
    """The checkpoint that the text names, if any. Unless that is `certain`, a known name wins."""
    for start in (base, Path()):
        folder = start / os.path.expanduser(text)  # noqa: PTH111
        if checkpoint.is_checkpoint(folder) and (certain or plugins.is_folder(text, start, kind)):
            return folder.resolve()
    return None


def _is_file(text: str, base: Path) -> bool:
    """A bare word is never taken for a file, whatever lies in the folder."""
    with suppress(InputError):
        return "." in text and bool(locate(text, base))
    return False


def _holds_installs(folder: Path) -> bool:
    """Not only this Python's own folder: on a cluster, libraries often come from others on the path."""
    return folder.name in ("site-packages", "dist-packages") or any(folder.glob("*.dist-info"))


def _imports(source: bytes) -> Iterator[str]:
    with suppress(SyntaxError, ValueError):  # Loading the file will say what is wrong, and where.
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module
