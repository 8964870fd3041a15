"""One pass of the renderer, and the frames that are read from it."""

from __future__ import annotations

from typing import Any

import habitat_sim
import magnum as mn
import numpy as np

_FORMATS = {
    "rgb": (mn.PixelFormat.RGBA8_UNORM, np.uint8, (4,), "read_frame_rgba"),
    "depth": (mn.PixelFormat.R32F, np.float32, (), "read_frame_depth"),
    "semantic": (mn.PixelFormat.R32UI, np.uint32, (), "read_frame_object_id"),
}


class Film:
    """`kinds` are the sensor's own, and then `rgb` if it is to keep the colours that it draws anyway."""

    def __init__(self, sim: Any, spec: Any, kinds: tuple[str, ...]) -> None:
        sim.add_sensor(spec)
        self._sim, self._sensor = sim, sim.get_agent(0).scene_node.subtree_sensors[spec.uuid]
        if len(kinds) > 1:
            sim.renderer.bind_render_target(self._sensor, habitat_sim.gfx.Renderer.Flags.VISUALIZE_TEXTURE)
        (rows, columns), self._readings, self._frames = spec.resolution, [], {}
        for kind in kinds:
            layout, dtype, channels, reader = _FORMATS[kind]
            pixels = np.empty((rows, columns, *channels), dtype)
            view = mn.MutableImageView2D(layout, self._sensor.framebuffer_size, pixels.reshape(rows, -1))
            self._readings.append((getattr(self._sensor.render_target, reader), view))
            self._frames[kind] = pixels[::-1]  # OpenGL starts at the bottom.

    def expose(self) -> None:
        self._sim.renderer.draw(self._sensor, self._sim)

    def read(self) -> dict[str, Any]:
        """The next reading overwrites them."""
        for read, view in self._readings:
            read(view)
        return self._frames
