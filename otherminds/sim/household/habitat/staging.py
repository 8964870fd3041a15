"""From a house to the files and the list of objects that Habitat loads."""

import math
import os
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from otherminds.errors import InputError
from otherminds.sim.household.dynamics.scene import MAX_AGENTS
from otherminds.sim.household.habitat import assets, containers, surfaces
from otherminds.sim.household.habitat.figures import figure
from otherminds.sim.household.habitat.models import Model, Size
from otherminds.sim.household.habitat.poses import EYE_HEIGHT, FIELD_OF_VIEW, RADIUS, Labels
from otherminds.sim.household.habitat.shapes import Mesh, Vector, joined, placed
from otherminds.sim.household.habitat.shell import WALL, shell
from otherminds.sim.household.habitat.things import thing
from otherminds.sim.household.houses.house import Backdrop, Box, Furniture, House, Roster
from otherminds.sim.jit import Array

MAX_SPAN = 100
"""Metres across a whole house. The navmesh has 400 cells to the square metre."""
_MARGIN = 0.05
_MESHES = (".glb", ".gltf", ".obj", ".ply", ".fbx")


class Fixture(NamedTuple):
    """A piece of furniture in its place."""

    piece: Furniture
    size: Size
    frame: Array
    """From the model to the house."""
    model: Model
    leaves: tuple[int, ...]
    """Their numbers among the objects."""
    built: bool
    """If not, it is part of a user's scene."""


@dataclass
class Staged:
    labels: Labels
    scene: dict[str, Any]
    objects: list[dict[str, Any]] = field(default_factory=list)
    marks: list[list[float]] = field(default_factory=list)
    fixtures: dict[int, Fixture] = field(default_factory=dict)
    """By number in the roster, as is the next."""
    things: dict[int, tuple[int, Vector]] = field(default_factory=dict)
    """Each one's number among the objects, and its size."""

    def manifest(self) -> dict[str, Any]:
        agent = {"eyes": EYE_HEIGHT, "radius": RADIUS, "degrees": FIELD_OF_VIEW}
        rest = {"objects": self.objects, "marks": self.marks, "labels": self.labels.total, "agent": agent}
        return self.scene | rest

    def add(self, role: str, label: int, mesh: object, hull: object = "", matrix: Array | None = None) -> int:
        """With no hull, it collides as a box."""
        place = None if matrix is None else matrix.tolist()
        self.objects.append(
            {"role": role, "label": label, "mesh": str(mesh), "hull": str(hull), "matrix": place}
        )
        return len(self.objects) - 1


def stage(house: House, roster: Roster) -> Staged:
    staged = Staged(
        Labels.of(roster), _built(house) if house.backdrop is None else _own_scene(house.backdrop)
    )
    labels, rooms = staged.labels, {room.name: room.box for room in house.rooms}
    for piece in house.furniture:
        number = roster.furniture.index(piece.name)
        built = house.backdrop is None or piece.name in house.backdrop.added
        staged.fixtures[number] = _fixture(staged, piece, rooms[piece.room], labels.furniture + number, built)
    for item in house.things:
        number = roster.things.index(item.name)
        mesh = assets.mesh_file(("thing", item.kind, item.size), partial(_thing, item.kind, item.size))
        staged.things[number] = staged.add("thing", labels.things + number, mesh), item.size
    for agent in range(MAX_AGENTS):
        staged.add("body", labels.agents + agent, assets.mesh_file(("body", agent), partial(_figure, agent)))
    return staged


def bare(backdrop: Backdrop) -> Staged:
    """A user's scene, with nothing in it yet."""
    return Staged(Labels.of(Roster((), (), ())), _own_scene(backdrop))


def _own_scene(backdrop: Backdrop) -> dict[str, Any]:
    scene, dataset, up, floor, _ = backdrop
    if not os.path.isfile(needed := dataset or scene):  # noqa: PTH113 (Path.is_file raises on a long name.)
        fix = (
            "Check its path."
            if dataset
            else "Check its path, or if it is a name in a dataset, give the dataset."
        )
        raise InputError(f"There is no file {needed}. {fix}")
    path, ours = Path(scene), False
    if path.suffix.lower() in _MESHES and (up or not dataset):
        # Left to itself, Habitat takes any GLB to have z up, which glTF's own standard doesn't.
        beside = path.with_suffix(".stage_config.json")
        ours = up is not None or not beside.is_file()
        scene = str(assets.stage_file(path, up or "y") if ours else beside)
    elif not dataset and path.suffix.lower() != ".json":
        raise InputError(f"{path.name} isn't a scene. Give a mesh ({', '.join(_MESHES)}) or Habitat's JSON.")
    return {"scene": scene, "dataset": dataset or ("" if ours else "default"), "own": True, "floor": floor}


def _built(house: House) -> dict[str, Any]:
    for axis, side in enumerate(("wide", "deep")):
        edges = [edge for _, box, _ in house.rooms for edge in (box[axis], box[axis] + box[axis + 2])]
        if (span := max(edges) - min(edges)) > MAX_SPAN:
            raise InputError(f"The house is {span:g} m {side}, and Habitat's limit is {MAX_SPAN}. Shrink it.")
    scene = assets.house_file((house.rooms, house.doors, house.furniture), partial(shell, house))
    return {"scene": str(scene), "dataset": "", "own": False, "floor": 0.0}


def _fixture(staged: Staged, piece: Furniture, room: Box, label: int, built: bool) -> Fixture:
    dx, dy = _facing(piece, room)
    box = _clear_of_side_walls(piece.box, room, abs(dx)) if built else piece.box
    (x, y), (width, depth) = box.centre, (box.depth, box.width) if dx else (box.width, box.depth)
    # A wall and its curtains take up the edge of the room, so the back of the piece comes forward.
    inset = min(WALL + (0.005 if piece.container else 0.025), depth / 4) if built else 0.0
    size = Size(round(width, 3), round(depth - inset, 3), piece.height)
    frame = placed((x + dx * inset / 2, 0, y + dy * inset / 2), math.atan2(dx, dy))
    content = (piece.kind, size, piece.container, piece.tap, built)
    model = _model(*content)
    if built:
        staged.add("fixed", label, *_files((*content, "body"), model.body), frame)
    else:
        low, high = (
            (piece.box.x, 2 * _MARGIN, piece.box.y),
            (x + piece.box.width / 2, piece.height, y + piece.box.depth / 2),
        )
        staged.marks.append([label, *(end - _MARGIN for end in low), *(end + _MARGIN for end in high)])
    leaves = [
        staged.add("leaf", label, *_files((*content, i), leaf.mesh)) for i, leaf in enumerate(model.leaves)
    ]
    return Fixture(piece, size, frame, model, tuple(leaves), built)


def _clear_of_side_walls(box: Box, room: Box, axis: int) -> Box:
    sides, margin = list(box), min(WALL + 0.015, box[axis + 2] / 4)
    sides[axis] = max(box[axis], room[axis] + margin)
    sides[axis + 2] = min(box[axis] + box[axis + 2], room[axis] + room[axis + 2] - margin) - sides[axis]
    return Box(*sides)


def _facing(piece: Furniture, room: Box) -> tuple[int, int]:
    """Toward where one stands, or else toward the middle of the room."""
    x, y = piece.box.centre
    toward = room.centre if math.dist(piece.stand, (x, y)) < 0.01 else piece.stand
    dx, dy = toward[0] - x, toward[1] - y
    if abs(dx) - piece.box.width / 2 > abs(dy) - piece.box.depth / 2:
        return (1 if dx > 0 else -1), 0
    return 0, (1 if dy >= 0 else -1)


@lru_cache(1024)
def _model(kind: str, size: Size, container: bool, tap: bool, built: bool) -> Model:
    if not built:
        return containers.tray(size) if container else Model([], [])
    return containers.container(kind, size) if container else surfaces.surface(kind, size, tap)


def _files(content: object, mesh: Mesh) -> tuple[Path, Path]:
    """One mesh to draw, and its convex parts for Bullet."""
    return assets.mesh_file(content, lambda: [joined(mesh)]), assets.mesh_file(
        (content, "hull"), lambda: mesh
    )


def _thing(kind: str, size: Vector) -> Mesh:
    return [thing(kind, size)]


def _figure(agent: int) -> Mesh:
    return [joined(figure(agent))]
