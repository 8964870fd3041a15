"""What a scene says about itself."""

from __future__ import annotations

from typing import Any

import habitat_sim
import magnum as mn
import numpy as np


def height_below(sim: Any, floor: float, x: float, y: float, top: float) -> float | None:
    """Of the first surface under a point."""
    ray = habitat_sim.geo.Ray(mn.Vector3(x, floor + top, y), mn.Vector3(0, -1, 0))
    hits = sim.cast_ray(ray, top + 0.5).hits
    return hits[0].point[1] - floor if hits else None


def regions(sim: Any) -> list[Any]:
    """Each annotated room's name, and its least and greatest corners."""
    annotated = sim.semantic_scene.regions if sim.semantic_scene else []
    return [
        [region.category.name() if region.category else "room", *_corners(region.aabb)]
        for region in annotated
        if region
    ]


def objects(sim: Any) -> list[Any]:
    """The same for what a semantic mesh annotates, and for what a dataset places in the scene."""
    annotated = sim.semantic_scene.objects if sim.semantic_scene else []
    found = [[item.category.name(), *_corners(item.aabb)] for item in annotated if item and item.category]
    known = sim.semantic_scene.categories if sim.semantic_scene else []
    categories = {category.index(): category.name() for category in known if category}
    for manager in (sim.get_rigid_object_manager(), sim.get_articulated_object_manager()):
        for handle, made in sorted(manager.get_objects_by_handle_substring().items()):
            label = made.creation_attributes.semantic_id
            name = categories[label] if label and label in categories else handle.rpartition(":")[0]
            found.append(
                [name, *_corners(habitat_sim.geo.get_transformed_bb(made.aabb, made.transformation))]
            )
    return found


def _corners(box: Any) -> list[list[float]]:
    """Releases of 0.3 differ in their boxes."""
    if hasattr(box, "sizes"):
        return [(box.center + side * np.abs(box.sizes) / 2).tolist() for side in (-1, 1)]
    return [list(box.min), list(box.max)]
