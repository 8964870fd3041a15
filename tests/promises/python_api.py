"""The Python API: what docs/api.md lists, as the code has it today."""

import importlib
import inspect
import json
import re
from enum import Enum
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import otherminds
from examples.pantry import Pantry
from otherminds import lm
from otherminds.experiments.batch.running import Tally
from otherminds.scenarios.stories.questions import Question
from otherminds.tom.mind import Listed
from otherminds.tom.programs.trace import Trace
from otherminds.tom.programs.written.population import Scene, Step
from tests.models import scripted
from tests.promises.terms import listed

PAGE = Path(__file__).parents[2] / "docs" / "api.md"
MODULES = ("otherminds", "otherminds.testing", "otherminds.lm", "otherminds.programs")
IMPLEMENTED = (
    otherminds.Mind,
    otherminds.Agent,
    otherminds.Hypothesis,
    otherminds.Scenario,
    lm.Backend,
    Listed,
)


def documented():
    """Each name in a table's first column, with the signature that the page gives it, if any."""
    cells = re.findall(r"^\| (`.*?`) \|", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    return [entry for cell in cells for entry in re.findall(r"`([\w.]+)(\(.*?\))?`", cell)]


def exported():
    modules = map(importlib.import_module, MODULES)
    return {name: module for module in modules for name in module.__all__}


@cache
def owners():
    """What each word before a dot stands for on the page, got as a user would get it where that is cheap."""
    lineup = otherminds.Lineup("construction/pair", tom="auto")
    episode = lineup.episode(0)
    episode.step()
    decision, view, house = lineup.assistant.decision, episode.view(1), otherminds.Lineup("household/moved")
    house.episode(0).step()
    found, model = (
        otherminds.answer("Ann put the key in the tin.", "Where is the key?", ["tin", "jar"]),
        scripted(),
    )
    with TemporaryDirectory() as folder:
        Path(folder, "one.jsonl").write_text(json.dumps(otherminds.record(episode)), encoding="utf-8")
        [recording] = otherminds.read_recordings(Path(folder, "one.jsonl"))
    return {
        "lineup": lineup,
        "episode": episode,
        "helper": lineup.assistant,
        "decision": decision,
        "errand": decision.errand,
        "auto": lineup.mind,
        "recording": recording,
        "mind": otherminds.Mind,
        "agent": otherminds.Agent,
        "briefing": recording.briefing(1),
        "view": view,
        "event": view.events[0],
        "estimate": decision.estimate,
        "perspectives": house.mind.estimate().perspectives,
        "hypothesis": otherminds.Hypothesis,
        "listing": Listed,
        "scenario": otherminds.Scenario,
        "task": episode.task,
        "cast": episode.task.cast,
        "role": otherminds.Role("slow", None),
        "world": Pantry(),
        "solver": house.scenario.task(0).world.solver,
        "household": house.scenario.task(0).world,
        "roster": house.scenario.task(0).world.roster,
        "env": otherminds.gym_env("construction/pair"),
        "envs": otherminds.vector_env("construction/pair"),
        "tally": Tally(0, 0, 0, 0),
        "found": found,
        "explanation": found.explanation,
        "question": Question(story="", question="Where?", choices=["here", "there"]),
        "model": model,
        "usage": model.usage,
        "message": lm.Message("user", ""),
        "reply": lm.Reply(""),
        "backend": lm.Backend,
        "request": lm.Request,
        "scene": Scene,
        "trace": Trace(recording.briefing(1)),
        "step": Step,
    }


def signature(name):
    """With no annotations, which may change, and with `...` for a default that is made afresh."""
    owner, _, member = name.rpartition(".")
    target = getattr(owners()[owner] if owner else exported()[name], member)
    parameters = [
        each.replace(annotation=each.empty, default=_shown(each.default))
        for each in inspect.signature(target).parameters.values()
        if each.name != "self"
    ]
    return str(inspect.Signature(parameters)).replace("Ellipsis", "...")


def _shown(default):
    if isinstance(default, Enum):
        return default.value
    return ... if repr(default) == "<factory>" else default


def promises():
    modules, members, found = exported(), {}, {}
    for name, given in documented():
        owner, _, member = name.rpartition(".")
        holder = owners()[owner] if owner else modules.get(name)
        if hasattr(holder, member):
            members.setdefault(owner or holder.__name__, []).append(member)
            if given:
                found[f"{name} takes"] = signature(name)
    for protocol in IMPLEMENTED:
        found[f"{protocol.__name__} needs"] = listed(name for name in vars(protocol) if name[0] != "_")
    found["World needs"] = listed(sorted(otherminds.World.__abstractmethods__))
    for error in (otherminds.InputError, otherminds.TransientError):
        found[f"The ancestry of {error.__name__} has"] = listed(base.__name__ for base in error.__mro__[1:-2])
    return {f"{owner} has": listed(names) for owner, names in members.items()} | found
