"""One rig of cameras, which goes to whoever looks."""

from __future__ import annotations

import math
from typing import Any

import habitat_sim
import magnum as mn
import numpy as np

from .film import Film

_KINDS = {
    "rgb": habitat_sim.SensorType.COLOR,
    "depth": habitat_sim.SensorType.DEPTH,
    "semantic": habitat_sim.SensorType.SEMANTIC,
}
OFFSET = 1 << 20
"""Added to our IDs in a user's scene, which has IDs of its own."""
_BELOW_CEILING = 2.0


class Cameras:
    """`marks` has a row for each piece of a user's furniture: its ID, and its least and greatest corners."""

    def __init__(
        self, sim: Any, memory: Any, labels: int, marks: list[list[float]] | None, agent: dict[str, float]
    ) -> None:
        self._sim, self._memory, self._labels, self._marks, self._agent = sim, memory, labels, marks, agent
        self.offset, self._used = 0 if marks is None else OFFSET, 0
        self._rig = sim.get_agent(0).scene_node
        self._films: dict[Any, Film] = {}

    @staticmethod
    def spec(kind: str, size: tuple[int, int], degrees: float) -> Any:
        spec = habitat_sim.CameraSensorSpec()
        spec.uuid, spec.sensor_type = f"{kind} {size} {degrees}", _KINDS[kind]
        spec.resolution, spec.position, spec.hfov = list(size), [0.0, 0.0, 0.0], degrees
        spec.channels, spec.near, spec.far = 4 if kind == "rgb" else 1, 0.05, 100.0
        return spec

    def rewind(self) -> None:
        """The parent has read the last frames, so the next can take their place."""
        self._used = 0

    def shoot(self, pose: list[float], floor: float, wanted: list[str], size: int, count: bool) -> Any:
        """Where each wanted frame is in shared memory, and how many pixels have each ID."""
        x, y, heading, pitch = pose
        self._aim(mn.Vector3(x, floor + self._agent["eyes"], y), -heading - math.pi / 2, pitch)
        kinds = {*wanted, "semantic"} if count else {*wanted}
        if self._marks is not None and "semantic" in kinds:
            kinds.add("depth")
        frames = self._draw(kinds, size)
        if self._marks is not None and "semantic" in kinds:
            frames["semantic"] = self._relabel(frames["semantic"], frames["depth"], floor)
        shared = {kind: self._share(kind, frames[kind]) for kind in wanted}
        return shared, self._count(frames["semantic"]) if count else None

    def overhead(self, box: list[float], size: list[int], floor: float) -> Any:
        """A rectangle of the plan, from just below the ceiling."""
        (x, y, width, depth), spec = box, self.spec("rgb", (size[1], size[0]), 90)
        spec.sensor_subtype, spec.ortho_scale = habitat_sim.SensorSubType.ORTHOGRAPHIC, 1 / width
        self._aim(mn.Vector3(x + width / 2, floor + _BELOW_CEILING, y + depth / 2), 0.0, -math.pi / 2)
        film = self._films["overhead", len(self._films)] = self._film(spec, ("rgb",))
        film.expose()
        return self._share("rgb", film.read()["rgb"])

    def _aim(self, eye: Any, yaw: float, pitch: float) -> None:
        turn = mn.Quaternion.rotation(mn.Rad(yaw), mn.Vector3.y_axis())
        self._rig.translation = eye
        self._rig.rotation = turn * mn.Quaternion.rotation(mn.Rad(pitch), mn.Vector3.x_axis())

    def _draw(self, kinds: set[str], size: int) -> dict[str, Any]:
        """Depth and colour take one pass. The IDs take another, since a scan has a second mesh for them."""
        films = []
        for possible in (("depth", "rgb"), ("semantic",)):
            if together := tuple(kind for kind in possible if kind in kinds):
                if (together, size) not in self._films:
                    spec = self.spec(together[0], (size, size), self._agent["degrees"])
                    self._films[together, size] = self._film(spec, together)
                films.append(self._films[together, size])
        for film in films:
            film.expose()
        return {kind: frame for film in films for kind, frame in film.read().items()}

    def _film(self, spec: Any, kinds: tuple[str, ...]) -> Film:
        spec.uuid = f"eye {len(self._films)}"
        return Film(self._sim, spec, kinds)

    def _share(self, kind: str, frame: Any) -> list[Any]:
        shape = (*frame.shape[:2], 3) if kind == "rgb" else frame.shape
        dtype = {"rgb": "uint8", "depth": "float32", "semantic": "int32"}[kind]
        out: Any = np.ndarray(shape, dtype, self._memory, self._used)
        if kind == "rgb":
            for channel in range(3):  # Several times as fast as copying three of every four bytes.
                out[..., channel] = frame[..., channel]
        else:
            out[:] = frame
        place, self._used = [self._used, shape, dtype], self._used + -(-out.nbytes // 64) * 64
        return place

    def _count(self, frame: Any) -> list[int]:
        """By runs, of which there are far fewer than pixels."""
        flat = frame[::-1].ravel()  # As it lies in memory.
        ends = np.append(np.flatnonzero(flat[1:] != flat[:-1]), len(flat) - 1)
        return np.bincount(flat[ends], np.diff(ends, prepend=-1), self._labels).astype(int).tolist()

    def _relabel(self, ids: Any, depth: Any, floor: float) -> Any:
        """A pixel of the user's scene belongs to the piece whose marked box it lies in."""
        ours, labels = ids >= OFFSET, np.zeros(ids.shape, np.int32)
        steps = (np.arange(len(ids), dtype=np.float32) * 2 + 1) / len(ids) - 1
        steps *= math.tan(math.radians(self._agent["degrees"]) / 2)
        frame = np.array(self._rig.absolute_transformation(), np.float32)
        x, y, z = (a[3] + depth * (a[0] * steps - a[1] * steps[:, None] - a[2]) for a in frame[:3])
        y, hit = y - floor, depth > 0
        for label, x0, y0, z0, x1, y1, z1 in self._marks or ():
            labels[hit & (x > x0) & (x < x1) & (y > y0) & (y < y1) & (z > z0) & (z < z1)] = label
        labels[ours] = ids[ours] - OFFSET
        return labels
