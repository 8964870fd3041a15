import math

import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.sim.agent import Idle
from tests.grids import Fixed, gather, task

HALL = Fixed(task(["0g" + "." * 20], gather("green", 1, 21, 0)))


def steps(scenario, person, seeds=30):
    lineup = Lineup(scenario, person, "none")
    return np.mean([lineup.episode(seed).run().tick for seed in range(seeds)])


def first_actions(person):
    lineup, counts = Lineup(Fixed(task([".0.g."], gather("green", 1, 4, 0))), person, "none"), np.zeros(6)
    for seed in range(2000):
        episode = lineup.episode(seed)
        episode.step()
        counts[episode.history[0][0]] += 1 / 2000
    return counts


def test_a_rational_person_chooses_by_a_softmax_over_legal_actions():
    weights = np.array([math.exp(-1), 1, math.exp(-2), 0, 0, 0])
    assert first_actions("rational,rationality=1") == pytest.approx(weights / weights.sum(), abs=0.03)


def test_a_noisy_person_slips_to_any_legal_action():
    assert first_actions("noisy,epsilon=0.3,rationality=100") == pytest.approx(
        [0.1, 0.8, 0.1, 0, 0, 0], abs=0.03
    )


def test_a_slow_person_carries_at_half_speed_and_pauses():
    assert steps(HALL, "rational,rationality=100") == 23
    assert steps(HALL, "slow,pause=0,rationality=100") == 2 + 2 * 21 - 1
    assert steps(HALL, "slow,pause=0.5,rationality=100") > 70


def test_a_myopic_person_walks_into_a_dead_end_and_out_again():
    trap = Fixed(task([".......", ".####..", "0...#g.", ".####..", "......."], gather("green", 1, 6, 2)))
    episode = Lineup(trap, "myopic,rationality=100", "none").episode(0).run()
    assert episode.history[:3] == [(1,)] * 3
    assert episode.success
    assert episode.tick >= steps(trap, "rational,rationality=100") + 6


def test_a_fickle_person_changes_goal_exactly_once():
    lineup, ticks = Lineup(load_scenario("construction/gather"), "fickle", "none"), set()
    for seed in range(20):
        episode, changes = lineup.episode(seed), []
        while not episode.over:
            before = episode.goal
            episode.step()
            changes += [episode.tick] * (episode.goal != before)
        assert len(changes) == 1
        assert episode.world.achieved(episode.state, episode.goal)
        ticks.update(changes)
    assert len(ticks) > 5


def test_two_assistants_meet_the_same_person():
    scenario = Fixed(
        task(["0.g....b", "########", "1......."], gather("green", 1, 5, 0), gather("blue", 1, 0, 0))
    )
    for seed in range(5):
        alone, watched = (Lineup(scenario, "noisy", name).episode(seed).run() for name in ("none", "random"))
        assert [actions[0] for actions in alone.history] == [actions[0] for actions in watched.history]


def test_a_myopic_person_remembers_a_dead_end_while_blocks_move():
    class Fidget(Idle):
        def act(self, view):
            return 1 if view.tick == 0 else 5

    rows = [".......", ".####..", "0...#g.", ".####..", ".......", "#######", "1r....."]
    scenario = Fixed(task(rows, gather("green", 1, 6, 2)))
    alone, bothered = (
        Lineup(scenario, "myopic,rationality=100", name).episode(0).run() for name in ("none", Fidget)
    )
    assert bothered.tick == alone.tick
