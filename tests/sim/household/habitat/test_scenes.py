"""Building a scene's files, which needs no Habitat. trimesh reads them back."""

import dataclasses
import itertools
import json
from pathlib import Path

import numpy as np
import pytest
import trimesh

from otherminds.errors import InputError
from otherminds.sim.household.habitat import assets, containers, staging, surfaces, things
from otherminds.sim.household.habitat.models import Size
from otherminds.sim.household.habitat.shapes import bounds, placed
from otherminds.sim.household.habitat.shelving import Shelving, largest_level
from otherminds.sim.household.houses.catalogue import PIECES, THINGS
from otherminds.sim.household.houses.house import Box, Room
from tests.homes import cottage

pytestmark = pytest.mark.usefixtures("scene_cache")


def stage(house):
    return staging.stage(house, house.roster)


def model(kind):
    piece = PIECES[kind]
    size = Size(*piece[:3])
    return containers.container(kind, size) if piece.container else surfaces.surface(kind, size, piece.tap)


def blocked(mesh, start, end):
    """Whether a line meets any triangle, by Cramer's rule."""
    a, b, c = mesh.triangles.transpose(1, 0, 2)
    sides = np.stack([b - a, c - a, np.broadcast_to(np.subtract(start, end), a.shape)], -1)
    facing = np.abs(np.linalg.det(sides)) > 1e-9
    u, v, t = np.linalg.solve(sides[facing], (start - a)[facing][..., None])[..., 0].T
    return bool(((u >= 0) & (v >= 0) & (u + v <= 1) & (t >= 0) & (t <= 1)).any())


def test_walls_are_solid_but_for_the_doorway():
    file = Path(stage(cottage()).scene["scene"])
    mesh = trimesh.load(
        file.parent / json.loads(file.read_text(encoding="utf-8"))["render_asset"], force="mesh"
    )
    assert mesh.bounds == pytest.approx(np.array([[0, 0, 0], [8, 2.5, 4]]), abs=1e-3)
    across = {y: blocked(mesh, (3, 1, y), (5, 1, y)) for y in (0.5, 1.5, 1.6, 2.4, 2.5)}
    assert across == {0.5: True, 1.5: True, 1.6: False, 2.4: False, 2.5: True}
    assert blocked(mesh, (3, 2.3, 2), (5, 2.3, 2)) and blocked(mesh, (6, 1, 1), (6, -1, 1))


def test_files_are_named_for_their_content_and_made_once(monkeypatch):
    first, house = stage(cottage()), cottage()
    wider = stage(dataclasses.replace(house, rooms=(house.rooms[0], Room("study", Box(4, 0, 5, 4)))))
    assert wider.scene != first.scene and wider.objects == first.objects
    monkeypatch.setattr(assets, "_glb", None)
    assert stage(cottage()).manifest() == first.manifest()


def test_only_so_many_houses_are_kept(monkeypatch, tmp_path):
    monkeypatch.setattr(assets, "folder", lambda: tmp_path)
    monkeypatch.setattr(assets, "_KEPT", 5)
    made = [assets.house_file(seed, lambda: [things.thing("mug", (1, 1, 1))]) for seed in range(12)]
    assert len(list((tmp_path / "houses").iterdir())) == 2 * 5 and made[-1].exists()


def test_with_nowhere_to_keep_scenes_it_says_what_to_set(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setattr(assets, "folder", lambda: tmp_path / "file" / "cache")
    with pytest.raises(InputError, match="XDG_CACHE_HOME"):
        stage(cottage())


def test_a_house_past_the_limit_is_refused():
    house = dataclasses.replace(cottage(), rooms=(Room("kitchen", Box(0, 0, 101, 4)),))
    with pytest.raises(InputError, match=r"101 m wide.*limit is 100"):
        stage(house)


def test_every_thing_has_a_shape_of_its_own_and_fills_its_box():
    looks = set()
    for kind, item in THINGS.items():
        (width, depth, height), part = item.size, things.thing(kind, item.size)
        assert bounds([part])[0] == pytest.approx(np.outer([-0.5, 0.5], [width, height, depth]))
        looks.add(part.colours.tobytes() + part.vertices.tobytes())
    assert len(looks) == len(THINGS)


@pytest.mark.parametrize("kind", PIECES)
def test_furniture_keeps_to_its_footprint_and_containers_open(kind):
    made, piece = model(kind), PIECES[kind]
    boxes = bounds([*made.body, *(part for leaf in made.leaves for part in leaf.mesh)])
    assert np.abs(boxes[..., ::2]).max((0, 1)) == pytest.approx((piece.width / 2, piece.depth / 2), abs=0.03)
    assert boxes[..., 1].min() == 0
    assert bool(made.leaves) == piece.container
    assert all(not np.allclose(leaf.opened, np.eye(4)) for leaf in made.leaves)


def shelving(kind):
    return Shelving(model(kind), np.linalg.inv(placed((0, 1.5, 1.1)) @ placed((0, 0, 0), -0.6, "x")))


@pytest.mark.parametrize("count", [6, len(THINGS)])
def test_things_never_share_space_however_many(count):
    table = shelving("dining table")
    table.hold(dict(enumerate(item.size for item in list(THINGS.values())[:count])))
    assert len(table.places) == count
    for first, second in itertools.combinations(table.places.values(), 2):
        assert (np.abs(first.middle - second.middle) >= first.half + second.half - 1e-6).any()


def test_things_stay_put_when_others_come_and_go():
    table, sizes = shelving("dining table"), [THINGS[kind].size for kind in ("mug", "book", "plate")]
    table.hold({0: sizes[0], 1: sizes[1]})
    mug = table.places[0].middle
    table.hold({0: sizes[0], 2: sizes[2]})
    assert table.places.keys() == {0, 2} and (table.places[0].middle == mug).all()
    assert mug[1] == pytest.approx(0.75 + 0.05)


def test_the_largest_level_of_a_sofa_is_its_seat():
    heights = np.full((6, 5), np.nan)
    heights[:, :1], heights[1:5, 1:4] = 0.9, 0.45
    assert largest_level(heights, np.arange(6), np.arange(5)) == ((1, 4), 0.45, (1, 3))
