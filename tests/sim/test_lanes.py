"""Each operation on lanes, against numpy's."""

import numpy as np

from otherminds.sim.jit import kernel, lanes


@kernel
def combine(given, value, out):
    one, other = lanes.read(given, 0), lanes.read(given, 1)
    lanes.write(out, 0, lanes.plus(one, other))
    lanes.write(out, 1, lanes.minus(one, other))
    lanes.write(out, 2, lanes.lower(one, other))
    lanes.write(out, 3, lanes.higher(one, other))
    lanes.write(out, 4, lanes.each(value))
    return lanes.differ(one, other)


def test_the_arithmetic_is_that_of_unsigned_bytes():
    rng, out = np.random.default_rng(0), lanes.zeros(6)
    for value in range(256):
        one, other = given = rng.integers(256, size=(2, lanes.WIDTH), dtype=np.uint8)
        combine(given, value, out)
        assert (out[:4] == [one + other, one - other, given.min(0), given.max(0)]).all()
        assert (out[4] == value).all()
        assert not out[5].any()


def test_a_difference_in_any_one_lane_is_found():
    assert not combine(lanes.zeros(2) + 7, 0, lanes.zeros(5))
    for lane in range(lanes.WIDTH):
        given = lanes.zeros(2)
        given[1, lane] = 128
        assert combine(given, 0, lanes.zeros(5))
