"""Frames to a GIF, one at a time. Pillow's own writer would hold them all in memory."""

from collections import Counter
from collections.abc import Iterable
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from otherminds.sim.jit import Array

_UNCHANGED = 255
"""The transparent index, through which the last frame shows."""
_KEEP_LAST_FRAME = 1
_TRAILER = b";"


def choose_colours(frames: Iterable[Array]) -> Array:
    """Up to 255 of the frames' colours, as rows of red, green and blue. A pixel is 0xRRGGBB.

    Each pick is the colour that is worst served so far, for its area. So flat fills come out
    exactly, and the rest goes to the edges of shapes and letters.
    """
    areas: Counter[int] = Counter()
    for frame in frames:
        pixels, counts = np.unique(frame, return_counts=True)
        areas.update(dict(zip(pixels.tolist(), counts.tolist(), strict=True)))
    colours, weights = _channels(np.array(list(areas))), np.array(list(areas.values())) ** 0.7
    chosen, error = list[Array](), np.full(len(colours), 3 * 256**2)
    while len(chosen) < _UNCHANGED and error.any():
        chosen.append(colours[np.argmax(weights * error)])
        error = np.minimum(error, ((colours - chosen[-1]) ** 2).sum(axis=1))
    return np.array(chosen)


def encode(file: BinaryIO, colours: Array, frames: Iterable[tuple[Array, int]]) -> None:
    """Write a looping GIF of frames and their milliseconds. One palette and no dither keep it steady."""
    table = colours.astype(np.uint8).tobytes().ljust(3 * 256, b"\0")
    nearest = np.full(1 << 24, _UNCHANGED, np.uint8)
    last: Array | None = None
    for frame, duration in frames:
        if last is None:
            screen = Image.new("P", (frame.shape[1], frame.shape[0]))
            screen.putpalette(table)
            file.writelines(GifImagePlugin.getheader(screen, info={"loop": 0, "optimize": False})[0])
        changed = np.ones(frame.shape, bool) if last is None else frame != last
        changed[0, 0] |= not changed.any()  # A frame can't be empty.
        rows, columns = np.flatnonzero(changed.any(axis=1)), np.flatnonzero(changed.any(axis=0))
        window = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        patch = np.full(changed[window].shape, _UNCHANGED, np.uint8)
        patch[changed[window]] = _look_up(frame[changed], colours, nearest)
        options = {"duration": duration, "transparency": _UNCHANGED, "disposal": _KEEP_LAST_FRAME}
        chunks = GifImagePlugin.getdata(Image.fromarray(patch), (int(columns[0]), int(rows[0])), **options)
        file.writelines(chunks)
        chunks.clear()  # Pillow keeps this list in a class, where it would wait for the garbage collector.
        last = frame
    file.write(_TRAILER)


def _look_up(pixels: Array, colours: Array, nearest: Array) -> Array:
    """The index of the nearest colour to each pixel. `nearest` remembers those met before."""
    new = np.unique(pixels[nearest[pixels] == _UNCHANGED])
    nearest[new] = np.argmin((colours**2).sum(axis=1) - 2 * _channels(new) @ colours.T, axis=1)
    return nearest[pixels]


def _channels(pixels: Array) -> Array:
    return (pixels[:, None] >> np.array([16, 8, 0]) & 255).astype(np.int32)
