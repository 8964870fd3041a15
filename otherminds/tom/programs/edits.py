"""Rejuvenation: random edits to a program, most of them aimed at a row that it gets wrong."""

import math

from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.programs import code as c
from otherminds.sim.programs.code import HEADER, LENGTH, PRELUDE, SINCE, copy_code, well_formed
from otherminds.sim.streams import below, uniform
from otherminds.tom.programs.clauses import explain, make_room, telling_test
from otherminds.tom.programs.grammar import HEADING, Grammar, draw, mend
from otherminds.tom.programs.likelihood import EFFORT, Run
from otherminds.tom.programs.posterior import Archive, Model, weigh
from otherminds.tom.programs.trace import Rows

_OFTEN_EDITED = (c.TIMES, c.TIMES, c.STUCK, c.STUCK, c.SWERVE, c.TURN, c.TURN, c.GUARD, c.UNTIL, c.GROWTH)
_ONE_MORE_EDIT = 0.35


@kernel
def rejuvenate(
    codes: Array,
    scores: Array,
    heats: Array,
    effort: int,
    model: Model,
    leads: Array,
    words: Array,
    space: tuple[Run, Array, Array],
    archive: Archive,
) -> None:
    """Move each particle by Metropolis steps at its own temperature, for so many steps of the machine.

    The edits aren't symmetric, so the chains only search. The archive's weights are worked out exactly.
    """
    run, trial, acting = space
    for i in range(len(codes)):
        code, end = codes[i], run.tally[EFFORT] + effort
        scores[i], moved = weigh(code, model, -math.inf, run, archive), True
        while run.tally[EFFORT] < end:
            for row in range(len(leads) if moved else 0):
                acting[row] = run.acting[row]
            copy_code(code, trial)
            _edit(trial, acting, model.rows, leads, model.grammar, words)
            while uniform(words) < _ONE_MORE_EDIT:
                _edit(trial, acting, model.rows, leads, model.grammar, words)
            mend(trial, model.grammar, words)
            run.tally[EFFORT] += 1
            floor, moved = scores[i] + heats[i] * math.log(1 - uniform(words)), False
            if well_formed(trial) and not _same(code, trial):
                score = weigh(trial, model, floor, run, archive)
                if score > -math.inf:
                    scores[i], moved = score, True
                    copy_code(trial, code)


@kernel
def _same(code: Array, other: Array) -> bool:
    for row in range(code[HEADER, LENGTH] + 1):
        for field in range(c.FIELDS):
            if code[row, field] != other[row, field]:
                return False
    return True


@kernel
def _edit(code: Array, acting: Array, rows: Rows, leads: Array, grammar: Grammar, words: Array) -> None:
    length, row = code[HEADER, LENGTH], _some_row(acting, int64(code[HEADER, SINCE]), len(leads), words)
    here = min(max(acting[row], ~acting[row], 1), length)
    previous = acting[max(row - 1, code[HEADER, SINCE])]
    before = min(max(previous, ~previous, 1), length)
    anywhere, choice = 1 + below(words, length), uniform(words)
    near = here if uniform(words) < 0.5 else before
    kind = grammar.kinds[code[near, c.DEED]]
    if choice < 0.22:
        field = _OFTEN_EDITED[below(words, len(_OFTEN_EDITED))] if choice < 0.17 else below(words, c.FIELDS)
        _redraw(code[near if uniform(words) < 0.5 else anywhere], field, grammar, words)
    elif choice < 0.25:
        _redraw_everywhere(code, anywhere, _OFTEN_EDITED[below(words, len(_OFTEN_EDITED))], grammar, words)
    elif choice < 0.36:
        code[near, c.DEED] = draw(leads[row], words)
    elif choice < 0.41:
        code[anywhere, c.DEED] = grammar.ring[code[anywhere, c.DEED], 1 + below(words, 3)]
    elif choice < 0.47:
        code[here, :] = 0
        explain(code[here], _run_start(acting, row, int64(code[HEADER, SINCE])), rows, leads, grammar, words)
    elif choice < 0.64:
        _insert(code, before + 1 if uniform(words) < 0.7 else here, row, rows, leads, grammar, words)
    elif choice < 0.71:
        _remove(code, anywhere, words)
    elif choice < 0.745:
        _roll(code, int64(min(anywhere, near)), int64(max(anywhere, near)), uniform(words) < 0.5)
    elif choice < 0.78:
        test = telling_test(grammar.totals[kind, c.UNTIL], rows.facts, row, max(row - 1, 0), row, words)
        code[near, c.UNTIL], code[near, c.TIMES] = test, code[near, c.TIMES] * (uniform(words) < 0.3)
    elif choice < 0.81:  # A guard that would have skipped the clause here.
        test = telling_test(grammar.totals[kind, c.GUARD], rows.facts, row, int64(0), int64(0), words)
        code[here, c.GUARD] = test + 1 if test & 1 else max(test - 1, 0)
    elif choice < 0.84:
        code[near, c.SPAN], code[near, c.ROUNDS] = below(words, min(near, 4) + 1), below(words, 5)
        code[near, c.LEAVE] = telling_test(
            grammar.totals[kind, c.LEAVE], rows.facts, row, int64(0), int64(0), words
        )
    elif choice < 0.89:
        _give_reflex(code, row, rows, leads, grammar, words)
    elif choice < 0.925:
        _roll(code, int64(code[HEADER, PRELUDE]) + 1, int64(length), uniform(words) < 0.5)
    else:
        _edit_header(code, row, grammar, words)


@kernel
def _some_row(acting: Array, first: int, end: int, words: Array) -> int:
    """Mostly a row that was missed, and most often the first such."""
    row, chance = first + below(words, end - first), uniform(words)
    if chance < 0.8:
        for later in range(first if chance < 0.3 else row, end):
            if acting[later] < 0:
                return later
    return row


@kernel
def _run_start(acting: Array, row: int, first: int) -> int:
    clause = max(acting[row], ~acting[row])
    while row > first and acting[row - 1] == clause:
        row -= 1
    return row


@kernel
def _redraw(clause: Array, field: int, grammar: Grammar, words: Array) -> None:
    old, totals = clause[field], grammar.totals[grammar.kinds[clause[c.DEED]], field]
    for _ in range(12):
        if clause[field] == old:
            clause[field] = draw(totals, words)


@kernel
def _redraw_everywhere(code: Array, clause: int, field: int, grammar: Grammar, words: Array) -> None:
    _redraw(code[clause], field, grammar, words)
    for other in range(1, code[HEADER, LENGTH] + 1):
        if grammar.verbs[code[other, c.DEED]] == grammar.verbs[code[clause, c.DEED]]:
            code[other, field] = code[clause, field]


@kernel
def _insert(
    code: Array, place: int, row: int, rows: Rows, leads: Array, grammar: Grammar, words: Array
) -> None:
    while row < len(leads) and make_room(code, place):
        row, place = explain(code[place], row, rows, leads, grammar, words), place + 1
        if uniform(words) < 0.65:
            return


@kernel
def _remove(code: Array, place: int, words: Array) -> None:
    while 1 < code[HEADER, LENGTH] >= place:
        code[HEADER, PRELUDE] -= place <= code[HEADER, PRELUDE]
        code[HEADER, LENGTH] -= 1
        for row in range(place, code[HEADER, LENGTH] + 1):
            for field in range(c.FIELDS):
                code[row, field] = code[row + 1, field]
        if uniform(words) < 0.65:
            return


@kernel
def _roll(code: Array, first: int, last: int, forward: bool) -> None:
    """Move the first of these clauses to the end, or the last to the front."""
    for turn in range(last - first):
        row = first + turn if forward else last - turn - 1
        for field in range(c.FIELDS):
            code[row, field], code[row + 1, field] = code[row + 1, field], code[row, field]


@kernel
def _give_reflex(code: Array, row: int, rows: Rows, leads: Array, grammar: Grammar, words: Array) -> None:
    header, totals = code[HEADER], grammar.totals[HEADING]
    header[c.REFLEX] = 1 if rows.marks[row, 0] and uniform(words) < 0.7 else 1 + draw(leads[row], words)
    header[c.TICKS], header[c.EVERY] = draw(totals[c.TICKS], words), draw(totals[c.EVERY], words)
    header[c.WHEN] = 0
    if uniform(words) < 0.5:
        header[c.WHEN] = telling_test(totals[c.WHEN], rows.facts, row, int64(0), int64(0), words)


@kernel
def _edit_header(code: Array, row: int, grammar: Grammar, words: Array) -> None:
    header, choice = code[HEADER], uniform(words)
    if choice < 0.3:
        header[c.EAGER] = 1 - header[c.EAGER]
    elif choice < 0.5:
        header[PRELUDE] = below(words, header[LENGTH] + 1) * (uniform(words) < 0.7)
    elif choice < 0.75:
        field = c.REFLEX + below(words, c.TICKS - c.REFLEX + 1)
        header[field] = draw(grammar.totals[HEADING, field], words)
    else:
        header[SINCE] = row if choice < 0.85 else below(words, header[SINCE]) * (choice < 0.93)
