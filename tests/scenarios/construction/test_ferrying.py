"""`construction/routine`, and `habit` in it. The traces were worked out on paper."""

import hashlib
from collections import Counter

import pytest
from scipy import stats

from otherminds.agents.habit import Habit
from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.scenarios.construction.ferrying import Ferrying, Ritual
from otherminds.sim.construction.goals import Zone
from otherminds.sim.construction.rules import ACTIONS
from otherminds.sim.episode import Episode
from tests.grids import task

LOTS = ("green", 2, Zone("upper", 3, 0, 1, 2)), ("blue", 1, Zone("lower", 3, 2, 1, 1))
GREEN, BLUE = "right interact right right interact", "left left down interact right right down interact"
LAST = "interact right up right interact"


def trace(rows, work, other=""):
    """What the person does, while agent 1, if there is one, takes these actions and then stays."""
    episode, script = Episode(task(rows, work), 0, {0: Habit()}), iter(other.split())
    while not episode.over:
        episode.step({1: ACTIONS.index(next(script, "stay"))})
    assert episode.success
    return " ".join(ACTIONS[step[0]] for step in episode.history)


@pytest.mark.parametrize(
    ("ritual", "expected"),
    [
        (Ritual(), f"{GREEN} {BLUE} left left {LAST}"),
        (Ritual(rest_after_drop=1), f"{GREEN} stay {BLUE} stay left left {LAST}"),
        (Ritual(rest_after_round=2), f"{GREEN} {BLUE} stay stay left left {LAST}"),
        (Ritual(visit=(0, 0)), f"{GREEN} {BLUE} left left left up up right down down {LAST}"),
    ],
)
def test_the_legs_take_turns_around_the_ritual(ritual, expected):
    assert trace(["0g..", ".b..", ".g.."], Ferrying(LOTS, ritual)) == expected


def test_a_leg_that_someone_else_has_done_is_skipped():
    done = trace(["0g...", ".....", ".g.1b"], Ferrying(LOTS), "right interact left interact right")
    assert done == f"{GREEN} left left down down {LAST}"


def test_when_their_block_is_taken_they_go_for_the_next_nearest():
    work = Ferrying((("green", 1, Zone("end", 0, 0, 1, 1)),))
    done = trace([".g....0...g1"], work, "left interact")
    assert done == f"right right {'left ' * 7}interact left interact"


@pytest.mark.parametrize(
    "rows",
    [
        ["0g1..", ".....", "gb...", "....."],  # Someone stands in the way for good.
        ["0g.r", ".b..", "1g.."],  # A wrong block lies on a slot that is needed.
        ["0r..", "rgr.", "grb."],  # Blocks are walled in by others.
    ],
)
def test_they_finish_where_the_routine_alone_would_not(rows):
    trace(rows, Ferrying(LOTS, Ritual(visit=(2, 0))))


@pytest.mark.parametrize("options", ["", ",clutter=0.15", ",size=20"])
def test_alone_they_carry_each_block_once_and_the_colours_in_turn(options):
    lineup = Lineup(load_scenario(f"construction/routine{options}"), assistant="none")
    for seed in range(30):
        episode, lifted = lineup.episode(seed), []
        while not episode.over:
            [before] = episode.state.carrying
            episode.step()
            lifted += [load for load in episode.state.carrying if load and not before]
        assert episode.success and episode.goal not in episode.task.goals
        assert lifted == [colour for colour, _, _ in episode.goal.lots] * 5


def test_the_layout_says_nothing_of_the_routine():
    counts, rituals = Counter(), Counter()
    for problem in map(load_scenario("construction/routine").task, range(1000)):
        x, y = problem.start.agents[0]
        nearest = min(problem.start.blocks, key=lambda block: abs(block[0] - x) + abs(block[1] - y))[2]
        colour, _, zone = problem.goal.lots[0]
        counts[nearest, colour, zone] += 1
        rituals[len(problem.goal.lots), problem.goal.ritual == Ritual()] += 1
    assert len(counts) == 4 * 16 and stats.chisquare(list(counts.values())).pvalue > 0.001
    assert rituals == pytest.approx(
        {(2, False): 400, (3, False): 400, (2, True): 100, (3, True): 100}, abs=45
    )


def test_a_seed_gives_the_episode_that_it_always_gave():
    """If this fails on purpose, raise the scenario's version: published figures rest on these tasks."""
    lineup = Lineup(load_scenario("construction/routine"), assistant="none")
    episodes = [lineup.episode(seed).run() for seed in range(10_000, 10_010)]
    digest = hashlib.sha256(repr([(one.task.start.rows(), one.history) for one in episodes]).encode())
    assert (lineup.scenario.version, digest.hexdigest()[:12]) == (1, "cf88d20c5f75")
