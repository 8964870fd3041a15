"""Bringing the data of several machines into one folder."""

from collections.abc import Sequence
from typing import NamedTuple

from otherminds.errors import InputError
from otherminds.files.output import replace_all
from otherminds.play.study.folder import Folder
from otherminds.play.study.participant import LOG, Participant


class Merged(NamedTuple):
    added: int
    updated: int
    deleted: int
    """Those who withdrew on another machine."""
    stale: list[Folder]
    """The sources that still hold someone who withdrew elsewhere."""


def merge(sources: Sequence[Folder], target: Folder, name: str) -> Merged:
    """The sources are only read. A fault in any stops the merge before it changes anything."""
    for source in sources:
        if not source.protocol_file.is_file():
            problem = InputError("This is no study's folder. Name the one that holds study.json.")
            raise problem.at(source.path)
        source.refuse_simulated()
    with target.changing():
        started = [(folder, protocol) for folder in (target, *sources) if (protocol := folder.protocol())]
        for folder, protocol in started:
            if protocol.design.name != name:
                problem = InputError(f"This holds the study {protocol.design.name!r}. Leave it out.")
                raise problem.at(folder.path)
            if change := started[0][1].difference(protocol):
                problem = InputError(
                    f"This ran another design than {started[0][0].path}, differing in {change}. "
                    "Export each by itself, with --data."
                )
                raise problem.at(folder.path)
        withdrawn = target.withdrawn().union(*(source.withdrawn() for source in sources))
        here = {one.folder.name: one for one in target.participants()}
        newest, stale = dict(here), []
        for source in sources:
            theirs = {one.folder.name: one for one in source.participants()}
            stale += [source] if withdrawn & theirs.keys() else []
            for key in theirs.keys() - withdrawn:
                newest[key] = _further(newest[key], theirs[key]) if key in newest else theirs[key]
        incoming = {key: one for key, one in newest.items() if one is not here.get(key)}
        for key in incoming:
            target.refuse_busy(key)
        target.erase(withdrawn)
        if incoming:
            target.fix(started[0][1], started[0][0].design_copy.read_bytes())
        for one in incoming.values():
            _copy(one, target)
    updated = len(incoming.keys() & here.keys())
    return Merged(len(incoming) - updated, updated, len(withdrawn & here.keys()), stale)


def _further(ours: Participant, theirs: Participant) -> Participant:
    """Of two copies of one participant, the one that goes on from the other."""
    if any(one != other for one, other in zip(ours.entries, theirs.entries, strict=False)):
        raise InputError(
            f"{ours.id!r} carried on in two places: {ours.folder} and {theirs.folder}. "
            "Move away the one that you don't want."
        )
    return max(ours, theirs, key=_extent)


def _extent(one: Participant) -> tuple[int, int]:
    return len(one.entries), sum(file.stat().st_size for file in one.folder.glob("game-*"))


def _copy(one: Participant, target: Folder) -> None:
    """The log goes first, so that even a copy which is cut short can be found and withdrawn."""
    folder = target.people / one.folder.name
    folder.mkdir(exist_ok=True)
    names = [LOG, *(file.name for file in one.folder.glob("game-*"))]
    replace_all({folder / name: (one.folder / name).read_bytes() for name in names})
    for old in list(folder.glob("game-*")):
        if old.name not in names:  # A journal that has since been folded in.
            old.unlink()
