"""What is offered besides the Python API: commands, built-in names, the keys of typed files, and spaces."""

import inspect
import math
import re
import zlib
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import get_args, get_type_hints

import gymnasium
import typer
from pydantic import BaseModel

import otherminds
from otherminds import plugins
from otherminds.cli import app
from otherminds.experiments.qa.methods import METHOD
from otherminds.lm.names import BACKEND
from otherminds.training.kinds import KINDS as TRAINING
from tests.promises.terms import listed

KINDS = [getattr(plugins, kind) for kind in ("SCENARIO", "PERSON", "ASSISTANT", "MIND", "PROPOSER", "WORLD")]
FILES = {
    "scenario": "otherminds.scenarios.construction.file_format:ScenarioFile",
    "house": "otherminds.scenarios.household.file:HouseFile",
    "experiment": "otherminds.experiments.batch.design:Design",
    "study": "otherminds.play.study.design:Design",
    "situations": "otherminds.experiments.generate.conversations.casting:_File",
    "questions": "otherminds.scenarios.stories.questions:Question",
} | {kind: f"{package}:Design" for kind, package in TRAINING.items()}


def commands(command=None, path="otherminds"):
    command = command or typer.main.get_command(app)
    hints = get_type_hints(command.callback) if command.callback else {}
    labels, arguments = {}, (each for each in command.params if each.param_type_name == "argument")
    labels |= {each.name: f"argument {number}" for number, each in enumerate(arguments, 1)}
    labels |= {each.name: each.opts[0] for each in command.params if each.name not in labels}
    flags = [flag for each in command.params for flag in (*each.opts, *each.secondary_opts) if flag[0] == "-"]
    found = {
        f"{path} has": listed([*flags, *getattr(command, "commands", ())]),
        f"{path} needs": listed(labels[each.name] for each in command.params if each.required),
    }
    for each in command.params:
        subject, [kind] = f"{path} {labels[each.name]}", set(_leaves(hints[each.name])) - {type(None)}
        if issubclass(kind, Enum):
            found[f"{subject} has"] = listed(choice.value for choice in kind)
        if kind in (int, float):
            low, high = (
                -math.inf if each.min is None else each.min,
                math.inf if each.max is None else each.max,
            )
            found[f"{subject} spans"] = f"{low} to {high}"
        if kind is not bool:
            words = {int: "a whole number", float: "a number"}.get(kind, "text")
            default = "" if each.default is None else f", {each.default} by default"
            found[f"{subject} is"] = f"{words}{', repeatable' * each.multiple}{default}"
    for name, inner in getattr(command, "commands", {}).items():
        found |= commands(inner, f"{path} {name}")
    return found


def names():
    """The defaults of options aren't promised, since they are tuned."""
    found = {}
    for kind in (*KINDS, BACKEND, METHOD):
        found[f"The group {kind.group} has"] = listed(kind.built_in)
        found[f"Your own {kind.noun} needs"] = listed(kind.methods)
        for name in kind.built_in if kind is not plugins.WORLD else ():
            options = inspect.signature(plugins.find(kind, name)).parameters.values()
            options = [each for each in options if each.kind is not each.VAR_KEYWORD and each.name != "mind"]
            found[f"{kind.noun} {name} has"] = listed(each.name for each in options)
            found[f"{kind.noun} {name} needs"] = listed(e.name for e in options if e.default is e.empty)
    source = "".join(path.read_text("utf-8") for path in Path(otherminds.__file__).parent.rglob("*.py"))
    return found | {"The environment has": listed(sorted(set(re.findall(r'"(OTHERMINDS_\w+)"', source))))}


def files():
    found = {}
    for name, pointer in FILES.items():
        module, _, model = pointer.partition(":")
        found |= _keys(getattr(import_module(module), model), f"{name} file")
    return found


def spaces():
    found = {}
    for name in (name for name in gymnasium.registry if name.startswith("otherminds/")):
        env = gymnasium.make(name, observation="structured")
        shapes = (f"{key} {'×'.join(map(str, box.shape))}" for key, box in env.observation_space.items())
        found[f"{name} structured is"] = listed(shapes)
        found[f"{name} flat is"] = str(gymnasium.make(name).observation_space)
        found[f"{name} state is"] = str(env.state_space)
        meanings = zlib.crc32("\n".join(env.action_names).encode())
        found[f"{name} action is"] = f"{env.action_space}, whose names have the checksum {meanings:08x}"
    return found


def _keys(model, place):
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    found = {
        f"{place} has": listed(fields),
        f"{place} needs": listed(key for key, field in fields.items() if field.is_required()),
    }
    for key, field in fields.items():
        leaves = list(_leaves(field.annotation))
        if choices := [leaf for leaf in leaves if isinstance(leaf, str)]:
            found[f"{place} {key} has"] = listed(choices)
        for inner in leaves:
            if isinstance(inner, type) and issubclass(inner, BaseModel):
                found |= _keys(inner, f"{place} {key}")
    return found


def _leaves(hint):
    """The types and literal values within one such as `list[int] | None`."""
    if not get_args(hint):
        yield hint
    for part in get_args(hint):
        yield from _leaves(part)
