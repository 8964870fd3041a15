"""Each module's best and worst episode, as a recording and an animation."""

import io
import json
import shlex
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from otherminds.errors import InputError
from otherminds.experiments.metrics import speed_ups
from otherminds.experiments.report.labels import Labels, is_library_name, slugs
from otherminds.experiments.report.results import Results
from otherminds.experiments.report.summary import ALONE, ORACLE, bound, paired
from otherminds.experiments.results import Cell
from otherminds.experiments.watching import recorded_states
from otherminds.renderers.gif import write_gif
from otherminds.sim.recording import recording_of

MOST_MODULES, MOST_ANIMATED = 8, 3
_REPLAYED = ("--tom", "--lm", "--world")


class Highlight(NamedTuple):
    name: str
    """Of its files."""
    title: str
    words: str
    commands: dict[str, str]
    """Each under what it does."""
    recording: str | None
    gif: bytes | None
    excuse: str
    """Why there is no animation."""


class _Pick(NamedTuple):
    score: float
    cell: Cell
    episode: Any


def highlights(results: Results, labels: Labels, folder: Path) -> Iterator[Highlight]:
    """The user's own modules come first. With no modules, it is the assistants, or the person alone."""
    cells = [cell for cell in results.episodes if cell.tom]
    cells = cells or [cell for cell in results.episodes if cell.assistant not in (ALONE, ORACLE)]
    picks: dict[str, list[_Pick]] = {}
    for cell in sorted(cells or results.episodes, key=is_library_name):
        if ends := _ends(results, cell):
            picks.setdefault(labels.module(cell) + " on recordings" * bool(cell.file), []).extend(ends)
    for number, (module, slug) in enumerate(slugs(list(picks)[:MOST_MODULES]).items()):
        for end, choose in (("best", max), ("worst", min)):
            pick = choose(picks[module], key=lambda pick: pick.score)
            title, words = f"{module}: {end}", _words(results, labels, pick)
            row = results.fetch(pick.cell, pick.episode)
            yield _highlight(row, folder / f"{end}-{slug}.jsonl", title, words, number < MOST_ANIMATED)


def _ends(results: Results, cell: Cell) -> Sequence[_Pick]:
    episodes = results.episodes[cell]
    episodes = episodes[~episodes["failed"]]
    if cell.file:
        scores = episodes["action_accuracy"]
    elif cell.assistant == ALONE:
        scores = -episodes["steps"]
    else:
        episodes, alone = paired(episodes, bound(results, cell, ALONE))
        scores = speed_ups(alone["steps"], episodes["steps"])
    if np.isnan(scores).all():
        return []
    return [_Pick(float(scores[i]), cell, episodes[i]) for i in (np.nanargmax(scores), np.nanargmin(scores))]


def _words(results: Results, labels: Labels, pick: _Pick) -> str:
    _, cell, episode = pick
    place = f"{labels.setting(cell)}, {labels.person(cell)}"
    if cell.file:
        return f"{place}, episode {episode['key']}. It predicted {pick.score:.0%} of the actions."
    outcome = f"{'Done in' if episode['success'] else 'Not done after'} {episode['steps']:.0f} steps"
    for assistant, phrase in ((ALONE, ", against {:.0f} alone"), (ORACLE, " and {:.0f} with the oracle")):
        others = bound(results, cell, assistant)
        steps = others["steps"][others["key"] == episode["key"]]
        outcome += phrase.format(*steps) if len(steps) and cell.assistant != assistant else ""
    return f"{place}, seed {episode['key']}. {outcome}."


def _highlight(row: dict[str, Any], path: Path, title: str, words: str, animate: bool) -> Highlight:
    text, flags = row["recording"], dict(pairwise(shlex.split(row["command"])))
    commands = {} if row["file"] else {"Run it again": row["command"]}
    if text is None:
        return Highlight(path.stem, title, words, commands, None, None, "Its world doesn’t save episodes.")
    try:
        recording = recording_of(json.loads(text), path.name, 1)
    except InputError as error:  # A world of the user's own, or rules of another version.
        recording, excuse = None, f"It can’t be drawn here. {error}"
    else:
        excuse = "" if animate else f"Only the first {MOST_ANIMATED} modules are animated."
    if recording or "--world" in flags:
        more = [word for flag in _REPLAYED if flag in flags for word in (flag, flags[flag])]
        replay = shlex.join(["otherminds", "replay", str(path.absolute()), "--window", *more])
        commands = {"Replay it beside the module’s guesses": replay} | commands
    gif = io.BytesIO()
    if recording and animate:
        write_gif(gif, recording.world, list(recorded_states(recording)), title)
    return Highlight(path.stem, title, words, commands, text, gif.getvalue() or None, excuse)
