import pytest

from otherminds.agents.manners import Manners
from otherminds.sim.solver import Errand

QUESTION = Errand("goal", "ask what they want", asks=True)


def manners(talk):
    made = Manners(talk)
    made.reset()
    return made


@pytest.mark.parametrize(
    ("talk", "doubt", "asks"),
    [
        ("when useful", 0.3, True),
        ("when useful", 0.02, False),
        ("ask first", 0.02, True),
        ("never", 1, False),
    ],
)
def test_only_the_baseline_asks_what_it_already_knows(talk, doubt, asks):
    assert manners(talk).allow(QUESTION, support=1, doubt=doubt, tick=0) == asks


def test_it_waits_before_it_asks_again():
    polite = manners("ask first")
    polite.spoke(QUESTION, tick=5)
    assert [polite.allow(QUESTION, support=1, doubt=0.5, tick=tick) for tick in (6, 100)] == [False, True]
