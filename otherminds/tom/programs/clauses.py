"""Writing a clause that explains the trace from some row on. Drafts and edits both build on it."""

import numpy as np

from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.programs.code import (
    DEED,
    FIELDS,
    GUARD,
    HEADER,
    LENGTH,
    MOST_CLAUSES,
    PERSIST,
    PRELUDE,
    STUCK,
    TIMES,
    TURN,
    UNTIL,
    holds,
)
from otherminds.sim.streams import below, uniform
from otherminds.tom.programs.grammar import ERRAND, Grammar, draw, first_above
from otherminds.tom.programs.trace import EVERY_MANNER, Rows

_SURE, _PLAUSIBLE, _ENDS_THERE, _KEENEST = 2.2, 1.6, 3.0, 3000.0
"""How much more often a deed is tried for each row that it explains, in every manner or in some, and for
being done just where it stops explaining them."""
_TRIES = 24


def leads_of(rows: Rows, grammar: Grammar) -> Array:
    """Rows × deeds, as running totals: how promising each deed is as an account of what begins there."""
    leads = np.empty(rows.marks.shape)
    _fill_leads(rows, grammar.odds[0, DEED], leads)
    return leads.cumsum(axis=1)


@kernel
def _fill_leads(rows: Rows, prior: Array, leads: Array) -> None:
    for deed in range(leads.shape[1]):
        gain = 1.0
        for row in range(len(leads) - 1, -1, -1):
            mark, able = rows.marks[row, deed], rows.facts[row, deed]
            if mark and able:
                gain = min(gain * (_SURE if mark == EVERY_MANNER else _PLAUSIBLE), _KEENEST)
                leads[row, deed] = gain * prior[deed]
            else:
                gain, leads[row, deed] = 1.0 if able else _ENDS_THERE, prior[deed] * (0.3 if mark else 1e-9)


@kernel
def make_room(code: Array, place: int) -> bool:
    """Open a blank clause there, unless the program is full."""
    if code[HEADER, LENGTH] == MOST_CLAUSES:
        return False
    code[HEADER, LENGTH] += 1
    code[HEADER, PRELUDE] += place <= code[HEADER, PRELUDE]
    for row in range(code[HEADER, LENGTH], place, -1):
        for field in range(FIELDS):
            code[row, field] = code[row - 1, field]
    code[place, :] = 0
    return True


@kernel
def explain(clause: Array, row: int, rows: Rows, leads: Array, grammar: Grammar, words: Array) -> int:
    """Fill in a blank clause, and return the first row that it leaves unexplained."""
    deed, end, count = draw(leads[row], words), row + 1, len(leads)
    kind, able = grammar.kinds[deed], rows.facts[row, deed]
    while end < count and rows.marks[end, deed] and rows.facts[end, deed] == able:
        end += 1
    if not kind & ERRAND and uniform(words) < 0.15:
        end = row + 1 + below(words, end - row)
    clause[DEED], chance = deed, uniform(words)
    if not able:
        clause[STUCK], clause[TIMES] = PERSIST, end - row
    elif end == count or not rows.facts[end, deed]:
        clause[TIMES] = 0 if kind & ERRAND or chance < 0.7 else end - row
    elif chance < 0.3:
        clause[UNTIL] = telling_test(grammar.totals[kind, UNTIL], rows.facts, end, row, end, words)
    if able and end < count and rows.facts[end, deed] and not clause[UNTIL]:
        clause[TIMES] = 0 if kind & ERRAND and chance > 0.5 else end - row
    for field in (STUCK, TURN):  # The trace alone says little of these.
        if uniform(words) < 0.4:
            clause[field] = draw(grammar.totals[kind, field], words)
    if uniform(words) < 0.04:
        clause[GUARD] = telling_test(grammar.totals[kind, GUARD], rows.facts, row, int64(0), int64(0), words)
    return end


@kernel
def telling_test(totals: Array, facts: Array, true: int, first: int, end: int, words: Array) -> int:
    """A test that holds on one row and on none of a stretch, or 0 if it finds none."""
    for _ in range(_TRIES):
        test = first_above(totals, totals[0] + uniform(words) * (totals[-1] - totals[0]))
        fits = test <= 2 * facts.shape[1] and holds(test, facts[true])
        for row in range(first, end):
            fits = fits and not holds(test, facts[row])
        if fits:
            return test
    return 0
