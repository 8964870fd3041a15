"""The requests that the child answers."""

from __future__ import annotations

import ctypes
import math
import os
import platform
import sys
from pathlib import Path
from typing import Any

import habitat_sim
from habitat_sim import gfx

from . import survey
from .cameras import Cameras
from .cast import Cast
from .ground import Ground
from .serving import Refusal

_LIGHTS = ((0.8, -0.4, 0.45, 0.5), (-0.8, -0.4, -0.45, 0.42), (-0.4, 0.5, 0.75, 0.28), (0.4, 0.5, -0.75, 0.2))
"""The way that each shines, and how strongly."""
_GL_RENDERER = 0x1F01
_HOUSES = 40
"""Habitat keeps every mesh that it has loaded, so it is started afresh after this many."""


class Studio:
    def __init__(self, memory: Any) -> None:
        if not habitat_sim.built_with_bullet:
            raise Refusal("has a Habitat-Sim that was built without Bullet.")
        self._memory, self._loads = memory, 0
        self._dataset: str | None = ""
        self._sim = _simulator(_configuration("NONE", "", lit=False), "")

    def about(self) -> dict[str, str]:
        return {
            "version": habitat_sim.__version__,
            "python": platform.python_version(),
            "renderer": _renderer(),
        }

    def load(
        self,
        scene: str,
        dataset: str,
        own: bool,
        floor: float | None,
        objects: list[dict[str, Any]],
        marks: list[list[float]],
        labels: int,
        agent: dict[str, float],
    ) -> float:
        """`own` is for a user's scene, with furniture known only by `marks`. Gives the floor's height."""
        vars(self).pop("_cameras", None)  # Their buffers mustn't outlive the GL context that they are in.
        self._open(scene, dataset, own)
        self._cameras = Cameras(self._sim, self._memory, labels, marks if own else None, agent)
        if floor is None:
            floor = Ground(self._sim, None, agent).floor
        self._cast = Cast(self._sim, objects, marks, self._cameras.offset, floor)
        self._ground = Ground(self._sim, floor, agent)
        return self._ground.floor

    def snap(self, points: list[list[float]]) -> list[list[float]]:
        return [self._ground.snap(*point) for point in points]

    def slide(self, starts: list[list[float]], ends: list[list[float]]) -> list[list[float]]:
        return [self._ground.slide(start, ends[i]) for i, start in enumerate(starts)]

    def distances(self, points: list[list[float]], pairs: list[list[int]]) -> list[float]:
        snapped = self.snap(points)
        return [self._ground.walk(snapped[first], snapped[second])[0] for first, second in pairs]

    def path(self, start: list[float], end: list[float]) -> list[list[float]]:
        return self._ground.walk(*self.snap([start, end]))[1]

    def look(self, changes: dict[str, Any], poses: list[Any], strides: list[Any], shots: list[Any]) -> Any:
        reached, sights = [], []
        for agent, metres in strides:
            x, y, heading, _ = poses[agent]
            end = [x + metres * math.cos(heading), y + metres * math.sin(heading)]
            reached.append(self._ground.slide([x, y], end))
            poses[agent][:2] = reached[-1]
        self._cast.change(**changes)
        self._cameras.rewind()
        for agent, cameras, size, count, pose in shots:
            self._cast.pose(poses, agent, pose or poses[agent])
            sights.append(self._cameras.shoot(pose or poses[agent], self._ground.floor, cameras, size, count))
        return {"reached": reached, "sights": sights}

    def drift(self, seconds: float) -> list[list[float]]:
        return self._cast.drift(seconds)

    def heights(self, points: list[list[float]]) -> list[float | None]:
        return [survey.height_below(self._sim, self._ground.floor, *point) for point in points]

    def walkable(self, points: list[list[float]]) -> list[bool]:
        return [self._ground.holds(point) for point in points]

    def describe(self) -> dict[str, Any]:
        corners = self._ground.corners()[:, ::2]
        ends = [corners.min(0).tolist(), corners.max(0).tolist()]
        return {"ends": ends, "regions": survey.regions(self._sim), "objects": survey.objects(self._sim)}

    def overhead(self, box: list[float], size: list[int]) -> Any:
        self._cameras.rewind()
        return self._cameras.overhead(box, size, self._ground.floor)

    def _open(self, scene: str, dataset: str, own: bool) -> None:
        configuration, self._loads = _configuration(scene, dataset, own), self._loads + 1
        # A different seed makes a different configuration, which Habitat loads anew and doesn't just reset.
        configuration.sim_cfg.random_seed = self._loads
        afresh = self._loads % _HOUSES == 0 or dataset != self._dataset
        self._dataset = None  # A load that fails leaves the simulator in no known state.
        try:
            if afresh:
                self._sim.close()
                self._sim = _simulator(configuration, dataset)
            else:
                self._sim.reconfigure(configuration)
        except AssertionError as error:
            raise Refusal(f"Habitat-Sim can't load the scene: {error}") from None
        self._dataset = dataset
        # Habitat's default lights leave walls dark and burn out the floor.
        if own and dataset in ("", "default"):
            lights = [gfx.LightInfo([*way, 0.0], [power] * 3) for *way, power in _LIGHTS]
            self._sim.set_light_setup(lights, gfx.DEFAULT_LIGHTING_KEY)
        for made in self._sim.get_rigid_object_manager().get_objects_by_handle_substring().values():
            made.motion_type = habitat_sim.physics.MotionType.STATIC  # Else the navmesh would run through it.


def _simulator(configuration: Any, dataset: str) -> Any:
    """Habitat prepares image-based lighting as it starts, which takes a software renderer many seconds.

    Our own configurations, which have no dataset, don't need it. The defaults in `data` turn it off, and
    Habitat reads those from the current folder.
    """
    os.chdir(Path(__file__).parents[1 if dataset else 0])
    return habitat_sim.Simulator(configuration)


def _renderer() -> str:
    """Habitat doesn't say, so OpenGL is asked."""
    get_string = ctypes.CFUNCTYPE(ctypes.c_char_p, ctypes.c_uint)
    if sys.platform == "darwin":
        ask = get_string(("glGetString", ctypes.CDLL("/System/Library/Frameworks/OpenGL.framework/OpenGL")))
    else:
        find = ctypes.CDLL("libEGL.so.1").eglGetProcAddress
        find.restype = ctypes.c_void_p
        ask = get_string(find(b"glGetString"))
    return (ask(_GL_RENDERER) or b"unknown").decode()


def _configuration(scene: str, dataset: str, lit: bool) -> Any:
    backend = habitat_sim.SimulatorConfiguration()
    backend.scene_id, backend.enable_physics = scene, True
    backend.scene_dataset_config_file = dataset or "default"
    # Habitat's default of 0 asks for a CUDA device, and ends the process if there is none.
    backend.gpu_device_id = int(os.environ.get("OTHERMINDS_HABITAT_GPU", "").strip() or -1)
    if dataset in ("", "default"):
        backend.override_scene_light_defaults = True
        backend.scene_light_setup = gfx.DEFAULT_LIGHTING_KEY if lit else gfx.NO_LIGHT_KEY
    rig = habitat_sim.agent.AgentConfiguration()
    # Cameras are added as they are asked for, but Habitat loads only what its first ones need.
    rig.sensor_specifications = [Cameras.spec(kind, (1, 1), 90) for kind in ("rgb", "semantic")]
    return habitat_sim.Configuration(backend, [rig])
