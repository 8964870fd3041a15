"""From an episode to a line of a recording."""

from collections.abc import Mapping
from typing import Any, Self

from otherminds import plugins
from otherminds.errors import InputError
from otherminds.files.locks import is_held
from otherminds.files.output import OutputFile, writing
from otherminds.files.text import FilePath
from otherminds.sim.episode import Episode
from otherminds.sim.recording import chance
from otherminds.sim.recording.header import FORMAT, VERSION, Header
from otherminds.sim.recording.lines import line_of
from otherminds.sim.recording.recovery import journals
from otherminds.sim.streams import CHANCE, stream
from otherminds.sim.view import ASSISTANT

_INFORMING = ("scenario", "scenario_version", "seed", "cast", "limit", "success")
_RESERVED = {*Header.model_fields, *_INFORMING, "game", "unfinished", "reaction_times"}


def record(
    episode: Episode,
    *,
    scenario: str | None = None,
    cast: Mapping[str, str] | None = None,
    scenario_version: int | None = None,
) -> dict[str, Any]:
    """The episode so far, in JSON's types.

    `cast` names who played. The task's `person` and `label` are kept only if it names the task's own person.
    """
    task, world = episode.task, episode.world
    goals, prior = tuple(task.goals), task.briefing(None).prior
    saved = world.save(task.start, goals)
    if taken := _RESERVED & saved.keys():
        raise InputError(f"{world.name}.save uses the key {min(taken)!r}, which is reserved. Rename it.")
    as_cast = (
        plugins.split(str((cast or {}).get("person", "")))[0].lower() == plugins.split(task.cast.person)[0]
    )
    optional = {
        "person": task.person if as_cast else None,
        "label": task.label if as_cast else None,
        "prior": prior.tolist() if (prior != prior[0]).any() else None,
        "chance": chance_used(episode),
        "opening": len(task.opening) or None,
        "scenario": scenario,
        "scenario_version": scenario_version,
        "seed": int(episode.seed),
        "cast": None if cast is None else dict(cast),
        "assisted": False if world.has(task.start, ASSISTANT) and not episode.assisted else None,
        "goal": goals.index(task.goal) if task.goal in goals else None,
        "goal_words": None if task.goal is None or task.goal in goals else str(task.goal),
        "limit": int(task.limit),
        "first_answers": episode.body.answers(0, 1)[0] if episode.body else None,
    }
    return {
        "format": FORMAT,
        "version": VERSION,
        "world": world.name,
        "rules": world.version,
        **{key: value for key, value in optional.items() if value is not None},
        **saved,
        **{key: value for key, value in progress(episode).items() if value is not None},
    }


def progress(episode: Episode, steps: int = 0) -> dict[str, Any]:
    """The keys that change as an episode goes on, leaving out its first `steps`. None stands for absent."""
    world, goals = episode.world, tuple(episode.task.goals)
    return {
        "last_goal": goals.index(episode.goal) if episode.goal in goals else None,
        "success": bool(episode.success),
        "denials": [{"tick": tick, "goal": goals.index(goal)} for tick, goal in episode.denials] or None,
        "actions": [[world.recorded_actions[action] for action in step] for step in episode.history[steps:]],
        **({"answers": episode.body.answers(steps + 1)} if episode.body else {}),
        "final": world.summary(episode.state),
    }


def chance_used(episode: Episode) -> str | None:
    """Where the world's stream began, if the world drew from it."""
    rng, state = stream(episode.seed, CHANCE), episode.task.start
    start = chance.position(rng)
    for actions in episode.history:
        state = episode.world.step(state, actions, rng)
    return start if chance.position(rng) != start else None


class Recorder:
    """Writes records to a file, which holds only whole lines at every moment.

    An existing file is refused at once, unless `overwrite` is set. Nothing is touched before the first write.
    """

    def __init__(self, path: FilePath, overwrite: bool = False) -> None:
        self._file = OutputFile(path, overwrite)
        self._left_behind = list(journals(path).values())
        if self._left_behind and not overwrite:
            problem = InputError(
                "A game is saved under this name, in a journal beside it. "
                "Pass --overwrite to replace it, or choose another name."
            )
            raise problem.at(path)
        with writing(path):
            if any(map(is_held, self._left_behind)):
                problem = InputError("A game is being played into this file. End it, or choose another name.")
                raise problem.at(path)

    def write(self, record: Mapping[str, Any]) -> None:
        self._file.write(line_of(record, self._file.path))
        while self._left_behind:
            with writing(self._file.path):
                self._left_behind.pop().unlink(missing_ok=True)

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
