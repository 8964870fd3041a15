"""Running a program along the trace, and how likely that makes it.

The program's action gets 1 − ε and the others share ε, which is summed out. So is the manner: an action
that only another manner would give is a *quirk*, with a rate of its own.
"""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp

from otherminds.sim.jit import Array, copy_into, int64, kernel
from otherminds.sim.programs.code import HEADER, LENGTH, SINCE, SWERVE, TURN
from otherminds.sim.programs.machine import (
    ACTING,
    CLAUSE,
    DONE,
    MOST_TURNS,
    OWED,
    ROUND,
    advance,
    blank_registers,
    deed_of,
    start,
)
from otherminds.sim.programs.repertoire import MANNERS
from otherminds.tom.programs.trace import EVERY_MANNER, MOST_ROWS, Rows

_EPSILONS = {0.004: 0.6, 0.04: 0.15, 0.12: 0.15, 0.35: 0.1}
_QUIRKS = {0.01: 0.6, 0.1: 0.25, 0.35: 0.15}
"""Each rate, with its prior."""
_OUT_OF_STEP, _LOOK_AHEAD, _MOVED_ON = 2, 5, 0.3
"""After two misses within so many rows it looks for its place again, and judges each by so many more. After
a stretch out of sight, there is that chance that the person has moved on to another clause."""

SLIPS, CONTESTED, QUIRKS, EFFORT, PLANES = range(5)
"""A run's tally. From PLANES on it holds each manner's misses, a bit of each count in each word."""
_BITS = 8


def _summed_out(rates: dict[float, float]) -> Array:
    """Trials × misses: the log chance of one such sequence."""
    trials, misses = np.ogrid[: MOST_ROWS + 2, : MOST_ROWS + 2]
    terms = [
        math.log(p) + misses * math.log(r) + (trials - misses) * math.log1p(-r) for r, p in rates.items()
    ]
    return logsumexp(terms, axis=0)


SLIP_TABLE, QUIRK_TABLE = _summed_out(_EPSILONS), _summed_out(_QUIRKS)


class Noise(NamedTuple):
    manners: Array
    """The prior over them."""
    slips: Array = SLIP_TABLE
    quirks: Array = QUIRK_TABLE


class Run(NamedTuple):
    """What is left by running a program."""

    registers: Array
    spare: Array
    tally: Array
    acting: Array
    """By row: the clause that acted, or its complement, which is negative, if it missed."""

    @classmethod
    def blank(cls) -> "Run":
        registers, spare = blank_registers(2)
        return cls(registers, spare, np.zeros(PLANES + _BITS, np.int64), np.zeros(MOST_ROWS + 1, np.int64))


@kernel
def log_likelihood(code: Array, ring: Array, rows: Rows, noise: Noise, floor: float, run: Run) -> float:
    """Of the rows from the program's SINCE on. It gives up with −∞ once that must be below `floor`."""
    registers, tally, first, end = run.registers, run.tally, code[HEADER, SINCE], len(rows.steps)
    facts, marks, steps, acting = rows.facts, rows.marks, rows.steps, run.acting
    start(code, registers)
    for plane in range(PLANES, PLANES + _BITS):
        tally[plane] = 0
    total, slips, contested, missed = 0.0, 0, 0, -_OUT_OF_STEP - 1
    for row in range(first, end):
        mark = marks[row, advance(code, ring, registers, facts[row], steps[row])]
        acting[row] = registers[ACTING] if mark else ~registers[ACTING]
        if mark == 0:
            lost = rows.lost[row] or (row > first and rows.lost[row - 1])
            slipped = noise.slips[end - first, slips + (not lost)]
            if total + slipped + (0.0 if lost else max(rows.slip[row], -2.0)) < floor:
                tally[EFFORT] += row - first
                return -np.inf
            found = (lost or row - missed <= _OUT_OF_STEP) and _find_place(code, ring, rows, row, run)
            total += (
                -math.log((1 + code[HEADER, LENGTH]) / (_MOVED_ON if lost else 0.25))
                if found
                else rows.slip[row]
            )
            slips, missed = slips + (not (found and lost)), row
        elif mark != EVERY_MANNER:
            carry, plane, contested = ~mark, PLANES, contested + 1
            while carry:
                carry, tally[plane], plane = carry & tally[plane], tally[plane] ^ carry, plane + 1
    tally[SLIPS], tally[CONTESTED], tally[QUIRKS] = slips, contested, 0
    tally[EFFORT] += end - first
    total += noise.slips[end - first, slips]
    return total + _best_manners(tally, noise) if contested else total


@kernel
def _best_manners(tally: Array, noise: Noise) -> float:
    """The log chance of the manners that miss least, and of their quirks."""
    best, mass = int64(EVERY_MANNER), 0.0
    for bit in range(_BITS - 1, -1, -1):
        fewer = best & ~tally[PLANES + bit]
        best, tally[QUIRKS] = (fewer, tally[QUIRKS]) if fewer else (best, tally[QUIRKS] + (1 << bit))
    for manner in range(MANNERS):
        mass += noise.manners[manner] * (best >> manner & 1)
    return math.log(mass) + noise.quirks[tally[CONTESTED], tally[QUIRKS]]


@kernel
def misses_of(tally: Array, manner: int) -> int:
    misses = 0
    for bit in range(_BITS):
        misses += (tally[PLANES + bit] >> manner & 1) << bit
    return misses


@kernel
def _find_place(code: Array, ring: Array, rows: Rows, row: int, run: Run) -> bool:
    """Enter whichever clause best fits this row and the next few, if that beats carrying on."""
    registers, spare, length = run.registers, run.spare, code[HEADER, LENGTH]
    size, end = deed_of(length + 1), min(row + _LOOK_AHEAD, len(rows.steps))
    copy_into(registers[:size], spare)
    most, best, best_deed = _fits(code, ring, rows, row + 1, end, spare), 0, 0
    if most == end - row - 1 > 0 and not rows.lost[row]:
        return False
    for later in range(length):
        clause = (registers[CLAUSE] + later - 1) % length + 1
        deed = int64(registers[deed_of(clause)])
        for _ in range(MOST_TURNS if code[clause, TURN] or code[clause, SWERVE] else 1):
            if rows.marks[row, deed] and rows.facts[row, deed]:
                copy_into(registers[:size], spare)
                _enter(spare, clause, deed)
                run.tally[EFFORT] += _LOOK_AHEAD
                fits = 1 + _fits(code, ring, rows, row + 1, end, spare)
                if fits > most:
                    most, best, best_deed = fits, clause, deed
            deed = int64(ring[deed, 1])
            if deed == registers[deed_of(clause)]:
                break
    if best:
        _enter(registers, best, best_deed)
    return best > 0


@kernel
def _enter(registers: Array, clause: int, deed: int) -> None:
    """As if the clause had just begun, with that deed."""
    registers[CLAUSE], registers[DONE], registers[deed_of(clause)] = clause, 1, deed
    registers[ROUND], registers[OWED] = 0, -1


@kernel
def _fits(code: Array, ring: Array, rows: Rows, first: int, end: int, registers: Array) -> int:
    fits = 0
    for row in range(first, end):
        fits += rows.marks[row, advance(code, ring, registers, rows.facts[row], rows.steps[row])] != 0
    return fits
