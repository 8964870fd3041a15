"""The interpreter. It knows no world: it reads a tick's facts, and says which deed to do."""

import numpy as np

from otherminds.sim.jit import Array, inlined, kernel
from otherminds.sim.programs.code import (
    CYCLE,
    DEED,
    EAGER,
    EVERY,
    GROWTH,
    GUARD,
    HEADER,
    LEAVE,
    LENGTH,
    MOST_CLAUSES,
    PERSIST,
    PRELUDE,
    REFLEX,
    ROUNDS,
    SEEK,
    SPAN,
    STOP,
    STUCK,
    SWERVE,
    TICKS,
    TIMES,
    TURN,
    UNTIL,
    VEER_AND_STOP,
    VEER_AND_WAIT,
    WHEN,
    holds,
)

CLAUSE, DONE, ROUND, LAPS, OWED, ACTING, OWN = range(7)
"""Registers: the clause in hand, and its actions so far or -1 before its guard; passes through the inner
loop and through the main one; ticks owed to the reflex, or -1 to test it; and the clause that gave the last
deed, which is HEADER for the reflex. From OWN on, each clause has its present deed and its count of runs."""

WAITING = 0
STALL, MOST_TURNS = 8, 8
"""A loop gives up for a tick after so many passes with no action, and a seek after so many turns."""


def blank_registers(count: int) -> Array:
    return np.zeros((count, OWN + 2 * (MOST_CLAUSES + 1)), np.int32)


@inlined
def deed_of(clause: int) -> int:
    return OWN + 2 * clause


@kernel
def start(code: Array, registers: Array) -> None:
    for register in range(OWN):
        registers[register] = 0
    registers[CLAUSE], registers[DONE] = 1, -1
    for clause in range(1, code[HEADER, LENGTH] + 1):
        registers[deed_of(clause)], registers[deed_of(clause) + 1] = code[clause, DEED], 0


@kernel
def advance(code: Array, ring: Array, registers: Array, facts: Array, steps: int) -> int:
    """The next deed, for one who has made so many choices."""
    if code[HEADER, REFLEX] and _interrupts(code, registers, facts, steps):
        registers[ACTING] = HEADER
        return code[HEADER, REFLEX] - 1
    spins, length = 0, code[HEADER, LENGTH]
    while registers[CLAUSE] <= length:
        clause = registers[ACTING] = registers[CLAUSE]
        if registers[DONE] >= 0 or code[clause, GUARD] == 0 or holds(code[clause, GUARD], facts):
            registers[DONE] = max(registers[DONE], 0)
            deed, own = _act(code, ring, registers, facts, steps), deed_of(clause)
            if deed >= 0:
                registers[DONE] += 1
                return deed
            registers[own] = ring[registers[own], code[clause, TURN]]
            registers[own + 1] += 1
        registers[CLAUSE], registers[DONE] = clause + 1, -1
        if code[clause, SPAN]:
            registers[ROUND] += 1
            again = registers[ROUND] < code[clause, ROUNDS]
            if code[clause, LEAVE] and not holds(code[clause, LEAVE], facts):
                spins += 1
                again = spins < STALL
            if again:
                registers[CLAUSE] -= code[clause, SPAN]
                continue
            registers[ROUND] = 0
        if clause == length:
            registers[CLAUSE], spins = code[HEADER, PRELUDE] + 1, spins + 1
            registers[LAPS] += 1
            if spins >= STALL:
                break
    registers[ACTING] = length + 1
    return WAITING


@inlined
def _interrupts(code: Array, registers: Array, facts: Array, steps: int) -> bool:
    if code[HEADER, WHEN] == 0:
        return steps % (code[HEADER, EVERY] + code[HEADER, TICKS]) >= code[HEADER, EVERY]
    if registers[OWED] < 0:
        registers[OWED] = code[HEADER, TICKS] * holds(code[HEADER, WHEN], facts)
    registers[OWED] -= 1
    return registers[OWED] >= 0


@inlined
def _act(code: Array, ring: Array, registers: Array, facts: Array, steps: int) -> int:
    """The deed of the clause in hand, or -1 if its run is over."""
    clause = registers[CLAUSE]
    own, times, stuck = deed_of(clause), code[clause, TIMES], code[clause, STUCK]
    if times == 0 and code[HEADER, EAGER] and registers[DONE] == 0 and (clause > 1 or steps > 0):
        return registers[own]
    extra = registers[own + 1] // code[clause, GROWTH] if code[clause, GROWTH] else 0
    if code[clause, CYCLE]:
        extra %= code[clause, CYCLE]
    if times > 0 and registers[DONE] >= times + extra:
        return -1
    if code[clause, UNTIL] and holds(code[clause, UNTIL], facts):
        return -1
    if facts[registers[own]] or stuck == PERSIST:
        return registers[own]
    if stuck == STOP:
        return -1
    for _ in range(MOST_TURNS if stuck == SEEK else 1):
        if not facts[registers[own]]:
            registers[own] = ring[registers[own], code[clause, SWERVE]]
    return -1 if stuck == VEER_AND_STOP else WAITING if stuck == VEER_AND_WAIT else registers[own]


@kernel
def mark_needs(code: Array, ring: Array, needed: Array) -> None:
    """Mark the facts that the program can read, so that a rollout need work out no others."""
    needed[:] = False
    if code[HEADER, WHEN]:
        needed[(code[HEADER, WHEN] - 1) >> 1] = True
    for clause in range(1, code[HEADER, LENGTH] + 1):
        for field in (GUARD, UNTIL, LEAVE):
            if code[clause, field]:
                needed[(code[clause, field] - 1) >> 1] = True
        deed = code[clause, DEED]
        needed[deed] = True
        while (code[clause, TURN] or code[clause, SWERVE]) and ring[deed, 1] != code[clause, DEED]:
            deed = ring[deed, 1]
            needed[deed] = True
