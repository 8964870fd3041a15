"""The prior over programs. Each field is drawn from a table, so −log prior is a description length."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from otherminds.sim.jit import Array, inlined, int64, kernel
from otherminds.sim.programs import code as c
from otherminds.sim.programs.repertoire import Repertoire
from otherminds.sim.streams import uniform
from otherminds.tom.resampling import normalised

IDLING, ERRAND, TURNING, HEADING = 4, 1, 2, 5
"""Clauses have a table for each kind of deed: ERRAND and TURNING are bits, and waiting is a kind apart."""

_LONGER, _ECHO, _LOOPS_AT_ONCE = 0.7, 0.5, 0.88
"""The chances of one more clause, that a clause has an earlier one's form, and that there is no prelude."""
_TIMES = {
    0: (2, 60, 12, 8, 4, 2, 1, 0.5, 0.5),
    TURNING: (42, 30, 11, 8, 4, 2, 1, 0.5, 0.5, 0.3, 0.3, 0.2, 0.2),
    ERRAND: (95, 1.5, 1, 1, 0.7, 0.5, 0.3),
    IDLING: (1, 36, 28, 18, 7, 5, 2, 1, 1, 0.5, 0.5),
}
_TURNS = {TURNING: (62, 15, 13, 10), ERRAND | TURNING: (80, 10, 4, 6)}
_STUCK = {
    0: (1, 1),
    TURNING: (50, 14, 16, 8, 8, 2),
    ERRAND: (99, 1),
    ERRAND | TURNING: (96, 1, 1, 1, 1),
    IDLING: (1,),
}


class Grammar(NamedTuple):
    odds: Array
    """Kinds × fields × values."""
    totals: Array
    """The same, summed along the values, for drawing."""
    kinds: Array
    verbs: Array
    shares: Array
    """By deed: its kind, its verb, and its chance among that verb's deeds."""
    ring: Array


@lru_cache(maxsize=8)
def grammar_of(repertoire: Repertoire) -> Grammar:
    verbs = repertoire.verbs
    numbers = np.repeat(np.arange(len(verbs)), [len(verb.objects) for verb in verbs])
    shares = np.concatenate([normalised(verb.shares or np.ones(len(verb.objects))) for verb in verbs])
    deeds = shares * np.array([verb.weight for verb in verbs])[numbers]
    asked = shares * np.array([verb.telling for verb in verbs])[numbers]
    features = np.array([feature.weight for feature in repertoire.features])
    kinds = np.array([IDLING, *(verb.errand * ERRAND + verb.turns * TURNING for verb in verbs[1:])])[numbers]

    def tests(none: float, negated: float) -> Array:
        """A deed is more often asked about as being stuck, and a feature as being so."""
        pairs = np.concatenate([np.outer(asked, (1 - negated, negated)), np.outer(features, (0.65, 0.35))])
        return np.array([none, *(1 - none) * normalised(pairs.ravel())])

    odds = np.zeros((HEADING + 1, c.FIELDS, max(2 * len(repertoire.conditions) + 1, 16)))
    for kind in range(HEADING):
        fields = {
            c.DEED: deeds,
            c.GUARD: tests(0.94, 0.5),
            c.TIMES: _TIMES.get(kind, _TIMES[ERRAND]),
            c.UNTIL: tests(0.97 if kind & ERRAND else 0.9, 0.8),
            c.STUCK: _STUCK[kind],
            c.SWERVE: (0, 3, 4, 2.5),
            c.TURN: _TURNS.get(kind, (1,)),
            c.GROWTH: (95, 3, 2),
            c.CYCLE: (3, 0, 1, 3, 3, 1, 0.5),
            c.SPAN: (95, 1, 3, 0.6, 0.4),
            c.ROUNDS: (4, 0, 3, 2, 2, 0.5, 0.3),
            c.LEAVE: tests(0.0, 0.8),
        }
        for field, weights in fields.items():
            odds[kind, field, : len(weights)] = normalised(weights)
    brief = deeds * np.where(kinds == IDLING, 20, np.where(kinds & ERRAND, 0.01, 1 / (1 + 3 * (kinds > 0))))
    header = {
        c.EAGER: (0.6, 0.4),
        c.REFLEX: (0.88, *0.12 * normalised(brief)),
        c.WHEN: tests(0.45, 0.7),
        c.EVERY: (0, 2, 3, 4, 3, 2, 1, 0.5, 0.3, 0.3),
        c.TICKS: (0, 6, 3, 1, 0.3),
    }
    for field, weights in header.items():
        odds[HEADING, field, : len(weights)] = normalised(weights)
    return Grammar(odds, odds.cumsum(axis=2), kinds, numbers, shares, repertoire.ring)


@kernel
def draw(totals: Array, words: Array) -> int:
    """An index, with the weights whose running totals are given."""
    return first_above(totals, uniform(words) * totals[-1])


@kernel
def first_above(totals: Array, mark: float) -> int:
    low, high = 0, len(totals) - 1
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if totals[middle] <= mark else (low, middle)
    return low


@inlined
def matters(code: Array, row: int, field: int) -> bool:
    """Whether the field means anything, given those before it. One that doesn't is 0, and costs nothing."""
    if row == c.HEADER:
        return field <= c.REFLEX or (code[row, c.REFLEX] > 0 and (field != c.EVERY or code[row, c.WHEN] == 0))
    if field == c.UNTIL:
        return code[row, c.TIMES] != 1
    if field == c.SWERVE:
        return code[row, c.STUCK] >= c.VEER
    if field == c.GROWTH or field == c.CYCLE:
        return code[row, c.TIMES if field == c.GROWTH else c.GROWTH] > 0
    return field < c.ROUNDS or (code[row, c.SPAN] > 0 and (field == c.ROUNDS or code[row, c.ROUNDS] == 0))


@kernel
def mend(code: Array, grammar: Grammar, words: Array) -> None:
    """After an edit, clear the fields that no longer matter, and draw those that now do."""
    for row in range(code[c.HEADER, c.LENGTH] + 1):
        kind = grammar.kinds[code[row, c.DEED]] if row else HEADING
        for field in range(c.GUARD if row else c.EAGER, c.FIELDS if row else c.SINCE):
            if not matters(code, row, field):
                code[row, field] = 0
            elif _odds(grammar.odds[kind], field, code[row, field]) == 0:
                code[row, field] = draw(grammar.totals[kind, field], words)


@kernel
def log_prior(code: Array, grammar: Grammar) -> float:
    """A clause is either new, or an earlier one again with another object, as routines so often are."""
    length, prelude = code[c.HEADER, c.LENGTH], code[c.HEADER, c.PRELUDE]
    chance = (1 - _LONGER) / _LONGER * ((1 - _LOOPS_AT_ONCE) / length if prelude else _LOOPS_AT_ONCE)
    chance *= _fields(code, int64(c.HEADER), grammar.odds[HEADING])
    for row in range(1, length + 1):
        deed, echoes = code[row, c.DEED], 0
        new = grammar.odds[0, c.DEED, deed] * _fields(code, row, grammar.odds[grammar.kinds[deed]])
        for earlier in range(1, row):
            if grammar.verbs[code[earlier, c.DEED]] == grammar.verbs[deed]:
                alike = True
                for field in range(c.GUARD, c.SPAN):
                    alike &= code[earlier, field] == code[row, field]
                echoes += alike and code[row, c.SPAN] == 0
        chance *= _LONGER * (
            (1 - _ECHO) * new + _ECHO * grammar.shares[deed] * echoes / (row - 1) if row > 1 else new
        )
    return math.log(max(chance, 1e-300))


@inlined
def _fields(code: Array, row: int, odds: Array) -> float:
    """What only another proposer could have written is unlikely, but not ruled out."""
    chance = 1.0
    for field in range(c.GUARD if row else c.EAGER, c.FIELDS if row else c.SINCE):
        if matters(code, row, field):
            chance *= max(_odds(odds, field, code[row, field]), 1e-6)
    return chance


@inlined
def _odds(odds: Array, field: int, value: int) -> float:
    return odds[field, value] if value < odds.shape[1] else 0.0
