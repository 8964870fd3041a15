"""The generator of houses, and the walks through them."""

from collections import Counter

import numpy as np
import pytest
from scipy.sparse.csgraph import shortest_path

from otherminds.scenarios import load_scenario
from otherminds.scenarios.household.base import TaskRandom
from otherminds.sim.household.houses.body import Survey
from otherminds.sim.household.houses.tables import FAR, NEXT, TICKS, spot_points


def drawn(name, count):
    scenario = load_scenario(f"household/{name}")
    return [scenario.draw(TaskRandom(seed)) for seed in range(count)]


def test_houses_vary_as_the_manual_says():
    draws = drawn("chores,familiar=0.3", 400)
    houses, things = [world.house for world, _ in draws], sum(len(setting.places) for _, setting in draws)
    rooms = Counter(len(house.rooms) for house in houses)
    assert sorted(rooms) == [4, 5, 6, 7, 8] and min(rooms.values()) > 55
    assert {len(house.things) for house in houses} == set(range(30, 51))
    sides = {side for house in houses for room in house.rooms for side in room.box[2:]}
    assert sides == {tenths / 10 for tenths in range(46, 61)}
    for agent, chance in enumerate((0.3, 0.8)):
        known = sum(len(setting.remembered[agent]) for _, setting in draws)
        assert known / things == pytest.approx(chance, abs=0.015)


@pytest.mark.parametrize(("name", "rooms"), [("chores,rooms=8", 8), ("tidy,wings=3,rooms=3", 9)])
def test_only_a_bathroom_at_a_dead_end_is_private_and_nobody_starts_there(name, rooms):
    for world, setting in drawn(name, 40):
        doors = Counter(room for door in world.house.doors for room in door.rooms)
        private = {room.name for room in world.house.rooms if room.private}
        assert len(world.house.rooms) == len(doors) == rooms
        assert private == ({"bathroom"} if doors["bathroom"] == 1 else set())
        assert not private & set(setting.agents)
        assert all(thing.private == (thing.kind in ("medicine", "diary")) for thing in world.house.things)


@pytest.mark.parametrize(("name", "slowness"), [("chores", 1), ("tidy,wings=3", 3)])
def test_walks_are_the_shortest_and_their_legs_add_up(name, slowness):
    for plain, _ in drawn(name, 12):
        points, rooms, sources, private = spot_points(plain.house, plain.roster)
        metres = slowness * np.linalg.norm(points[:, None] - points, axis=-1)
        world = plain if slowness == 1 else plain.surveyed(Survey(metres))
        legs = np.maximum(1, np.ceil(metres / 1.4 - 1e-9))
        joined = (rooms[:, None] == sources) & (rooms >= 0)
        for ways, allowed in zip(world.tables.ways, (joined, joined & ~private[rooms]), strict=True):
            assert np.array_equal(ways[TICKS], np.minimum(shortest_path(legs * allowed), FAR))
            assert np.array_equal(ways[NEXT] >= 0, (ways[TICKS] > 0) & (ways[TICKS] < FAR))
            start, end = np.nonzero(ways[NEXT] >= 0)
            via = ways[NEXT, start, end]
            assert allowed[start, via].all()
            assert np.array_equal(ways[TICKS, start, end], legs[start, via] + ways[TICKS, via, end])
