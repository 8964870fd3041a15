"""What recorded people saw and did, in the form in which a policy sees and acts."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from otherminds.agents.learned.layout import NO_GOAL
from otherminds.agents.learned.network import Network
from otherminds.agents.learned.senses import Senses
from otherminds.errors import InputError
from otherminds.sim.jit import Array
from otherminds.sim.recording import Recording
from otherminds.sim.streams import MAX_SEED
from otherminds.sim.task import Scenario
from otherminds.sim.view import IDLE, PERSON
from otherminds.training.recorded import steady_goal


class Demonstrations(NamedTuple):
    """Episodes end to end, with a row for each tick."""

    inputs: list[Array]
    masks: Array
    starts: Array
    actions: Array
    chosen: Array
    """False during a scripted opening."""


def staged(recording: Recording, seed: Any, scenario: Scenario) -> Recording:
    """The episode in the scenario's own world, if its seed gives the same start.

    A recording's world knows only the things that are in it, so it may number them otherwise.
    """
    if not (isinstance(seed, int) and 0 <= seed <= MAX_SEED) or recording.body:
        return recording
    task, world = scenario.task(seed), recording.world
    task = task if recording.assisted else task.alone()
    if task.world.save(task.start, task.goals) != world.save(recording.start, recording.goals):
        return recording
    numbers = {name: number for number, name in enumerate(task.world.actions)}
    actions = tuple(tuple(numbers[world.actions[action]] for action in step) for step in recording.actions)
    return replace(recording, world=task.world, start=task.start, actions=actions)


def admit(recording: Recording, senses: Senses, goals: Sequence[str]) -> None:
    """Refuse an episode that isn't like the scenario's. Its goals matter only if it names the true one."""
    fits = steady_goal(recording) is None or [str(goal) for goal in recording.goals] == goals
    try:
        senses.admit(recording.world, recording.start, tuple(goals))
    except InputError:
        fits = False
    if not fits:
        raise InputError(
            "This episode isn't one of the 'scenario'. Name the one that was played, with the same options."
        ).at(recording.path, recording.line)


def demonstrations(recordings: Sequence[Recording], network: Network) -> Demonstrations:
    inputs, *rest = zip(*(_shown(recording, network) for recording in recordings), strict=True)
    return Demonstrations(list(map(np.concatenate, zip(*inputs, strict=True))), *map(np.concatenate, rest))


def _shown(recording: Recording, network: Network) -> Demonstrations:
    world, goal, layout = recording.world, steady_goal(recording), network.senses.layout
    number, shapes = NO_GOAL if goal is None else recording.goals.index(goal), world.shapes(recording.start)
    moments = list(recording.views(PERSON))[:-1]
    observations = np.array([layout.padded(world, view, number, shapes) for view, _, _ in moments])
    masks = np.array([world.legal(state, PERSON) for _, state, _ in moments], bool)
    ticks, actions = np.arange(len(moments)), np.array([step[PERSON] for step in recording.actions])
    # A policy can't choose an illegal action, such as to bump a wall, and that has the effect of the first.
    actions = np.where(masks[ticks, actions], actions, IDLE)
    return Demonstrations(network.read(observations), masks, ticks == 0, actions, ticks >= recording.opening)
