"""The navmesh, as points of the floor plan."""

from __future__ import annotations

import math
from typing import Any

import habitat_sim
import magnum as mn
import numpy as np

from .serving import Refusal
from .survey import height_below

_STEP = 0.5
_STOREY = 0.35
"""Ground this near to the floor's height is part of the floor."""


class Ground:
    """Only the largest island on the floor counts. The rest are such as the tops of tables and beds."""

    def __init__(self, sim: Any, floor: float | None, agent: dict[str, float]) -> None:
        settings = habitat_sim.NavMeshSettings()
        settings.set_defaults()
        settings.agent_radius, settings.agent_height = agent["radius"], agent["eyes"]
        settings.cell_height, settings.agent_max_climb, settings.include_static_objects = 0.05, 0.15, True
        settings.edge_max_error = 1.0
        self.finder = finder = sim.pathfinder
        jointed = sim.get_articulated_object_manager().get_objects_by_handle_substring().values()
        for piece in jointed:
            piece.motion_type = habitat_sim.physics.MotionType.STATIC
        built = sim.recompute_navmesh(finder, settings)
        for piece in jointed:
            piece.motion_type = habitat_sim.physics.MotionType.KINEMATIC
        levels = [self._level(island) for island in range(finder.num_islands if built else 0)]
        areas = [finder.island_area(island) for island in range(len(levels))]
        if floor is None and levels:
            # A flat roof is as large as the floor, so of the large islands it is the lowest.
            lowest = min(
                (i for i, area in enumerate(areas) if area >= max(areas) / 3), key=levels.__getitem__
            )
            floor = self._ground_under(sim, lowest, levels[lowest])
        islands = [i for i in range(len(levels)) if np.abs(self._heights(i) - floor).min() < _STOREY]
        if floor is None or not islands:
            found = ", ".join(sorted({f"{level:.1f}" for level in levels}, key=float))
            lack = f"at that height, but has some at {found}" if found else "to walk on"
            raise Refusal(
                f"The scene has no floor {lack}. Check its 'floor', its scale and which way is 'up'."
            )
        self.floor, self.island = floor, max(islands, key=areas.__getitem__)

    def snap(self, x: float, y: float) -> list[float]:
        point = self.finder.snap_point(self._lift([x, y]), self.island)
        if math.isnan(point[0]):  # Habitat looks only nearby.
            corners = self.corners()
            point = corners[np.hypot(corners[:, 0] - x, corners[:, 2] - y).argmin()]
        return _flat(point)

    def holds(self, point: list[float]) -> bool:
        lifted = self._lift(point)
        return self.finder.is_navigable(lifted, _STOREY) and self.finder.get_island(lifted) == self.island

    def slide(self, start: list[float], end: list[float]) -> list[float]:
        """In short steps, since Habitat won't take one that ends far off the navmesh."""
        at, count = self._lift(start), math.ceil(math.dist(start, end) / _STEP)
        for _ in range(count):
            at = self.finder.try_step(at, at + (self._lift(end) - self._lift(start)) / count)
        return _flat(at)

    def walk(self, start: list[float], end: list[float]) -> tuple[float, list[list[float]]]:
        """The metres of the shortest way, and its corners."""
        path = habitat_sim.ShortestPath()
        path.requested_start, path.requested_end = self._lift(start), self._lift(end)
        self.finder.find_path(path)
        return path.geodesic_distance, [_flat(point) for point in path.points]

    def corners(self) -> Any:
        return np.array(self.finder.build_navmesh_vertices(self.island))

    def _lift(self, point: list[float]) -> Any:
        return mn.Vector3(point[0], self.floor, point[1])

    def _heights(self, island: int) -> Any:
        return np.array([corner[1] for corner in self.finder.build_navmesh_vertices(island)])

    def _ground_under(self, sim: Any, island: int, level: float) -> float:
        """The navmesh floats a little above what it was made from."""
        corners = self.finder.build_navmesh_vertices(island)
        below = (height_below(sim, level, x, y, 0.1) for x, _, y in corners[:: 1 + len(corners) // 50])
        return round(level + float(np.median([drop for drop in below if drop is not None] or [0])), 3)

    def _level(self, island: int) -> float:
        return float(np.percentile(self._heights(island), 25))


def _flat(point: Any) -> list[float]:
    return [round(float(point[0]), 4), round(float(point[2]), 4)]
