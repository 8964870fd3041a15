from collections import Counter
from itertools import pairwise, permutations, product

import pytest

from otherminds.errors import InputError
from otherminds.play.study.plans import Machine, next_plan, plans
from otherminds.play.study.tasks import matched_sets


def even(counts, cells):
    return set(counts) == set(cells) and len(set(counts.values())) == 1


def dealt(count, machine, participants):
    used = []
    for _ in range(participants):
        used.append(next_plan(count, used, machine))
    return used


@pytest.mark.parametrize("k", range(2, 8))
def test_places_neighbours_and_task_sets_are_all_balanced(k):
    every = plans(k)
    first = every[: k * (1 + k % 2)]
    pairs = list(product(range(k), repeat=2))
    assert even(Counter(pair for plan in first for pair in enumerate(plan.order)), pairs)
    assert even(Counter(pair for plan in first for pair in pairwise(plan.order)), permutations(range(k), 2))
    assert even(Counter(pair for plan in first for pair in enumerate(plan.task_sets)), pairs)
    triples = Counter((i, c, plan.task_sets[c]) for plan in every for i, c in enumerate(plan.order))
    assert even(triples, product(range(k), repeat=3))
    assert all(sorted(plan.task_sets) == list(range(k)) for plan in every)


def test_one_condition_has_one_plan():
    assert plans(1) == [((0,), (0,))]


@pytest.mark.parametrize(("count", "machines"), [*product([1, 4, 16, 18], range(1, 7))])
def test_machines_that_share_nothing_give_the_plans_that_one_would(count, machines):
    each = [dealt(count, Machine(m + 1, machines), 2 * count) for m in range(machines)]
    for turns in range(1, 2 * count + 1):
        together = Counter(plan for used in each for plan in used[:turns])
        assert together == Counter(i % count for i in range(turns * machines))
    assert all(sorted(used[:count]) == list(range(count)) for used in each)


def test_a_freed_plan_is_given_next():
    assert next_plan(4, [0, 2, 3, 0], Machine()) == 1


@pytest.mark.parametrize("text", ["2", "0/2", "3/2", "a/b", "1/2/3", "", "1/" + "9" * 5000])
def test_a_machine_is_one_of_so_many(text):
    with pytest.raises(InputError, match="2/3"):
        Machine.parse(text)


def test_sets_get_the_most_alike_of_each_band_and_even_out():
    lengths = dict(enumerate([10, 20, 21, 30, 50, 60, 70, 71]))
    assert sorted(matched_sets(lengths, count=2, size=2)) == [[1, 7], [2, 6]]
