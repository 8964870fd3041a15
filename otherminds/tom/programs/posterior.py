"""A program's posterior weight, and the archive of the best distinct programs found so far."""

import math
from typing import NamedTuple

import numpy as np

from otherminds.sim.jit import Array, kernel
from otherminds.sim.programs.code import FIELDS, HEADER, LENGTH, SINCE, blank_codes, copy_code
from otherminds.tom.programs.grammar import Grammar, log_prior
from otherminds.tom.programs.likelihood import EFFORT, Noise, Run, log_likelihood
from otherminds.tom.programs.trace import Rows

CHANGE = 0.001
"""The chance, at any one choice, that the person takes up another routine."""
_OVERHEAD = 20
"""What it takes to make and price a program, in steps of the machine."""


class Model(NamedTuple):
    grammar: Grammar
    noise: Noise
    rows: Rows
    evidence: Array
    """By row: the log chance of the rows before it, and of a routine's beginning there."""
    known: Array
    familiarity: Array
    """The keys of remembered programs, sorted, and the log of what each adds to the grammar's prior."""


class Archive(NamedTuple):
    codes: Array
    keys: Array
    scores: Array
    """Each one's log posterior, up to a constant. An empty place has −∞."""
    worst: Array
    """The one index of the lowest score."""

    @classmethod
    def empty(cls, size: int) -> "Archive":
        return cls(blank_codes(size), np.zeros(size, np.int64), np.full(size, -np.inf), np.zeros(1, np.int64))

    @property
    def filled(self) -> Array:
        """The places that hold a program, best first."""
        return np.argsort(-self.scores, kind="stable")[: np.isfinite(self.scores).sum()]


@kernel
def key_of(code: Array) -> int:
    """A hash, which leaves out SINCE."""
    key = np.int64(0)
    for row in range(code[HEADER, LENGTH] + 1):
        word = np.int64(0)
        for field in range(FIELDS if row else SINCE):
            word = word * 1021 + code[row, field]
        key = (key ^ key >> 29) * 0x2545F4914F6CDD1D + word
    return int(key)


@kernel
def weigh(code: Array, model: Model, floor: float, run: Run, archive: Archive) -> float:
    """Prior × likelihood, in logs, or −∞ if that is below `floor`. A good program joins the archive."""
    key, since = key_of(code), code[HEADER, SINCE]
    prior, place = log_prior(code, model.grammar), _place_of(key, model.known)
    if place >= 0:
        prior = np.logaddexp(prior, model.familiarity[place])
    prior += model.evidence[since]
    run.tally[EFFORT] += _OVERHEAD + 4 * code[HEADER, LENGTH]
    least = min(floor, archive.scores[archive.worst[0]])
    if prior < least:
        return -math.inf
    score = prior + log_likelihood(code, model.grammar.ring, model.rows, model.noise, least - prior, run)
    if score > archive.scores[archive.worst[0]]:
        _keep(code, key + since, score, archive)
    return score if score >= floor else -math.inf


@kernel
def weigh_all(codes: Array, model: Model, run: Run, archive: Archive, scores: Array) -> None:
    for i in range(len(codes)):
        scores[i] = weigh(codes[i], model, -np.inf, run, archive)


@kernel
def _place_of(key: int, known: Array) -> int:
    low, high = 0, len(known)
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if known[middle] < key else (low, middle)
    return low if low < len(known) and known[low] == key else -1


@kernel
def _keep(code: Array, key: int, score: float, archive: Archive) -> None:
    place, keys, scores, twins = archive.worst[0], archive.keys, archive.scores, 0
    for i in range(len(keys)):
        twins += keys[i] == key
    if twins == 0:
        copy_code(code, archive.codes[place])
        keys[place], scores[place] = key, score
        for i in range(len(scores)):
            place = i if scores[i] < scores[place] else place
        archive.worst[0] = place
