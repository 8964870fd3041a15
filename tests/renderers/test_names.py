from itertools import combinations

import numpy as np
from pygame import Rect

from otherminds.renderers.construction.names import zone_names
from otherminds.sim.construction.goals import Zone


def test_a_name_goes_on_a_wall_if_its_zone_touches_one():
    walls = np.pad(np.zeros((5, 5), bool), 1, constant_values=True)
    edge, middle = zone_names([Zone("west", 1, 2, 1, 2), Zone("middle", 3, 3, 1, 1)], walls, 40)
    assert edge.on_wall and Rect(0, 0, 40, 280).contains(edge.spot)
    assert not middle.on_wall and middle.spot.colliderect(120, 120, 40, 40)


def test_crowded_names_stay_apart_and_on_the_map():
    zones = [Zone(f"a long name {x} {y}", x, y, 1, 1) for x in range(8) for y in range(8)]
    spots = [name.spot for name in zone_names(zones, np.zeros((8, 8), bool), 20)]
    assert len(spots) >= 8
    assert all(Rect(0, 0, 160, 160).contains(spot) for spot in spots)
    assert not any(a.colliderect(b) for a, b in combinations(spots, 2))
