"""One file for each person, in the data folder, with a memory in it for each ToM module."""

import copy
import hashlib
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from otherminds import plugins
from otherminds.agents.memory.facts import Fact, facts_in, holder
from otherminds.errors import InputError
from otherminds.files.folders import data_folder
from otherminds.files.json_lines import read_json
from otherminds.files.locks import turn_at
from otherminds.files.models import Model, check, refuse_newer
from otherminds.files.names import Name, checked_name
from otherminds.files.output import replacing, writing
from otherminds.tom.mind import Mind

FORMAT, VERSION = "otherminds.memory", 1
Memories = dict[str, dict[str, Any]]


def _finite(modules: Memories) -> Memories:
    try:
        json.dumps(modules, allow_nan=False)
    except ValueError:
        raise InputError("It holds NaN or an infinity. Put a number there.") from None
    return modules


class _File(Model):
    format: Literal["otherminds.memory"]
    version: Annotated[int, Field(ge=1, le=VERSION)]
    person: Name
    modules: Annotated[Memories, AfterValidator(_finite)]


class Memory:
    """All that is remembered of the person of this name. Names that differ at all are different people."""

    def __init__(self, name: str) -> None:
        self.name = checked_name(name)
        # A digest makes any name a safe file name, even on a disk that ignores case.
        self.path = _folder() / f"{hashlib.sha256(self.name.encode()).hexdigest()[:32]}.json"
        self._loaded: dict[str, Any] = {}

    def load(self, mind: Mind | None) -> dict[str, Any] | None:
        """What the module knows of them, for `Lineup.episode`, or None if they are new to it."""
        tom = _name_of(mind)
        self._loaded[tom] = self._read().get(tom)
        return copy.deepcopy(self._loaded[tom])

    def save(self, mind: Mind | None, memory: Mapping[str, Any] | None) -> bool:
        """Keep what the module learnt in the episode since `load`, as `Lineup.learnt` gives it.

        Returns False, and keeps nothing, where that would undo an edit or a deletion made meanwhile.
        """
        tom = _name_of(mind)
        if memory is None:
            return True
        plain = _as_json(tom, memory)
        with self._changing() as modules:
            if modules.get(tom) != self._loaded.get(tom):
                return False
            modules[tom] = plain
        self._loaded[tom] = self._read().get(tom)
        return True

    def facts(self, mind: Mind | None = None) -> list[Fact]:
        """Those of every module, numbered from 1 in this order, or else those of one."""
        return [fact for fact in _facts(self._read()) if mind is None or fact.tom == _name_of(mind)]

    def edit(self, number: int, text: str) -> Fact:
        """Give a fact a new value, and return it as it then is."""
        with self._changing() as modules:
            fact = self._numbered(number, modules)
            held, key = holder(fact, modules[fact.tom])
            held[key] = fact.read(text)
        return Fact(fact.tom, fact.part, fact.key, held[key])

    def delete(self, number: int) -> Fact:
        with self._changing() as modules:
            fact = self._numbered(number, modules)
            held, key = holder(fact, modules[fact.tom])
            del held[key]
        return fact

    def delete_all(self) -> None:
        """It needn't read the file, so a damaged one goes too."""
        if self.path.parent.is_dir():
            with writing(self.path), turn_at(self.path):
                self._erase()

    def _numbered(self, number: int, modules: Memories) -> Fact:
        facts = _facts(modules)
        if not 1 <= number <= len(facts):
            raise InputError(f"{self.name!r} has no fact {number}. Give a number from 1 to {len(facts)}.")
        return facts[number - 1]

    def _read(self) -> Memories:
        with writing(self.path):
            exists = self.path.exists()
        if not exists:
            return {}
        file = _read_file(self.path)
        if file.person != self.name:
            problem = f"This is the memory of {file.person!r}, not of {self.name!r}. Delete the file."
            raise InputError(problem).at(self.path)
        return file.modules

    @contextmanager
    def _changing(self) -> Iterator[Memories]:
        """A module with no fact left is dropped, and so meets the person as a stranger."""
        with writing(self.path):
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with turn_at(self.path):
                yield (modules := self._read())
                if kept := {tom: memory for tom, memory in modules.items() if any(facts_in(tom, memory))}:
                    record = {"format": FORMAT, "version": VERSION, "person": self.name, "modules": kept}
                    with replacing(self.path) as file:
                        file.write(f"{json.dumps(record, indent=1)}\n".encode())
                else:
                    self._erase()

    def _erase(self) -> None:
        for path in (self.path, *self.path.parent.glob(f".{self.path.name}.draft")):  # A crash leaves one.
            path.unlink(missing_ok=True)


def people() -> tuple[list[str], list[InputError]]:
    """The names of those who are remembered, and what is wrong with each file that can't be read."""
    names, problems = set(), []
    for path in sorted(_folder().glob("[0-9a-f]" * 32 + ".json")):
        try:
            if (memory := Memory(_read_file(path).person)).path == path:
                names.add(memory.name)
        except InputError as error:
            problems.append(error)
    return sorted(names, key=lambda name: (name.casefold(), name)), problems


def _folder() -> Path:
    return data_folder() / "memory"


def _facts(modules: Memories) -> list[Fact]:
    return [fact for tom, memory in sorted(modules.items()) for fact in facts_in(tom, memory)]


def _read_file(path: Path) -> _File:
    try:
        record = read_json(path)
    except InputError as error:
        raise InputError(f"{error} To start afresh, delete the file.") from None
    try:
        refuse_newer(record, VERSION)
    except InputError as error:
        raise error.at(path) from None
    try:
        return check(_File, record)
    except InputError as error:
        raise InputError(f"{error} To start afresh, delete the file.").at(path) from None


def _name_of(mind: Mind | None) -> str:
    """A built-in module's name, whatever its options, or else its class in full."""
    if mind is None:
        raise InputError("This assistant has no ToM module, so it can't remember anyone. Use 'helper'.")
    kind = type(mind)
    if not hasattr(mind, "memory"):
        raise InputError(f"{kind.__name__} can't remember anyone. Give it a method `memory`, or use 'bayes'.")
    for name, pointer in plugins.MIND.built_in.items():
        package, _, attribute = pointer.partition(":")
        if kind.__name__ == attribute and f"{kind.__module__}.".startswith(f"{package}."):
            return name
    return f"{kind.__module__}:{kind.__qualname__}"


def _as_json(tom: str, memory: Mapping[str, Any]) -> dict[str, Any]:
    try:
        plain = json.loads(json.dumps(memory, allow_nan=False))
    except (TypeError, ValueError, RecursionError) as error:
        raise InputError(f"The memory of {tom} isn't JSON: {error}. Use plain lists and numbers.") from None
    if not isinstance(plain, dict) or "version" not in plain:
        raise InputError(f"The memory of {tom} has no version. Return a dict with the key 'version'.")
    return plain
