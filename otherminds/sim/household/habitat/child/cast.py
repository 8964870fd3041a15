"""The rigid objects: furniture and its doors, things, and agents' bodies."""

from __future__ import annotations

import math
from typing import Any

import habitat_sim
import magnum as mn
import numpy as np

from .cameras import OFFSET

_MOTION = habitat_sim.physics.MotionType
_OFFSTAGE = mn.Vector3(0, -1000, 0)
"""Habitat can't hide an object, but this is beyond every camera's reach."""
_OVERLAPPING = 0.3
_HAND = mn.Vector3(-0.3, 0.85, 0.16)
"""Beside the right hip, where what is held hides nothing that its holder is looking at."""


class Cast:
    """An object has a `mesh`, a `hull`, a `label` and a `role`: fixed, leaf, thing or body."""

    def __init__(
        self, sim: Any, objects: list[dict[str, Any]], marks: list[list[float]], offset: int, floor: float
    ) -> None:
        self._sim, self._entries, self._floor = sim, objects, floor
        self._objects = [self._add(entry, offset) for entry in objects]
        self._bodies = [self._objects[i] for i, entry in enumerate(objects) if entry["role"] == "body"]
        self._held: dict[int, int] = {}
        self._shown: set[int] = set()
        self._jointed = {int(label): _jointed_within(sim, corners) for label, *corners in marks}

    def change(self, moved: list[Any], held: list[list[int]], joints: list[Any]) -> None:
        """Objects with their new matrices or None, the objects in agents' hands, and what is open by ID."""
        for number, matrix in moved:
            self._place(self._objects[number], matrix)
            (self._shown.discard if matrix is None else self._shown.add)(number)
        self._held = {agent: number for agent, number in held}  # noqa: C416 (They are lists.)
        for label, ajar in joints:
            for piece, shut, wide in self._jointed[label]:
                piece.joint_positions = wide if ajar else shut

    def pose(self, poses: list[Any], viewer: int, eye: list[float]) -> None:
        """Stand everyone in their place, as the viewer is to see them."""
        for agent, body in enumerate(self._bodies):
            pose = eye if agent == viewer else poses[agent] if agent < len(poses) else None
            if pose is None or (agent != viewer and math.dist(pose[:2], eye[:2]) < _OVERLAPPING):
                frame = mn.Matrix4.translation(_OFFSTAGE)
            else:
                frame = mn.Matrix4.rotation_y(mn.Rad(math.pi / 2 - pose[2]))
                frame.translation = mn.Vector3(pose[0], self._floor, pose[1])
            if agent in self._held:
                self._objects[self._held[agent]].transformation = frame @ mn.Matrix4.translation(_HAND)
            if agent == viewer:
                frame.translation = _OFFSTAGE
            body.transformation = frame

    def drift(self, seconds: float) -> list[list[float]]:
        """Let go of every thing that is on show. Gives each one's ID, and its drift: upright and sideways."""
        things = [self._objects[i] for i in sorted(self._shown) if self._entries[i]["role"] == "thing"]
        starts = [thing.transformation for thing in things]
        for body in self._bodies:
            body.translation = _OFFSTAGE
        self._sim.step_physics(0.05)  # Bullet takes a drawer that has just been opened to be still moving.
        for thing in things:
            thing.motion_type = _MOTION.DYNAMIC
        self._sim.step_physics(seconds)
        drifts = []
        for i, thing in enumerate(things):
            x, y, z = thing.translation - starts[i].translation
            drifts.append([thing.semantic_id % OFFSET, abs(y), math.hypot(x, z)])
            thing.motion_type, thing.transformation = _MOTION.KINEMATIC, starts[i]
        return drifts

    def _add(self, entry: dict[str, Any], offset: int) -> Any:
        templates, mesh = self._sim.get_object_template_manager(), entry["mesh"]
        if not templates.get_library_has_handle(mesh + "#"):
            template = habitat_sim.attributes.ObjectAttributes()
            template.render_asset_handle, template.collision_asset_handle = mesh, entry["hull"] or mesh
            template.bounding_box_collisions, template.join_collision_meshes = not entry["hull"], False
            template.compute_COM_from_shape, template.com, template.margin = False, mn.Vector3(), 0.0
            template.force_flat_shading = True  # The light is in the mesh's colours.
            templates.register_template(template, mesh + "#")
        made = self._sim.get_rigid_object_manager().add_object_by_template_handle(
            mesh + "#", light_setup_key=habitat_sim.gfx.NO_LIGHT_KEY
        )
        made.motion_type, made.semantic_id = _MOTION.KINEMATIC, entry["label"] + offset
        self._place(made, entry["matrix"])
        if entry["role"] == "fixed":
            made.motion_type = _MOTION.STATIC
        return made

    def _place(self, made: Any, matrix: list[list[float]] | None) -> None:
        if matrix is None:
            made.translation = _OFFSTAGE
        else:
            frame = mn.Matrix4(np.array(matrix, np.float32))
            made.transformation = mn.Matrix4.translation(mn.Vector3(0, self._floor, 0)) @ frame


def _jointed_within(sim: Any, corners: list[float]) -> list[Any]:
    """The scene's own articulated objects in a marked box, with their joints shut and wide open."""
    found, (x0, _, z0, x1, _, z1) = [], corners
    for piece in sim.get_articulated_object_manager().get_objects_by_handle_substring().values():
        x, _, z = piece.transformation.transform_point(piece.aabb.center())
        if x0 <= x <= x1 and z0 <= z <= z1:
            low, high = (np.nan_to_num(ends, posinf=0, neginf=0) for ends in piece.joint_position_limits)
            limited = high > low
            shut = np.where(limited, np.clip(0, low, high), piece.joint_positions)
            wide = np.where(limited, np.where(high - shut >= shut - low, high, low), shut)
            found.append((piece, shut.tolist(), wide.tolist()))
    return found
