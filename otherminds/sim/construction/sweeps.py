"""Many distance fields at once, a byte to a cell, so that the processor works on dozens of cells at a time.

They may lie end to end, where each board's ring of wall keeps them apart, or be interleaved cell by cell.
"""

import numpy as np

from otherminds.sim.jit import Array, kernel

BEYOND = 120
"""This far or farther, or out of reach. Two of it still fit in a byte."""


@kernel
def sweep(fields: Array, tolls: Array, across: int, down: int, spare: Array) -> None:
    """Spread distances from the sources that the fields hold. `tolls` are what each cell costs to enter.

    A cell's neighbours are `across` and `down` places from it. The first and last rows must be wall.
    """
    for i in range(down):
        spare[i] = spare[len(fields) - 1 - i] = BEYOND
    while _relax(fields, tolls, across, down, spare[: len(fields)]):
        _relax(spare[: len(fields)], tolls, across, down, fields)


@kernel
def _relax(old: Array, tolls: Array, across: int, down: int, new: Array) -> bool:
    """Returns whether any cell changed. The slices and the casts are what let this loop be vectorised."""
    here, left, right, below = old[down:], old[down - across :], old[down + across :], old[2 * down :]
    toll, out, changes = tolls[down:], new[down:], np.uint8(0)
    for i in range(len(below)):
        nearest = min(min(left[i], right[i]), min(old[i], below[i]))
        distance = min(here[i], np.uint8(nearest + toll[i]))
        out[i], changes = distance, max(changes, np.uint8(here[i] - distance))
    return bool(changes)
