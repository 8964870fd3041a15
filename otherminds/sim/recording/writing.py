"""From an episode to a line of a recording."""

import json
from collections.abc import Mapping
from typing import Any, Self

from otherminds.errors import InputError
from otherminds.files.json_lines import MAX_LINE
from otherminds.files.output import OutputFile
from otherminds.files.text import FilePath
from otherminds.sim.episode import Episode
from otherminds.sim.recording import chance
from otherminds.sim.recording.header import FORMAT, VERSION, Header
from otherminds.sim.streams import CHANCE, stream

_RESERVED = {*Header.model_fields, "scenario", "scenario_version", "seed", "cast", "limit", "success"}


def record(
    episode: Episode, *, scenario: str, cast: Mapping[str, str], scenario_version: int | None = None
) -> dict[str, Any]:
    """The episode so far, in JSON's types."""
    task, world = episode.task, episode.world
    goals, prior = tuple(task.goals), task.briefing(None).prior
    saved = world.save(task.start, goals)
    if taken := _RESERVED & saved.keys():
        raise InputError(f"{world.name}.save uses the key {min(taken)!r}, which is reserved. Rename it.")
    optional = {
        "prior": prior.tolist() if (prior != prior[0]).any() else None,
        "chance": _chance(episode),
        "opening": len(task.opening) or None,
        "scenario": scenario,
        "scenario_version": scenario_version,
        "seed": int(episode.seed),
        "cast": dict(cast),
        "goal": goals.index(task.goal) if task.goal in goals else None,
        "last_goal": goals.index(episode.goal) if episode.goal in goals else None,
        "limit": int(task.limit),
        "success": bool(episode.success),
    }
    return {
        "format": FORMAT,
        "version": VERSION,
        "world": world.name,
        "rules": world.version,
        **{key: value for key, value in optional.items() if value is not None},
        **saved,
        "actions": [[world.actions[action] for action in step] for step in episode.history],
        "final": world.summary(episode.state),
    }


def _chance(episode: Episode) -> str | None:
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

    def write(self, record: Mapping[str, Any]) -> None:
        try:
            line = json.dumps(record, separators=(",", ":"), allow_nan=False) + "\n"
        except (TypeError, ValueError) as error:
            raise InputError(
                f"Can't record the episode: {error}. Have the world's `save` and `summary` give JSON's types."
            ) from None
        if len(line) > MAX_LINE:
            problem = InputError(f"The episode passes the limit of {MAX_LINE:,} characters. Lower its limit.")
            raise problem.at(self._file.path)
        self._file.write(line.encode())

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
