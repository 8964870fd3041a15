"""A program's weight, against the formulas written out."""

import itertools
import math

import numpy as np
import pytest

from otherminds.sim.programs.code import DEED, GUARD, HEADER, LENGTH, STUCK, SWERVE, TIMES, TURN, blank_codes
from otherminds.tom.programs.grammar import grammar_of, log_prior
from otherminds.tom.programs.likelihood import Run, log_likelihood
from tests.routines import program, room, watched

EPSILONS = {0.004: 0.6, 0.04: 0.15, 0.12: 0.15, 0.35: 0.1}


def likelihood(rows, moves, routine):
    mind = watched(rows, moves, "programs,budget=1000").mind
    model, code = mind._filter.populations[0].model, routine.encode(mind.trace.repertoire)
    return math.exp(log_likelihood(code, model.grammar.ring, model.rows, model.noise, -np.inf, Run.blank()))


@pytest.mark.parametrize(("moves", "slips"), [("RRRLLLRR", 0), ("RR.RLLLR", 1), ("iRRRLL.L", 2)])
def test_the_likelihood_gives_the_action_one_less_epsilon_and_shares_the_rest(moves, slips):
    expected = sum(p * (1 - e) ** (len(moves) - slips) * (e / 5) ** slips for e, p in EPSILONS.items())
    assert likelihood(["0..."], moves, program(("move right", {"turn": 2}))) == pytest.approx(expected)


def test_the_two_ways_round_a_corner_share_the_chance_of_one():
    rows, routine = ["0.", ".g"], program("go_to_nearest green")
    straight = likelihood(["0.g"], "RR", routine)
    assert likelihood(rows, "RD", routine) + likelihood(rows, "DR", routine) == pytest.approx(
        straight, rel=0.1
    )


def test_shorter_programs_are_likelier_and_the_prior_holds_no_more_than_all_there_is():
    repertoire = room(["0g"]).world.solver.repertoire
    grammar = grammar_of(repertoire)
    routines = (
        program("move left"),
        program("move left", "move up"),
        program("move left", ("move up", {"times": 3})),
    )
    priors = [log_prior(routine.encode(repertoire), grammar) for routine in routines]
    assert priors == sorted(priors, reverse=True)

    [code], total = blank_codes(1), 0.0
    code[HEADER, LENGTH] = 1
    for deed, times, stuck, turn in itertools.product(
        range(len(repertoire.deeds)), range(4), range(2), range(4)
    ):
        code[1, [DEED, GUARD, TIMES, STUCK, SWERVE, TURN]] = deed, 0, times, stuck, 0, turn
        total += math.exp(log_prior(code, grammar))
    assert (
        0.05 < total < 0.3
    )  # Three programs in ten have one clause, and these are only the plainest of them.
