"""From a line of a recording to an episode that can be replayed."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from otherminds import plugins
from otherminds.errors import InputError, unknown
from otherminds.files.models import fold, shown
from otherminds.files.text import FilePath
from otherminds.sim.agent import Briefing
from otherminds.sim.body import Body
from otherminds.sim.jit import Array
from otherminds.sim.recording import chance
from otherminds.sim.recording.header import Denial, Header, read_header
from otherminds.sim.recording.recovery import read_with_journals
from otherminds.sim.view import ASSISTANT, Event, Goal, State, View
from otherminds.sim.world import World

_UNUSED_STREAM = "0" * 64


@dataclass(frozen=True, eq=False)
class Recording:
    """One recorded episode. Inference may use all of it but `final`, `label` and the true goal."""

    path: FilePath
    line: int
    world: World
    start: State
    goals: tuple[Goal, ...]
    prior: Array
    actions: tuple[tuple[int, ...], ...]
    denials: tuple[tuple[int, Goal], ...]
    """The person's corrections, each with the tick whose view holds it."""
    opening: int
    """How many of the first steps were scripted."""
    chance: str | None
    """Where the world's random stream began, if it drew from it."""
    person: str | None
    """Who this is, across episodes."""
    final: Any
    label: str | None
    goal: Goal | None
    """The person's true goal at the start, if the recording says."""
    last_goal: Goal | None
    body: Body | None = None
    """It has the answers of the body that the episode was run with, and needs no simulator."""
    goal_words: str | None = None
    """The true goal's description, where it is none of the candidates."""
    assisted: bool = True
    """Whether agent 1 is there, and is the assistant."""

    def briefing(self, agent: int | None) -> Briefing:
        return Briefing(self.world, self.goals, self.prior, agent, opening=self.opening)

    def replay(self) -> Iterator[tuple[State, tuple[Event, ...]]]:
        """The start, then the state after each step with the events that led to it."""
        state, rng = self.start, chance.resume(self.chance or _UNUSED_STREAM)
        if body := self.body and self.body.echo():
            state = body.begin(state)
        yield state, ()
        for actions in self.actions:
            events = self.world.events(state, actions)
            state = body.step(state, actions) if body else self.world.step(state, actions, rng)
            if self.chance is None and chance.position(rng) != _UNUSED_STREAM:
                problem = InputError(
                    "The world draws random numbers, but the episode has no 'chance'. Record it again."
                )
                raise problem.at(self.path, self.line)
            yield state, events

    def views(self, agent: int | None) -> Iterator[tuple[View, State, tuple[Event, ...]]]:
        """The agent's view at each tick, corrections included, with what `replay` gives."""
        denied: dict[int, tuple[Goal, ...]] = {}
        for tick, goal in self.denials:
            denied[tick] = (*denied.get(tick, ()), goal)
        for tick, (state, events) in enumerate(self.replay()):
            yield self.world.view(state, agent, tick, events, denied.get(tick, ())), state, events

    def reaches_final(self, state: State) -> bool:
        """Whether the state is the recorded `final`. Any state is, where none was recorded."""
        if self.final is None:
            return True
        summary = json.loads(json.dumps(self.world.summary(state)))
        # A summary that is all text may be a drawing, in which letter case counts.
        return summary == self.final if isinstance(summary, str) else _plain(summary) == _plain(self.final)


def read_recordings(path: FilePath, *, world: str | type[World] | None = None) -> Iterator[Recording]:
    """The episodes of a file, one at a time, and then those that are still in journals beside it.

    `world` is the class to use instead of each one's own, or its name.
    """
    given = None if world is None else _world_class(world)  # A bad name is no fault of the first line.
    for line, record in read_with_journals(path):
        yield recording_of(record, path, line, given)


def recording_of(
    record: Mapping[str, Any], path: FilePath, line: int, world: str | type[World] | None = None
) -> Recording:
    """One episode that has been read already. `path` and `line` say where it came from."""
    try:
        return _read(record, None if world is None else _world_class(world), path, line)
    except InputError as error:
        raise error.at(path, line) from None


def _read(record: Mapping[str, Any], given: type[World] | None, path: FilePath, line: int) -> Recording:
    header = read_header(record)
    kind = given or _known_world(header.world)
    if header.rules != kind.version:
        fix = "Upgrade to a release" if header.rules > kind.version else "Use the earlier release"
        raise InputError(
            f"This episode needs version {header.rules} of the rules of {shown(header.world)}, "
            f"but these are version {kind.version}. {fix} that has them."
        )
    world, start, goals = kind.load(record)
    return Recording(
        path=path,
        line=line,
        world=world,
        start=start,
        goals=goals,
        prior=_prior(header.prior, len(goals)),
        actions=_actions(header.actions, world.actions, world.count(start)),
        denials=_denials(header.denials, goals, len(header.actions)),
        opening=header.opening,
        chance=header.chance,
        person=header.person,
        final=header.final,
        label=header.label if isinstance(header.label, str) else None,
        goal=_goal(header.goal, goals),
        last_goal=_goal(header.last_goal, goals),
        body=world.recorded_body(start, _answers(header)),
        goal_words=header.goal_words if isinstance(header.goal_words, str) else None,
        assisted=header.assisted and world.has(start, ASSISTANT),
    )


def _answers(header: Header) -> list[Any] | None:
    if header.first_answers is None and header.answers is None:
        return None
    if (given := len(header.answers or ())) < len(header.actions):
        raise InputError(
            f"The episode has {len(header.actions)} steps, but its body's 'answers' only {given}. "
            "Only the body can say what further steps lead to, so leave them out."
        )
    return [header.first_answers, *(header.answers or ())]


def _known_world(name: str) -> type[World]:
    """A recording may come from anyone, so it can name only code that is built in or installed."""
    names = plugins.names(plugins.WORLD)
    if (known := next((known for known in names if fold(known) == fold(name)), None)) is None:
        problem = unknown("world", name, names)
        raise InputError(f"{problem} For a world of your own, pass --world file.py:Object.")
    return _world_class(known)


def _world_class(spec: str | type[World]) -> type[World]:
    found = plugins.find(plugins.WORLD, spec.strip()) if isinstance(spec, str) else spec
    if not (isinstance(found, type) and issubclass(found, World)):
        raise InputError(f"{spec!r} is no world. Name a subclass of World.")
    return found


def _prior(weights: list[float] | None, count: int) -> Array:
    prior = np.ones(count) if weights is None else np.array(weights)
    if len(prior) != count or not prior.any():
        raise InputError(f"'prior' needs a weight for each of the {count} goals, not all 0. Or leave it out.")
    return prior / prior.sum()


def _actions(steps: list[Any], names: Sequence[str], agents: int) -> tuple[tuple[int, ...], ...]:
    index = {fold(name): i for i, name in enumerate(names)} | {name: i for i, name in enumerate(names)}
    actions = []
    for number, step in enumerate(steps, 1):
        if not isinstance(step, list) or len(step) != agents:
            raise InputError(
                f"Step {number} is {shown(step)}. Give a list with one action for each agent, "
                f"of which there {'is 1' if agents == 1 else f'are {agents}'}."
            )
        for name in step:
            if not isinstance(name, str) or (name not in index and fold(name) not in index):
                raise InputError(f"Step {number}: {unknown('action', name, names)}")
        actions.append(tuple(index[name if name in index else fold(name)] for name in step))
    return tuple(actions)


def _denials(denials: list[Denial], goals: Sequence[Goal], steps: int) -> tuple[tuple[int, Goal], ...]:
    for number, denial in enumerate(denials, 1):
        if denial.tick > steps or denial.goal >= len(goals):
            raise InputError(
                f"Item {number} of 'denials' needs a tick from 0 to {steps}, "
                f"and a goal from 0 to {len(goals) - 1}."
            )
    return tuple(dict.fromkeys((denial.tick, goals[denial.goal]) for denial in denials))


def _goal(index: Any, goals: Sequence[Goal]) -> Goal | None:
    wanted = _plain(index)
    return next((goal for i, goal in enumerate(goals) if str(i) == wanted), None)


def _plain(value: Any) -> Any:
    """The value with what other programs vary taken out: letter case, and 2 written as 2.0 or "2"."""
    if isinstance(value, dict):
        return {fold(key): _plain(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return None if value is None else fold(str(value))
