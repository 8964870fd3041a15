"""Many distance fields at once, a byte to a cell, so that the processor works on dozens of cells at a time.

They lie end to end, and each board's ring of wall keeps them apart.
"""

import numpy as np

from otherminds.sim.jit import Array, kernel

BEYOND = 120
"""This far or farther, or out of reach. Two of it still fit in a byte."""


@kernel
def sweep(fields: Array, tolls: Array, stride: int, spare: Array) -> None:
    """Spread distances from the sources that the fields hold. `tolls` are what each cell costs to enter."""
    for i in range(stride):
        spare[i] = spare[len(fields) - 1 - i] = BEYOND
    while _relax(fields, tolls, stride, spare[: len(fields)]):
        _relax(spare[: len(fields)], tolls, stride, fields)


@kernel
def _relax(old: Array, tolls: Array, stride: int, new: Array) -> bool:
    """Returns whether any cell changed. The slices and the casts are what let this loop be vectorised."""
    here, left, right, below = old[stride:], old[stride - 1 :], old[stride + 1 :], old[2 * stride :]
    toll, out, changes = tolls[stride:], new[stride:], np.uint8(0)
    for i in range(len(below)):
        nearest = min(min(left[i], right[i]), min(old[i], below[i]))
        distance = min(here[i], np.uint8(nearest + toll[i]))
        out[i], changes = distance, max(changes, np.uint8(here[i] - distance))
    return bool(changes)
