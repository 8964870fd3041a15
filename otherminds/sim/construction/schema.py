"""Construction's keys in a recording: `map`, `zones` and `goals`."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field

from otherminds.errors import InputError
from otherminds.files.models import Items, check, fold
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.derived import derive_goals
from otherminds.sim.construction.goals import BlockGoal, Build, Gather, Pair, Stock, Visit, Zone
from otherminds.sim.construction.spelling import (
    MAX_GOALS,
    GoalEntry,
    LotEntry,
    Plan,
    ZoneEntry,
    check_stock,
    count_of,
    expand,
)


# Another program, or a later release, may add keys of its own at any level of a recording.
class _Lot(LotEntry, extra="ignore"):
    pass


class _Goal(GoalEntry, extra="ignore"):
    stock: Sequence[_Lot] | None = None


class _Zone(ZoneEntry, extra="ignore"):
    pass


class _Recorded(Plan, extra="ignore"):
    zones: Mapping[str, _Zone] = Field(default_factory=dict)
    goals: Items[_Goal] = Field(default_factory=list, max_length=MAX_GOALS)


def read(record: Mapping[str, Any]) -> tuple[Board, tuple[Zone, ...], tuple[BlockGoal, ...]]:
    """The start, the zones and the candidate goals, which are derived from the map if there are none."""
    plan = check(_Recorded, record)
    board = plan.board()
    zones = plan.zones_on(board)
    goals = tuple(goal for _, goal in expand(plan.goals, board, zones))
    return board, tuple(zones.values()), goals or derive_goals(board)


def write(start: Board, zones: Sequence[Zone], goals: Sequence[BlockGoal]) -> dict[str, Any]:
    """What `read` turns back into the same start and the same goals, in order."""
    if any(start.carrying) or any(start.grid[y, x] for x, y in start.agents):
        raise InputError("Can't record this start on a map. Start agents empty-handed, on bare floor.")
    if any(isinstance(goal, Visit) for goal in goals) and tuple(goals) == derive_goals(start):
        goals = ()
    record: dict[str, Any] = {"map": start.rows()}
    used = dict.fromkeys([*zones, *(zone for goal in goals for zone in _zones(goal))])
    if len({fold(zone.name) for zone in used}) < len(used):
        raise InputError("Can't record two zones with the same name. Rename one.")
    if used:
        record["zones"] = {z.name: {"x": z.x, "y": z.y, "width": z.width, "height": z.height} for z in used}
    if goals:
        record["goals"] = _grouped([_entry(goal, start) for goal in goals])
    return record


def _zones(goal: BlockGoal) -> list[Zone]:
    if isinstance(goal, Stock):
        return [zone for _, _, zone in goal.lots]
    return [] if isinstance(goal, Pair) else [goal.zone]


def _entry(goal: BlockGoal, start: Board) -> dict[str, Any]:
    if isinstance(goal, Pair):
        return {"pair": [goal.first, goal.second]}
    if isinstance(goal, Build):
        return {"build": list(goal.pattern), "name": goal.name, "zone": goal.zone.name}
    if isinstance(goal, Stock):
        check_stock(goal)
        return {"stock": [{"colour": colour, "count": n, "zone": zone.name} for colour, n, zone in goal.lots]}
    if isinstance(goal, Gather) and goal.count == count_of(goal.colour, start):
        return {"gather": goal.colour, "zone": goal.zone.name}
    raise InputError(
        f"Can't record the goal '{goal}'. Use a pair, a stock, a build, or a gather of a whole colour."
    )


def _grouped(entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Neighbours that differ only by zone become one entry, with a list of zones."""
    groups: list[dict[str, Any]] = []
    for entry in entries:
        if groups and "zone" in entry and groups[-1] | {"zone": entry["zone"]} == entry:
            earlier = groups[-1]["zone"]
            groups[-1]["zone"] = [*(earlier if isinstance(earlier, list) else [earlier]), entry["zone"]]
        else:
            groups.append(entry)
    return groups
