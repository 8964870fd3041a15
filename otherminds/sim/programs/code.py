"""A program as kernels hold it: a header and then a row for each clause. `language` says what they mean.

A *test* is 0 for none, or else 1 + 2 × a fact's number, and one more to negate it.
"""

import numpy as np

from otherminds.sim.jit import Array, inlined, kernel

MOST_CLAUSES, FIELDS = 20, 12
HEADER = 0
LENGTH, PRELUDE, EAGER, REFLEX, WHEN, EVERY, TICKS, SINCE = range(8)
"""The header's fields. REFLEX is 1 + a deed, or 0. SINCE is for inference, and the machine ignores it."""
DEED, GUARD, TIMES, UNTIL, STUCK, SWERVE, TURN, GROWTH, CYCLE, SPAN, ROUNDS, LEAVE = range(FIELDS)
"""A clause's fields. SWERVE and TURN are columns of the repertoire's `ring`."""
STOP, PERSIST, VEER, SEEK, VEER_AND_STOP, VEER_AND_WAIT = range(6)
"""What to do when STUCK."""


def blank_codes(count: int) -> Array:
    return np.zeros((count, 1 + MOST_CLAUSES, FIELDS), np.int16)


@inlined
def holds(test: int, facts: Array) -> bool:
    return facts[(test - 1) >> 1] == test & 1


@kernel
def copy_code(source: Array, target: Array) -> None:
    for row in range(source[HEADER, LENGTH] + 1):
        for field in range(FIELDS):
            target[row, field] = source[row, field]


@kernel
def well_formed(code: Array) -> bool:
    """Inner loops don't overlap, and each lies wholly in the prelude or wholly after it."""
    first = 1
    for clause in range(1, code[HEADER, LENGTH] + 1):
        if code[clause, SPAN] > clause - first + 1:
            return False
        if code[clause, SPAN] or clause == code[HEADER, PRELUDE]:
            first = clause + 1
    return 0 <= code[HEADER, PRELUDE] <= code[HEADER, LENGTH]
