"""What a snapshot takes from an estimate whose hypotheses are programs."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from otherminds.errors import InputError
from otherminds.experiments.watching import with_estimate
from otherminds.renderers.snapshot import Code, Snapshot
from otherminds.scenarios import load_scenario
from otherminds.sim.construction.goals import Stock, Visit
from otherminds.sim.household.dynamics.goals import Chore
from otherminds.tom.mind import Estimate

LISTING = SimpleNamespace(lines=["a", "b"], current=1, source="a\nb\n")


def guess(goal, **listing):
    return SimpleNamespace(description=str(goal), goal=goal, **listing)


def program(goal):
    return guess(goal, listing=LISTING)


def seen(task, hypotheses, weights):
    snapshot = Snapshot(0, task.start, goal=task.goal)
    return with_estimate(task.world, snapshot, Estimate(hypotheses=hypotheses, weights=weights))


@pytest.fixture(scope="module")
def ferrying():
    return load_scenario("construction/routine").task(0)


def test_the_best_program_is_shown_only_among_the_leading_guesses(ferrying):
    hypotheses = [guess(ferrying.goals[0]), program(None), program(None)]
    codes = [each.code for each in seen(ferrying, hypotheses, [0.7, 0.2, 0.1]).guesses]
    assert codes == [None, Code(("a", "b"), 1), None]
    assert seen(ferrying, hypotheses, [0.95, 0.03, 0.02]).program is None


def test_a_program_that_does_the_same_ferrying_is_true(ferrying):
    lots = ferrying.goal.lots
    fewer = Stock(tuple((colour, count - 1, zone) for colour, count, zone in lots))
    snapshot = seen(ferrying, [program(fewer), program(Stock(lots[::-1])), program(None)], [0.5, 0.3, 0.2])
    assert snapshot.truth == pytest.approx(0.3)
    assert [each.is_true(ferrying.goal) for each in snapshot.guesses] == [False, True, False]


def test_a_chore_is_judged_by_what_is_left_and_a_part_of_it_is_not_judged():
    task = load_scenario("household/routine").task(0)
    demands = task.goal.demands
    thing, place = next(
        (thing, place)
        for thing, place in task.world.summary(task.start)["things"].items()
        if all(demand.thing != thing for demand in demands)
    )
    met = demands[0]._replace(thing=thing, place=place, condition=0)
    elsewhere = demands[0]._replace(place=demands[-1].place)
    chores = [(*demands, met), demands[1:], (elsewhere, *demands[1:])]
    assert [seen(task, [program(Chore("x", chore))], [1]).truth for chore in chores] == [1, None, 0]


def test_there_is_no_figure_for_a_goal_that_no_program_could_name(ferrying):
    task = replace(ferrying, goal=Visit(ferrying.goal.lots[0][2]))
    assert seen(task, [program(None)], [1]).truth is None
    assert seen(task, [guess(ferrying.goals[0])], [1]).truth == 0


def test_a_listing_of_the_wrong_kind_is_refused_with_the_fix(ferrying):
    with pytest.raises(InputError, match="`lines`, `current` and `source`"):
        seen(ferrying, [guess(None, listing="print(1)")], [1])
