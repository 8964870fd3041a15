"""The built-in proposer, which reads programs off the trace."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from otherminds.sim.jit import Array, int64, kernel
from otherminds.sim.programs.code import EAGER, HEADER, LENGTH, SINCE, blank_codes, copy_code
from otherminds.sim.programs.language import Program
from otherminds.sim.streams import below, uniform
from otherminds.tom.programs.clauses import explain, make_room
from otherminds.tom.programs.grammar import mend
from otherminds.tom.programs.likelihood import EFFORT, Run
from otherminds.tom.programs.posterior import Archive, Model, weigh

if TYPE_CHECKING:
    from otherminds.tom.programs.compiled import Scene

_DRAFTS, _SHARE, _AFRESH, _RECENT = 16, 0.25, 0.25, 24
"""Drafts kept, and their share of the update's effort. So many of them begin within the recent rows."""


class Drafter:
    """Explains the trace clause by clause, and tries closing the loop after each."""

    def propose(self, scene: "Scene", rng: np.random.Generator) -> Iterable[tuple[Program, int]]:
        codes, words = blank_codes(_DRAFTS + 1), rng.integers(2**63, size=4, dtype=np.uint64)
        effort = int(_SHARE * scene.effort / _DRAFTS)
        _draft(codes[1:], effort, scene.model, scene.leads, words, Run.blank(), codes[0], Archive.empty(1))
        repertoire = scene.trace.repertoire
        return [(Program.decode(code, repertoire), int(code[HEADER, SINCE])) for code in codes[1:]]


@kernel
def _draft(
    codes: Array,
    effort: int,
    model: Model,
    leads: Array,
    words: Array,
    run: Run,
    trial: Array,
    scrap: Archive,
) -> None:
    """Each of the codes becomes the best of as many drafts as so much effort allows."""
    count, scrap.scores[0] = len(leads), math.inf
    for i in range(len(codes)):
        best, end, afresh = -math.inf, run.tally[EFFORT] + effort, uniform(words) < _AFRESH
        while best == -math.inf or run.tally[EFFORT] < end:
            trial[HEADER, :] = 0
            row = trial[HEADER, SINCE] = count - 1 - below(words, min(count, _RECENT)) if afresh else 0
            trial[HEADER, EAGER] = uniform(words) < 0.3
            if not afresh and uniform(words) < 0.2:  # The routine may show more plainly further on.
                row = below(words, count)
            while row < count and make_room(trial, int64(trial[HEADER, LENGTH]) + 1):
                row = explain(trial[trial[HEADER, LENGTH]], row, model.rows, leads, model.grammar, words)
                mend(trial, model.grammar, words)
                score = weigh(trial, model, best, run, scrap)
                if score > best:
                    best = score
                    copy_code(trial, codes[i])
                if uniform(words) < (0.25 if count < 40 else 0.1):
                    break
                row += uniform(words) < 0.05
