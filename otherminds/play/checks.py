"""What can be found wrong with a set-up at once, before a window opens or a kernel compiles."""

from otherminds import plugins
from otherminds.agents.memory import Memory
from otherminds.errors import InputError
from otherminds.lm import load
from otherminds.play.setup import Setup
from otherminds.scenarios import load_scenario
from otherminds.sim.recording import Journal
from otherminds.sim.view import ASSISTANT, PERSON
from otherminds.tom.making import make_mind


def check(setup: Setup, choosing: bool) -> None:
    if choosing and PERSON not in setup.seats:
        raise InputError(f"As the {setup.role} you have no goal to choose. Leave out --choose-goal.")
    if not setup.pace > 0:
        raise InputError(f"The pace {setup.pace} won't do. Give the seconds that a step takes.")
    if setup.remember is not None:
        if ASSISTANT in setup.seats:
            raise InputError("Only a simulated assistant can remember anyone. Leave out --remember.")
        Memory(setup.remember)
    load_scenario(setup.spec)
    make_mind(setup.tom, setup.lm and load(setup.lm))
    for kind, spec in ((plugins.PERSON, setup.person), (plugins.ASSISTANT, setup.assistant)):
        if spec is not None:
            plugins.factory(kind, spec)
    if setup.record:
        Journal(setup.record)
