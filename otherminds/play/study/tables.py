"""A study's data as tidy tables: one row for each participant, game, step, answer and rating."""

from collections import Counter
from collections.abc import Iterator
from statistics import median
from typing import Any, TypeAlias

from otherminds.errors import InputError
from otherminds.files.models import fold
from otherminds.play.setup import ROLES
from otherminds.play.study.folder import Folder
from otherminds.play.study.participant import Answered, Participant, Played, Rated, Resumed
from otherminds.play.study.plans import plans
from otherminds.play.study.protocol import Protocol
from otherminds.play.study.schedule import Item, Rating, Trial, schedule

Row: TypeAlias = dict[str, Any]

_WHO, _WHERE = "participant simulated finished", "condition position game"
_COLUMNS = {
    "participants": f"{_WHO} plan order machine consented resumes release folder",
    "games": f"{_WHO} {_WHERE} role scenario task_set seed goal steps success messages reaction_time resumed",
    "steps": f"{_WHO} {_WHERE} step action reaction_time",
    "answers": f"{_WHO} {_WHERE} ask after step choices answer truth correct "
    "model_answer model_correct seconds",
    "ratings": f"{_WHO} {_WHERE} scale rating points seconds",
}
COLUMNS = {table: columns.split() for table, columns in _COLUMNS.items()}


def tables(folder: Folder) -> dict[str, list[Row]]:
    """They follow the design that was run, whatever its file says now."""
    if (protocol := folder.protocol()) is None:
        raise InputError("Nobody has taken part yet. If the data is elsewhere, give --data.").at(folder.path)
    made: dict[str, list[Row]] = {table: [] for table in COLUMNS}
    participants = folder.participants()
    for one, label in zip(participants, _labels(participants), strict=True):
        items = schedule(protocol, one.enrolment.plan)
        who = {"participant": label, "simulated": one.enrolment.simulated, "finished": one.done >= len(items)}
        for table, row in _rows(one, protocol, items):
            made[table].append(row | who)
    return made


def shared_ids(participants: list[Participant]) -> list[str]:
    """The IDs that more than one machine gave out."""
    counts = Counter(fold(one.id) for one in participants)
    return sorted({one.id for one in participants if counts[fold(one.id)] > 1})


def _labels(participants: list[Participant]) -> list[str]:
    shared = shared_ids(participants)
    return [f"{one.id} ({one.folder.name})" if one.id in shared else one.id for one in participants]


def _rows(one: Participant, protocol: Protocol, items: list[Item]) -> Iterator[tuple[str, Row]]:
    design = protocol.design
    order = [design.conditions[i].name for i in plans(len(design.conditions))[one.enrolment.plan - 1].order]
    resumes = [entry.item for entry in one.entries if isinstance(entry, Resumed)]
    about = {"order": " > ".join(order), "resumes": len(resumes), "folder": one.folder.name}
    yield "participants", one.enrolment.model_dump() | about
    for entry in one.entries:
        item, row = items[entry.item] if entry.item < len(items) else None, entry.model_dump()
        if isinstance(entry, Rated) and isinstance(item, Rating):
            scale = {"scale": item.scale.name, "points": item.scale.points}
            yield "ratings", row | item.place._asdict() | scale
        elif isinstance(entry, Answered) and isinstance(item, Trial):
            yield "answers", row | item.place._asdict() | _marks(entry)
        elif isinstance(entry, Played) and isinstance(item, Trial):
            steps = _steps(one, entry.item, item)
            yield from (("steps", step) for step in steps)
            times = [step["reaction_time"] for step in steps if step["reaction_time"] is not None]
            game = {
                "role": item.block.role,
                "scenario": design.scenario_of(item.block),
                "task_set": item.task_set,
                "seed": item.seed,
                "reaction_time": median(times) if times else None,
                "resumed": entry.item in resumes,
            }
            yield "games", row | item.place._asdict() | game


def _marks(entry: Answered) -> Row:
    """A tie among n likeliest choices earns the module 1/n."""
    return {
        "choices": len(entry.choices),
        "correct": entry.answer == entry.truth,
        "model_answer": " | ".join(entry.model_answers),
        "model_correct": (entry.truth in entry.model_answers) / len(entry.model_answers),
    }


def _steps(one: Participant, index: int, trial: Trial) -> list[Row]:
    """The participant's own. A spectator has none."""
    if not (seats := ROLES[trial.block.role].seats):
        return []
    if (record := one.saved_game(index)) is None:
        raise InputError("This recording is missing. Copy or merge the folder again.").at(
            one.recording(index)
        )
    seat = seats[0]
    times = record.get("reaction_times")
    return [
        trial.place._asdict()
        | {"step": i + 1, "action": actions[seat], "reaction_time": times[i][seat] if times else None}
        for i, actions in enumerate(record["actions"])
    ]
