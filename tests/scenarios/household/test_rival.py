from dataclasses import replace

import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.sim.household.dynamics.goals import Chore, Demand, Stance
from otherminds.sim.household.dynamics.setting import Setting, stage
from otherminds.sim.household.world import Household
from otherminds.sim.task import Cast, Role, Task
from otherminds.tom.bayes import Bayes
from tests.grids import Fixed
from tests.homes import BOOK_TO_SINK, PLACES, cottage, played

MUG_TO_SINK = Chore("mug to sink", (Demand("mug", "sink"),))
GOALS = (BOOK_TO_SINK, MUG_TO_SINK)


def shared(known=(PLACES,) * 3, rooms=("kitchen",) * 3, places=PLACES):
    world = Household(cottage(), GOALS, lying=True)
    return Task(world, stage(world, Setting(rooms, places, known)), GOALS, GOALS[0], limit=100)


def thinks(episode, agent, thing):
    return episode.world.solver.whereabouts(episode.view(agent).percept, thing)


def can(episode, agent, name):
    return episode.world.legal(episode.state, agent)[episode.world.actions.index(name)]


def test_a_lie_is_believed_and_looks_just_like_a_report():
    hidden = PLACES | {"mug": "drawer"}
    lie = played(shared(({}, {}, hidden), places=hidden), "wait, wait, lie about mug")
    truth = played(shared(({}, {}, PLACES | {"mug": "desk"}), places=hidden), "wait, wait, tell mug")
    assert thinks(lie, 0, "mug") == {"desk": 1}
    assert [lie.view(0), lie.view(1)] == [truth.view(0), truth.view(1)]


def test_a_report_says_how_fresh_it_is_and_an_echo_makes_no_memory_fresher():
    steps = ["wait, explore study, navigate cupboard", "wait, explore study, open", "wait, wait, close"]
    steps += ["wait, explore kitchen", "wait, wait, tell mug"]
    episode = played(shared(), *steps)
    assert episode.events[2].words == "Last I knew, at step 2, you could find the mug in the cupboard."
    assert played(shared(), *steps, "wait", "wait, tell mug").events[1].words.startswith("Last I knew, you")


@pytest.mark.parametrize("seed", range(12))
def test_a_hinderer_never_dithers_at_a_door(seed):
    episode = (
        Lineup(load_scenario("household/rival,attitude=hindering"), assistant="none").episode(seed).run()
    )
    assert "close open close open" not in " ".join(episode.world.actions[a[2]] for a in episode.history)


def test_only_a_housemate_can_lie():
    episode = played(shared())
    assert [can(episode, agent, "lie about mug") for agent in range(3)] == [False, False, True]
    assert played(shared(), "wait, lie about mug").view(0) == played(shared(), "wait").view(0)


def test_the_assistant_does_not_pass_on_a_lie_and_can_correct_one():
    steps = "wait, wait, lie about mug", "wait"
    assert not can(played(shared(({}, {}, PLACES)), *steps), 1, "tell mug")
    assert thinks(played(shared(), *steps), 0, "mug") == {"desk": 1}
    assert thinks(played(shared(), *steps, "wait, tell mug"), 0, "mug") == {"cupboard": 1}


@pytest.mark.parametrize(("helps", "places"), [(True, {"sink"}), (False, {"cupboard", "drawer"})])
def test_a_housemate_brings_the_thing_or_hides_it(helps, places):
    cast = Cast(others=(Role("rational,rationality=100", Stance(helps, BOOK_TO_SINK)),))
    episode = Lineup(Fixed(replace(shared(), cast=cast)), driven=[0, 1]).episode(0)
    for _ in range(25):
        episode.step({0: 0, 1: 0})
    summary = episode.world.summary(episode.state)
    assert summary["things"]["book"] in places
    assert not summary["open"]


FETCH = [*["explore study"] * 2, *["navigate desk"] * 3, "pick book", *["explore kitchen"] * 3]


@pytest.mark.parametrize(
    ("attitude", "steps"),
    [
        ("helping", ["tell book"]),
        ("hindering", ["lie about book"]),
        ("helping", [*FETCH, *["navigate sink"] * 2]),
        ("hindering", [*FETCH, *["navigate drawer"] * 2, "open", "place", "close"]),
        ("indifferent", ["navigate cupboard", "open", "pick mug", "navigate sink", "navigate sink"]),
    ],
    ids=["tells", "lies", "brings", "hides", "minds their own"],
)
def test_the_attitude_is_read_from_words_or_deeds(attitude, steps):
    task, mind = shared(), Bayes(switch=0)
    steps = [f"wait, wait, {step}" for step in steps]
    mind.reset(replace(task.briefing(1), prior=np.array([1.0, 0.0])), np.random.default_rng(0))
    for tick in range(len(steps) + 1):
        mind.observe(played(task, *steps[:tick]).view(1))
    assert mind.estimate().attitudes[2][attitude] > 0.75


def test_a_hinderer_costs_the_person_steps_and_a_helper_saves_some():
    steps = []
    for attitude in ("helping", "indifferent", "hindering"):
        lineup = Lineup(load_scenario(f"household/rival,attitude={attitude}"), assistant="none")
        episodes = [lineup.episode(seed).run() for seed in range(12)]
        assert all(episode.success for episode in episodes)
        steps.append(sum(episode.tick for episode in episodes))
    assert steps[0] < 0.85 * steps[1] < 0.75 * steps[2]


def test_the_start_gives_the_attitude_nothing_away():
    starts = {load_scenario("household/rival", attitude=a).task(4).start for a in ("helping", "indifferent")}
    assert len(starts) == 1
