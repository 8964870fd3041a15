"""The one way to name a scenario, a person, an assistant, a ToM module or a world.

A name is built in, an entry point, `package.module:Object` or `file.py:Object`. Options follow it:
`noisy,epsilon=0.2`. They are checked against the annotations of the object's parameters. A checkpoint's
folder names a person, an assistant or a ToM module too.
"""

import hashlib
import importlib
import importlib.util
import inspect
import os
import re
import sys
import traceback
from collections.abc import Callable, Mapping
from functools import cache, partial
from importlib.metadata import entry_points
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from otherminds.errors import InputError, unknown


class Kind(NamedTuple):
    noun: str
    group: str
    """Of entry points."""
    methods: tuple[str, ...]
    built_in: Mapping[str, str]


SCENARIO = Kind(
    "scenario",
    "otherminds.scenarios",
    ("task",),
    {
        "construction/pair": "otherminds.scenarios.construction.pair:PairScenario",
        "construction/gather": "otherminds.scenarios.construction.gather:GatherScenario",
        "construction/blueprint": "otherminds.scenarios.construction.blueprint:BlueprintScenario",
        "construction/routine": "otherminds.scenarios.construction.routine:RoutineScenario",
        "construction/scripts": "otherminds.scenarios.construction.scripts.scenario:ScriptsScenario",
        "household/chores": "otherminds.scenarios.household.chores:ChoresScenario",
        "household/tidy": "otherminds.scenarios.household.tidy:TidyScenario",
        "household/moved": "otherminds.scenarios.household.moved:MovedScenario",
        "household/routine": "otherminds.scenarios.household.routine:RoutineScenario",
        "household/snack": "otherminds.scenarios.household.snack:SnackScenario",
        "household/rival": "otherminds.scenarios.household.rival:RivalScenario",
    },
)
PERSON = Kind(
    "person",
    "otherminds.people",
    ("reset", "act"),
    {name: f"otherminds.agents.people:{name}" for name in ("rational", "noisy", "myopic", "slow", "fickle")}
    | {"habit": "otherminds.agents.habit:Habit"}
    | {"scripted": "otherminds.scenarios.construction.scripts.scenario:Scripted"}
    | {
        name: f"otherminds.scenarios.construction.scripts.paper:{name.title().replace('_', '')}"
        for name in (
            *("left_right", "up_down", "clockwise_patrol", "counter_patrol", "pattern_l", "snake"),
            *("patrol_with_a_star", "block_cycle", "pair_blue", "pickup_green_a_star"),
        )
    },
)
ASSISTANT = Kind(
    "assistant",
    "otherminds.assistants",
    ("reset", "act"),
    {
        "helper": "otherminds.agents.helper:Helper",
        "oracle": "otherminds.agents.oracle:Oracle",
        "none": "otherminds.agents.baselines:Absent",
        "random": "otherminds.agents.baselines:Random",
        "meddler": "otherminds.agents.meddler:Meddler",
        "nearest": "otherminds.agents.baselines:nearest",
        "prior": "otherminds.agents.baselines:prior",
        "hinderer": "otherminds.agents.hinderer:Hinderer",
    },
)
MIND = Kind(
    "ToM module",
    "otherminds.minds",
    ("reset", "observe", "estimate"),
    {
        "bayes": "otherminds.tom.bayes:Bayes",
        "programs": "otherminds.tom.programs:Programs",
        "mixture": "otherminds.tom.mixture:Mixture",
        "auto": "otherminds.tom.auto:Auto",
        "neural": "otherminds.tom.neural:Neural",
        "ngram": "otherminds.tom.imitation:Ngram",
        "cloning": "otherminds.tom.imitation:Cloning",
        "llm": "otherminds.tom.asking:Asking",
    },
)
PROPOSER = Kind(
    "proposer",
    "otherminds.proposers",
    ("propose",),
    {
        "trace": "otherminds.tom.programs.proposers:Drafter",
        "lm": "otherminds.tom.programs.written.proposer:Writer",
    },
)
WORLD = Kind(
    "world",
    "otherminds.worlds",
    ("step", "achieved"),
    {
        "construction": "otherminds.sim.construction.world:Construction",
        "household": "otherminds.sim.household.world:Household",
    },
)


_POLICY = "otherminds.agents.learned.checkpoint:Learned"
_LOADERS = {PERSON.noun: _POLICY, ASSISTANT.noun: _POLICY, MIND.noun: "otherminds.tom.neural:Neural"}
"""What makes something of a folder, which it takes as `checkpoint`."""


@cache
def _installed(group: str) -> dict[str, str]:
    return {point.name: point.value for point in entry_points(group=group)}


def names(kind: Kind) -> dict[str, str]:
    """The built-in names and the installed ones, each with what it points to."""
    return {**kind.built_in, **_installed(kind.group), **kind.built_in}


def is_folder(name: str, base: Path | None = None) -> bool:
    """Whether a name stands for a checkpoint's folder. A known name never does: `./helper` would."""
    known = any(name.lower() in names(kind) or name in names(kind) for kind in (PERSON, ASSISTANT, MIND))
    return bool(name) and not known and os.path.isdir((base or Path()) / os.path.expanduser(name))  # noqa: PTH111, PTH112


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
        raise InputError(f"{spec!r} is no {kind.noun}. Give it the methods: {', '.join(lacking)}.")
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


def split(spec: str) -> tuple[str, dict[str, Any]]:
    """A name and its options, still as text. A path may hold commas, so long as no `key=` follows one."""
    name, *pairs = re.split(r",(?=\s*[\w-]+\s*=)", spec.strip())
    options: dict[str, Any] = {}
    for pair in pairs:
        key, _, value = pair.partition("=")
        key = key.strip().lower().replace("-", "_")
        if key in options:
            raise InputError(f"The option {key!r} is given twice in {spec!r}. Keep one.")
        options[key] = value.strip()
    return name.strip(), options


def find(kind: Kind, name: str) -> Any:
    """The object that a name points to."""
    if kind.noun in _LOADERS and is_folder(name):
        return partial(find(kind, _LOADERS[kind.noun]), checkpoint=os.path.expanduser(name))  # noqa: PTH111
    pointer = kind.built_in.get(name.lower()) or names(kind).get(name, name)
    where, _, attribute = pointer.rpartition(":")
    if not where:
        if name.endswith(".py"):
            raise InputError(f"Say which object of {name} is the {kind.noun}: '{name}:MyClass'.")
        if "," in name:
            raise InputError(f"Can't read the options in {name!r}. Write them as 'name,key=value'.")
        if kind.noun in _LOADERS and "/" in name:
            raise InputError(f"There is no folder {name}. Name the --out folder of `otherminds train`.")
        raise unknown(kind.noun, name, names(kind))
    module = _import(where)
    if not hasattr(module, attribute):
        raise unknown(f"object in {where}:", attribute, (key for key in vars(module) if key[0] != "_"))
    return getattr(module, attribute)


def checked_options(target: Callable[..., Any], options: Mapping[str, Any]) -> dict[str, Any]:
    """The options in the types that the target's parameters ask for."""
    parameters = signature(target).parameters
    takes_any = any(parameter.kind is parameter.VAR_KEYWORD for parameter in parameters.values())
    checked = dict(options)
    for key, value in options.items():
        if key not in parameters and not takes_any:
            raise unknown("option", key, parameters)
        if key in parameters and isinstance(value, str | int | float):  # Not an object from a Python caller.
            checked[key] = _converted(parameters[key], value)
    return checked


def signature(target: Callable[..., Any]) -> inspect.Signature:
    try:
        try:
            return inspect.signature(target, eval_str=True)
        except NameError:  # An annotation that names something imported only for type checkers.
            return inspect.signature(target)
    except (TypeError, ValueError):
        raise InputError(
            f"Can't make anything of {target!r}. Name a class or a function of your own."
        ) from None


def _converted(parameter: inspect.Parameter, value: str | int | float) -> Any:
    from pydantic import ConfigDict, PydanticUserError, TypeAdapter, ValidationError

    hint = parameter.annotation
    if hint is parameter.empty or isinstance(hint, str):
        hint = type(parameter.default) if isinstance(parameter.default, bool | int | float) else Any
    try:
        return TypeAdapter(hint, config=ConfigDict(allow_inf_nan=False)).validate_python(value)
    except ValidationError as error:
        raise InputError(
            f"The option {parameter.name}={value} won't do. {error.errors()[0]['msg']}."
        ) from None
    except PydanticUserError:
        raise InputError(f"The option {parameter.name!r} can't be given as text. Leave it out.") from None


def _import(where: str) -> ModuleType:
    try:
        return (
            _import_file(Path(where).expanduser())
            if where.endswith(".py")
            else importlib.import_module(where)
        )
    except InputError:
        raise
    except Exception as error:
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
        sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(sys.modules[name])
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]
