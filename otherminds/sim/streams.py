"""One seed, many independent streams, with the same draws in Python and in kernels.

A stream is NumPy's SFC64 generator. Python code gets it as a `Generator`; a kernel keeps its four
words in an array. That is how an episode in a batch can equal the same episode run alone.
"""

import numpy as np
from numpy import uint64

from otherminds.errors import InputError
from otherminds.sim.jit import Array, kernel

TASK, CHANCE, FIRST_AGENT = range(3)
"""What a stream is for. Agent i draws from stream `FIRST_AGENT + i`."""

MAX_SEED = 2**62
TRAINING_SEEDS = 1_000_000
"""Seeds from here up are for training. Those below are kept for development and for published figures."""


def stream_words(seed: int, purpose: int) -> Array:
    """The stream as a kernel holds it."""
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"The seed is {seed}. Use a whole number from 0 to 2**62.")
    words = np.empty(4, uint64)
    open_stream(words, int(seed), purpose)
    return words


def stream(seed: int, purpose: int) -> np.random.Generator:
    """The stream as Python code holds it."""
    words = stream_words(seed, purpose)
    bits = np.random.SFC64(int(words[0]))
    bits.state = {"bit_generator": "SFC64", "state": {"state": words}, "has_uint32": 0, "uinteger": 0}
    return np.random.Generator(bits)


@kernel
def open_stream(words: Array, seed: int, purpose: int) -> None:
    key = _scramble(_scramble(uint64(seed)) + uint64(purpose))
    for i in range(3):
        key = _scramble(key)
        words[i] = key
    words[3] = 1


@kernel
def uniform(words: Array) -> float:
    """The next draw from [0, 1), equal to `Generator.random()`."""
    a, b, c, count = words[0], words[1], words[2], words[3]
    bits = a + b + count
    words[0] = b ^ (b >> uint64(11))
    words[1] = c + (c << uint64(3))
    words[2] = ((c << uint64(24)) | (c >> uint64(40))) + bits
    words[3] = count + uint64(1)
    return (bits >> uint64(11)) * 2.0**-53


@kernel
def below(words: Array, count: int) -> int:
    """A whole number from 0, each as likely."""
    return int(uniform(words) * count)


@kernel
def weighted_index(weights: Array, skip: int, draw: float) -> int:
    """The index that a uniform draw picks, leaving out `skip` unless nothing else has weight."""
    total = 0.0
    for i in range(len(weights)):
        if i != skip:
            total += weights[i]
    left, chosen = draw * total, skip
    for i in range(len(weights)):
        if i != skip and weights[i] > 0 and left >= 0:
            left -= weights[i]
            chosen = i
    return chosen


@kernel
def _scramble(key: uint64) -> uint64:
    """One round of SplitMix64."""
    key += uint64(0x9E3779B97F4A7C15)
    key = (key ^ (key >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    key = (key ^ (key >> uint64(27))) * uint64(0x94D049BB133111EB)
    return key ^ (key >> uint64(31))
