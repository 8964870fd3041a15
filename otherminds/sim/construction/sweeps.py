"""Many distance fields at once: a row for each cell, with a field in each of its lanes."""

from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.jit.lanes import differ, each, higher, lower, minus, plus, read, write

BEYOND = 120
"""This far or farther, or out of reach. Two of it still fit in a byte."""


@kernel
def sweep(fields: Array, tolls: Array, stride: int) -> None:
    """Spread distances from the sources that the fields hold. `tolls` are what each cell costs to enter.

    The map must have a ring of wall, and no distance or toll may be over `BEYOND`.
    """
    way = int64(1)
    _scan(fields, tolls, way, stride)
    while _scan(fields, tolls, -way, stride):
        way = -way


@kernel
def _scan(fields: Array, tolls: Array, way: int, stride: int) -> bool:
    """Carry distances right and down, or if the way is -1, left and up. Returns whether any changed."""
    before, gains, cell = each(BEYOND), each(0), stride if way > 0 else len(fields) - 1 - stride
    for _ in range(len(fields) - 2 * stride):
        known, toll = read(fields, cell), read(tolls, cell)
        before = lower(plus(before, toll), lower(known, plus(read(fields, cell - way * stride), toll)))
        write(fields, cell, before)
        gains, cell = higher(gains, minus(known, before)), cell + way
    return differ(gains, each(0))
