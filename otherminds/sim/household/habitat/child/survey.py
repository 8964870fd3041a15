"""What a user's scene says about itself."""

from __future__ import annotations

from typing import Any

import habitat_sim
import magnum as mn


def height_below(sim: Any, floor: float, x: float, y: float, top: float) -> float | None:
    """Of the first surface under a point."""
    ray = habitat_sim.geo.Ray(mn.Vector3(x, floor + top, y), mn.Vector3(0, -1, 0))
    hits = sim.cast_ray(ray, top + 0.5, 0.0).hits
    return hits[0].point[1] - floor if hits else None


def describe(sim: Any, ground: Any) -> dict[str, Any]:
    return {}
