"""A user's own Habitat scene: its keys in a house file, drafting that file, and living in it."""

import json
import math
import shutil

import numpy as np
import pytest
import trimesh
import yaml
from PIL import Image
from typer.testing import CliRunner

from otherminds.cli import app
from otherminds.errors import InputError
from otherminds.scenarios import load_scenario
from otherminds.scenarios.household.drafting import text
from otherminds.sim.household.habitat.client import Simulator
from otherminds.sim.household.habitat.inspection import inspect
from otherminds.sim.household.habitat.poses import Shot
from otherminds.sim.household.habitat.scouting import Annotation, Chart
from otherminds.sim.household.houses.house import Backdrop, Box
from tests.homes import cottage

HOUSE = """
scene: %s
rooms: [{name: den, x: 0, y: 0, width: 4, depth: 4}]
furniture:
  - {name: desk, room: den, x: 1, y: 0}
  - {name: chest, room: den}
things: [{name: mug, place: chest}]
goals: [{name: drink, demands: {thing: mug, place: desk}}]
"""


def written(folder, scene):
    (folder / "house.yaml").write_text(HOUSE % scene, encoding="utf-8")
    return load_scenario(str(folder / "house.yaml"))


def scene_command(*arguments):
    return CliRunner().invoke(app, ["scene", *map(str, arguments)], catch_exceptions=False)


def test_paths_go_from_the_file_and_a_piece_with_no_position_is_added(tmp_path):
    assert written(tmp_path, "flat.glb").world.house.backdrop == Backdrop(
        str(tmp_path / "flat.glb"), added=("chest",)
    )
    backdrop = written(tmp_path, "{path: apt_0, dataset: a/b.json, UP: Z, added: Desk}").world.house.backdrop
    assert backdrop == Backdrop("apt_0", str(tmp_path / "a" / "b.json"), "z", None, ("desk", "chest"))


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        ("{path: a.glb, added: [dsek]}", "Did you mean 'desk'"),
        ("{path: a.glb, up: x}", "Unknown axis 'x'"),
        ("{dataset: a.json}", "has no 'path'"),
    ],
)
def test_a_bad_scene_is_refused_with_its_line(tmp_path, scene, message):
    with pytest.raises(InputError, match=f"line 2: .*{message}"):
        written(tmp_path, scene)


def test_regions_with_a_wall_between_become_rooms_that_touch_with_a_door_where_one_can_cross():
    walkable, heights = np.zeros((100, 40), bool), np.zeros((100, 40))
    walkable[2:38, 2:38] = walkable[44:78, 2:38] = walkable[38:44, 26:34] = walkable[84:98, 2:38] = True
    walkable[50:70, :12], heights[52:68, :10] = False, 0.5
    regions = [("Kitchen", 0, 4), ("living_room", 4.2, 3.8), ("shed", 8.2, 1.8)]
    things = [("frl_apartment_couch_01", Box(5.2, 0, 1.6, 1)), ("table lamp", Box(2, 2, 0.3, 0.3))]
    chart = Chart(
        Box(0, 0, 10, 4),
        0.0,
        walkable,
        heights,
        [Annotation(name, Box(x, 0, width, 4), 0, 2.5) for name, x, width in regions],
        [Annotation(name, box, 0, 0.9) for name, box in things],
        None,
    )
    house = text.draft(Backdrop("flat.glb"), chart)
    assert [room[:2] for room in house.rooms] == [
        ("kitchen", (0, 0, 4.1, 4)),
        ("living room", (4.1, 0, 4, 4)),
    ]
    assert house.doors == ((("kitchen", "living room"), (4.1, 3.0)),)
    assert [(piece.name, piece.kind) for piece in house.furniture] == [("couch", "sofa"), ("cupboard",) * 2]
    assert (house.furniture[0].stand, house.backdrop.added) == ((6.0, 1.45), ("cupboard",))


def blocks(path, *corners):
    trimesh.Scene([trimesh.creation.box(bounds=np.reshape(pair, (2, 3))) for pair in corners]).export(path)


@pytest.fixture
def dataset(tmp_path, habitat_assets):
    """Two annotated rooms, a metre above the origin, with a table, a solid dresser and a jointed fridge."""
    floor, walls = (0, 0.9, 0, 8, 1, 4), [(3.9, 1, 0, 4.1, 3.5, 2.5), (3.9, 1, 3.5, 4.1, 3.5, 4)]
    blocks(tmp_path / "flat.glb", floor, *walls)
    blocks(tmp_path / "table.glb", (-0.6, -0.35, -0.4, 0.6, 0.35, 0.4))
    blocks(tmp_path / "dresser.glb", (-0.5, -0.45, -0.25, 0.5, 0.45, 0.25))
    shutil.copytree(habitat_assets / "urdf" / "fridge", tmp_path / "fridge")

    def region(label, left, right):
        loop = [[left, 1, 0], [left, 1, 4], [right, 1, 4], [right, 1, 0]]
        bounds = {"min_bounds": [left, 1, 0], "max_bounds": [right, 3.5, 4]}
        return {
            "name": label,
            "label": label,
            "poly_loop": loop,
            "floor_height": 1,
            "extrusion_height": 2.5,
            **bounds,
        }

    here = {"paths": {".json": ["."]}}
    files = {
        "flat.stage_config": {"render_asset": "flat.glb", "up": [0, 1, 0], "front": [0, 0, -1], "margin": 0},
        "table.object_config": {"render_asset": "table.glb", "margin": 0},
        "dresser.object_config": {"render_asset": "dresser.glb"},
        "fridge.ao_config": {"urdf_filepath": "fridge/fridge.urdf"},
        "rooms.semantic_config": {"region_annotations": [region("kitchen", 0, 3.9), region("study", 4.1, 8)]},
        "home.scene_instance": {
            "stage_instance": {"template_name": "flat"},
            "object_instances": [
                {"template_name": "table", "translation": [6, 1.35, 0.5]},
                {"template_name": "dresser", "translation": [6.5, 1.45, 3.7]},
            ],
            "articulated_object_instances": [
                {"template_name": "fridge", "translation": [0.5, 1.95, 1.5], "fixed_base": True}
            ],
            "semantic_scene_instance": "rooms.semantic_config.json",
            "default_lighting": "no_lights",
        },
        "set.scene_dataset_config": dict.fromkeys(
            (
                "stages",
                "objects",
                "articulated_objects",
                "scene_instances",
                "semantic_scene_descriptor_instances",
            ),
            here,
        ),
    }
    for name, content in files.items():
        (tmp_path / f"{name}.json").write_text(json.dumps(content), encoding="utf-8")
    return tmp_path / "set.scene_dataset_config.json"


def test_a_dataset_is_drafted_from_its_annotations_and_its_containers_open(dataset, tmp_path):
    scene_command("home", "--dataset", dataset, "--out", tmp_path / "home.yaml")
    scenario = load_scenario(str(tmp_path / "home.yaml"))
    house = scenario.world.house
    assert [room.name for room in house.rooms] == ["kitchen", "study"]
    assert house.doors[0].at == pytest.approx((4, 3), abs=0.1)
    assert house.backdrop.floor == pytest.approx(1, abs=0.01)
    pieces = {piece.name: piece for piece in house.furniture}
    assert {name: piece.room for name, piece in pieces.items()} == {
        "table": "study",
        "dresser": "study",
        "fridge": "kitchen",
    }
    assert pieces["table"].box == pytest.approx((5.4, 0.1, 1.2, 0.8), abs=0.02)

    simulator = Simulator(house)
    assert inspect(simulator, {"mug": "table", "book": "dresser", "keys": "fridge"}).faults == []
    assert simulator.position(0)[2] == pytest.approx(0.7 + 0.05, abs=0.005)
    fridge, depths = house.roster.furniture.index("fridge"), []
    for ajar in (False, True):
        simulator.arrange([], np.full(3, -1), np.full(3, ajar))
        [sight] = simulator.look([Shot(0, ("depth",), pose=simulator.stances["fridge"]._replace(pitch=0))])
        assert sight.pixels.furniture.argmax() == fridge
        depths.append(sight.frames["depth"][128, 128])
    assert depths[1] > depths[0] + 0.1  # Its door has swung away.


def test_a_bare_mesh_is_drafted_from_its_flat_tops_and_drawn(habitat_sim, tmp_path):
    blocks(tmp_path / "a flat.glb", (0, -0.1, 0, 6, 0, 5), (1, 0, 1, 2.2, 0.7, 1.8))
    file = tmp_path / "flat.yaml"
    row = json.loads(scene_command(tmp_path / "a flat.glb", "--out", file, "--json").stdout)
    assert (row["rooms"], row["furniture"]) == (1, 2)
    drafted = yaml.safe_load(file.read_text(encoding="utf-8"))
    assert drafted["scene"] == {"path": "a flat.glb", "floor": 0, "added": ["cupboard"]}
    table = drafted["furniture"][0]
    assert (
        math.dist([table[key] for key in ("x", "y", "width", "depth", "height")], (1, 1, 1.2, 0.8, 0.7)) < 0.1
    )
    assert max(Image.open(tmp_path / "flat.png").size) > 1000

    with pytest.raises(InputError, match="already exists"):
        scene_command(tmp_path / "a flat.glb", "--out", file)
    table["x"] += 3
    file.write_text(
        yaml.safe_dump(
            drafted | {"furniture": [table, {"name": "cupboard", "room": "room", "x": 1, "y": 4}]}
        ),
        encoding="utf-8",
    )
    with pytest.raises(InputError, match="no flat top where 'table' is marked"):
        scene_command(file, "--out", tmp_path / "again.png")
    assert (tmp_path / "again.png").exists()


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent.glb", "There is no file"), ("junk.glb", "can't load the scene"), ("junk.txt", "isn't a scene")],
)
def test_what_isnt_a_scene_is_refused_and_nothing_is_written(habitat_sim, tmp_path, name, message):
    for junk in ("junk.glb", "junk.txt"):
        (tmp_path / junk).write_text("junk", encoding="utf-8")
    with pytest.raises(InputError, match=message):
        scene_command(tmp_path / name, "--out", tmp_path / "flat.yaml")
    assert not list(tmp_path.glob("flat.*"))
    assert Simulator(cottage()).stances  # The child is none the worse.


def test_an_episode_succeeds_in_one_of_habitats_own_scenes(habitat_assets, tmp_path):
    file = tmp_path / "room.yaml"
    scene_command(habitat_assets / "scenes" / "simple_room.glb", "--up", "z", "--out", file)
    arguments = ["run", str(file), "--body", "habitat", "--episodes", "2", "--json"]
    rows = CliRunner().invoke(app, arguments, catch_exceptions=False).stdout.splitlines()
    assert [json.loads(row)["success"] for row in rows] == [True, True]
