"""From a tale to the episode format, and from any household's episode to a story."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from otherminds.errors import InputError
from otherminds.files.models import fold
from otherminds.scenarios.household.tales import narration
from otherminds.scenarios.household.tales.tale import Tale
from otherminds.sim.episode import Episode
from otherminds.sim.household.words import AGENT_NAMES
from otherminds.sim.household.world import Household
from otherminds.sim.recording import record, recording_of
from otherminds.sim.task import Task

_UNTOLD = ("scenario", "seed", "cast", "limit", "success")


def record_of(tale: Tale, until: int) -> dict[str, Any]:
    """It has no goal and no seed, either of which could give an answer away."""
    actions = tuple(tale.actions[:until])
    task = Task(tale.world, tale.states[0], tale.world.goals, None, until, opening=actions[: tale.opening])
    episode = Episode(task, 0, {})
    for step in actions:
        episode.step(dict(enumerate(step)))
    return {key: value for key, value in record(episode, scenario="", cast={}).items() if key not in _UNTOLD}


def narrate(episode: Mapping[str, Any], people: Sequence[str] | None = None) -> str:
    """What anyone who watched the whole house would have seen and heard, and what each knew at the start.

    `people` names the agents, who are otherwise Person, Assistant, Housemate and Guest.
    """
    try:
        recording = recording_of(episode, "", 0)
        states = [state for state, _ in recording.replay()]
    except InputError as error:
        raise InputError(f"In 'episode': {str(error).partition(': ')[2]}") from None
    if not isinstance(world := recording.world, Household):
        raise InputError(f"'episode' is of {world.name}, which can't be told as a story. Give a household's.")
    count = world.count(recording.start)
    names = tuple(people or (name.capitalize() for name in AGENT_NAMES[:count]))
    if not len(names) == len(set(map(fold, names))) == count:
        raise InputError(f"'people' needs a different name for each of the episode's {count} agents.")
    tale = Tale(world, names, states, list(recording.actions), recording.opening or None)
    return " ".join([*narration.setting(tale), *narration.course(tale, Random(0))])
