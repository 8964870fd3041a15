"""A house in real Habitat-Sim."""

import dataclasses
import math
import os
import pickle
import signal

import numpy as np
import pytest

from otherminds.errors import InputError, TransientError
from otherminds.scenarios import load_scenario
from otherminds.sim.household.dynamics.scene import IN_HAND
from otherminds.sim.household.dynamics.setting import setting_of
from otherminds.sim.household.habitat.client import Simulator
from otherminds.sim.household.habitat.inspection import inspect
from otherminds.sim.household.habitat.poses import CAMERAS, Move, Pose, Shot
from otherminds.sim.household.habitat.shelving import Shelving
from otherminds.sim.household.houses.house import Box, Furniture
from tests.homes import PLACES, cottage

pytestmark = pytest.mark.usefixtures("habitat_sim")

CUPBOARD, DESK, MUG, BOOK = 0, 1, 0, 1
WHERE, SHUT = np.array([CUPBOARD, DESK, DESK]), np.zeros(2)


def house(*more):
    """Two rooms of 4 by 4 m, side by side, with a door at (4, 2)."""
    cupboard = Furniture("cupboard", "cupboard", "kitchen", Box(1, 0, 0.8, 0.5), 1.9, (1.4, 0.9), True)
    desk = Furniture("desk", "desk", "study", Box(6, 0, 1.2, 0.6), 0.75, (6.6, 1))
    return dataclasses.replace(cottage(), furniture=(cupboard, desk, *more))


def seen(simulator, agent=0):
    return simulator.look([Shot(agent)])[0].pixels


@pytest.mark.parametrize(
    ("name", "seed"), [*(("household/chores", seed) for seed in range(4)), ("examples/flat.yaml", 0)]
)
def test_all_is_reached_seen_and_at_rest_and_what_is_shut_away_is_hidden(root, monkeypatch, name, seed):
    monkeypatch.chdir(root)
    task = load_scenario(name).task(seed)
    world = task.world
    found = inspect(Simulator(world.house, world.roster), setting_of(world, task.start).places)
    assert found.faults == []
    assert len(found.pixels) == len(found.drifts) == len(world.house.things) > len(found.leaks) > 0


@pytest.mark.parametrize("error", [0.03, -0.03])
def test_the_inspection_notices_a_thing_that_floats_or_sinks(monkeypatch, error):
    place = Shelving._place
    monkeypatch.setattr(
        Shelving, "_place", lambda *a: (p := place(*a))._replace(middle=p.middle + np.array([0, error, 0]))
    )
    assert any(fault.startswith("mug moves") for fault in inspect(Simulator(house()), PLACES).faults)


def test_a_walk_goes_round_by_the_door():
    simulator, points = Simulator(house()), np.array([(3, 3.5), (5, 3.5), (1, 3.5)])
    metres = simulator.distances(points)
    # The doorway ends at y = 2.45, and a body keeps 0.15 m from it.
    assert metres[0, 1] == metres[1, 0] == pytest.approx(2 * math.hypot(0.85, 1.2) + 0.3, abs=0.15)
    assert (metres[0, 2], metres[0, 0]) == pytest.approx((2, 0))
    path = simulator.path((3, 3.5), (5, 3.5))
    assert np.hypot(*np.diff(path, axis=0).T).sum() == pytest.approx(metres[0, 1], abs=0.01)
    assert simulator.snap([(6.6, 0.4)])[0] == pytest.approx((6.6, 0.75), abs=0.08)


def test_steps_turn_and_stop_at_a_wall_and_depth_is_in_metres():
    simulator = Simulator(house())
    simulator.arrange([Pose(2, 2, 0)], WHERE, SHUT)
    [sight] = simulator.look([Shot(0, CAMERAS, 64)], {0: Move(0.5, math.pi / 2)})
    assert simulator.poses[0] == pytest.approx((2, 2.5, math.pi / 2, 0))
    assert [(f.shape, f.dtype) for f in sight.frames.values()] == [
        ((64, 64, 3), np.uint8),
        ((64, 64), np.float32),
        ((64, 64), np.int32),
    ]
    assert sight.frames["depth"][32, 32] == pytest.approx(1.5, abs=0.07)
    simulator.look([], {0: Move(5, look=-9)})
    assert simulator.poses[0] == pytest.approx((2, 3.8, math.pi / 2, math.radians(-80)), abs=0.07)


def test_cameras_that_share_a_pass_show_what_each_shows_alone():
    simulator = Simulator(house())
    simulator.arrange([simulator.stances["desk"]], WHERE, SHUT)
    together, *alone = simulator.look([Shot(0, CAMERAS), *(Shot(0, (camera,)) for camera in CAMERAS)])
    for camera, sight in zip(CAMERAS, alone, strict=True):
        assert len(np.unique(sight.frames[camera])) > 2
        assert (together.frames[camera] == sight.frames[camera]).mean() > 0.999
    simulator.arrange([Pose(6.6, 3.5, -math.pi / 2)], WHERE, SHUT)
    rows, _ = np.nonzero(simulator.look([Shot(0, CAMERAS)])[0].frames["semantic"])
    assert rows.min() > 128  # The desk is below the eyes, so the frame is the right way up.


def test_one_sees_what_is_ahead_and_not_what_is_behind_or_through_a_wall():
    simulator = Simulator(house())
    at_desk = simulator.stances["desk"]
    simulator.arrange([at_desk, Pose(6.6, 3.5, -math.pi / 2), Pose(3, 0.5, 0)], WHERE, SHUT)
    [sight] = simulator.look([Shot(0, ("semantic",))])
    assert np.concatenate(sight.pixels).tolist() == np.bincount(sight.frames["semantic"].ravel())[1:].tolist()
    assert sight.pixels.things[BOOK] and sight.pixels.furniture[DESK] and not sight.pixels.agents.any()
    assert np.flatnonzero(seen(simulator, 1).agents).tolist() == [0]
    assert not np.concatenate(seen(simulator, 2)).any()


def test_opening_shows_a_thing_and_picking_and_placing_move_it():
    simulator = Simulator(house())
    at_cupboard, at_desk = simulator.stances.values()
    watcher = Pose(6.6, 3, -math.pi / 2, -0.3)
    steps = [
        (at_cupboard, CUPBOARD, False, [False, False]),
        (at_cupboard, CUPBOARD, True, [True, False]),
        (at_desk, IN_HAND, True, [True, True]),
        (at_cupboard, DESK, True, [False, True]),
    ]
    for pose, place, ajar, expected in steps:
        simulator.arrange([pose, watcher], np.array([place, DESK, DESK]), np.array([ajar, False]))
        assert [bool(seen(simulator, agent).things[MUG]) for agent in (0, 1)] == expected
    x, y, height = simulator.position(MUG)
    assert 6 < x < 7.2 and 0 < y < 0.6 and height == pytest.approx(0.8)


def test_two_houses_share_one_child_and_each_keeps_its_state():
    first, second = Simulator(house()), Simulator(cottage())
    first.arrange([first.stances["cupboard"]], WHERE, np.ones(2))
    frames = []
    for _ in range(2):
        frames.append(first.look([Shot(0, ("rgb",))])[0].frames["rgb"])
        second.snap([(1, 1)])
    assert first.child is second.child and (frames[0] == frames[1]).all()
    with pytest.raises(TypeError, match="can't be pickled"):
        pickle.dumps(first)


def test_a_killed_child_is_transient_and_the_next_episode_has_another():
    first = Simulator(house())
    os.kill(first.child.pid, signal.SIGKILL)
    with pytest.raises(TransientError, match="died"):
        first.snap([(1, 1)])
    assert Simulator(house()).stances == first.stances


def test_a_blocked_doorway_is_refused():
    wardrobe = Furniture("wardrobe", "wardrobe", "kitchen", Box(3.4, 1.4, 0.6, 1.2), 2, (3, 2), True)
    with pytest.raises(InputError, match="nobody can walk into"):
        Simulator(house(wardrobe))
