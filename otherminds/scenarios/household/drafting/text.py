"""The draft as a file that runs."""

import json
import os
from pathlib import Path
from typing import Any

import yaml

from otherminds.errors import InputError
from otherminds.scenarios.household.drafting.furniture import furniture_of
from otherminds.scenarios.household.drafting.rooms import rooms_of
from otherminds.sim.household.habitat.scouting import Chart
from otherminds.sim.household.houses.catalogue import THINGS
from otherminds.sim.household.houses.house import Backdrop, Furniture, House

_THINGS = ("mug", "book", "keys")
_HEADER = """\
# A draft. Correct it against its picture, which `otherminds scene` draws afresh from this file.
# Lengths are in metres. x and y are Habitat's x and z, and a rectangle is given by its top left corner.
world: household
"""


def draft(backdrop: Backdrop, chart: Chart) -> House:
    rooms, doors = rooms_of(chart) if chart.walkable.sum() >= 100 else ([], [])
    pieces, added = furniture_of(chart, rooms) if rooms else ([], [])
    if len(pieces) < 2 or all(piece.container for piece in pieces):
        raise InputError(
            "The scene has too little floor for two pieces of furniture. Check that it is in metres, "
            "which way is --up, and the height of its --floor."
        )
    things = tuple(THINGS[name] for name in _THINGS)
    backdrop = backdrop._replace(floor=chart.floor, added=tuple(added))
    return House(tuple(rooms), tuple(doors), tuple(pieces), things, backdrop)


def spell(house: House, folder: Path) -> str:
    """With a few things and a goal for each, to start from. Paths go from the file's `folder`."""
    scene: dict[str, Any] = {
        k: v for k, v in (house.backdrop or Backdrop(""))._asdict().items() if v not in (None, ())
    }
    for key in scene.keys() & ("path", "dataset"):
        if Path(scene[key]).is_absolute():
            scene[key] = os.path.relpath(scene[key], folder.resolve())
    target = next(piece for piece in house.furniture if not piece.container)
    others = [piece for piece in house.furniture if piece is not target]
    lists = {
        "rooms": [{"name": room.name, **room.box._asdict()} for room in house.rooms],
        "doors": [door._asdict() for door in house.doors],
        "furniture": [_piece(piece) for piece in house.furniture],
        "things": [
            {"name": t.name, "place": others[i % len(others)].name} for i, t in enumerate(house.things)
        ],
        "goals": [
            {
                "name": f"have the {t.name} at the {target.name}",
                "demands": {"thing": t.name, "place": target.name},
            }
            for t in house.things
        ],
    }
    blocks = [
        f"{key}:\n" + "".join(f"  - {_line(row)}" for row in rows) for key, rows in lists.items() if rows
    ]
    return "\n".join([_HEADER, f"scene: {_line(scene)}", *blocks])


def _piece(piece: Furniture) -> dict[str, Any]:
    place = {"room": piece.room, **piece.box._asdict(), "height": piece.height, "stand": piece.stand}
    return {"name": piece.name, **({} if piece.kind == piece.name else {"kind": piece.kind}), **place}


def _line(entry: dict[str, Any]) -> str:
    plain = json.loads(json.dumps(entry))  # YAML has no tuples.
    return yaml.safe_dump(plain, default_flow_style=True, sort_keys=False, allow_unicode=True, width=10_000)
