from dataclasses import replace

from otherminds.agents.meddler import Meddler
from otherminds.scenarios import load_scenario
from otherminds.sim.agent import Idle
from otherminds.sim.construction.rules import INTERACT
from otherminds.sim.episode import Episode
from otherminds.testing import check_agent


def test_it_moves_things_about_whatever_the_person_wants():
    task = replace(load_scenario("construction/gather").task(0), limit=60)
    tasks = (replace(task, goal=goal) for goal in (task.goals[0], task.goals[-1]))
    first, second = (Episode(one, 0, {0: Idle(), 1: Meddler()}).run().history for one in tasks)
    assert first == second
    assert first.count((0, INTERACT)) >= 2


def test_it_keeps_the_contract_in_a_plain_world(pantry):
    check_agent(Meddler, pantry, seeds=1)
