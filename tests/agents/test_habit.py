"""`habit` in both worlds, and the planner with people who can be foreseen."""

from dataclasses import dataclass

import numpy as np
import pytest

import otherminds
from otherminds import Estimate, InputError
from otherminds.agents.draws import draw, foregone, sureness
from otherminds.agents.helper import Helper
from otherminds.agents.lineup import Lineup
from otherminds.agents.oracle import Oracle
from otherminds.agents.people import rational
from otherminds.scenarios import load_scenario
from otherminds.sim.agent import Idle, fork
from otherminds.sim.episode import Episode
from otherminds.sim.solver import Solver
from tests.homes import MUG_TO_DESK, home

SCENARIOS = ["construction/routine", "household/routine,rooms=3"]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_fork_does_what_the_person_would_and_leaves_them_as_they_were(scenario):
    lineup = Lineup(load_scenario(scenario), assistant="none")
    expected, episode = lineup.episode(1).run().history, lineup.episode(1)
    for _ in range(30):
        episode.step()
    twin = Episode(episode.task, 1, {})
    twin.state, twin.history = episode.state, list(episode.history)
    twin.agents = episode.agents | {0: fork(lineup.person, np.random.default_rng(5))}
    assert twin.run().history == episode.run().history == expected


@pytest.mark.parametrize("scenario", SCENARIOS)
@pytest.mark.parametrize(
    ("person", "assistant"), [("habit,epsilon=0.2", "none"), ("habit", "random"), ("rational", "none")]
)
def test_the_work_gets_done_despite_slips_or_meddling_and_by_other_people(scenario, person, assistant):
    steady, lineup = (
        Lineup(load_scenario(scenario), *cast) for cast in (("habit", "none"), (person, assistant))
    )
    episodes = [lineup.episode(seed).run() for seed in range(4)]
    assert all(episode.success for episode in episodes)
    assert [one.tick for one in episodes] != [steady.episode(seed).run().tick for seed in range(4)]
    assert getattr(lineup.person, "deterministic", False) == (person == "habit")


def test_it_is_refused_where_there_is_no_routine():
    with pytest.raises(InputError, match="needs a routine"):
        Lineup(load_scenario("construction/gather"), "habit").episode(0)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_oracle_saves_a_third_with_few_trials(scenario, monkeypatch):
    trials, forecast = [], Solver.forecast
    monkeypatch.setattr(Solver, "forecast", lambda *given: trials.append(1) or forecast(*given))
    alone, helped = (
        Lineup(load_scenario(scenario), None, name).episode(3).run() for name in ("none", "oracle")
    )
    assert helped.success and helped.tick < 2 / 3 * alone.tick
    assert 0 < len(trials) < 2 * helped.tick


def test_the_oracle_and_the_labels_read_what_the_person_believes_now():
    lineup = Lineup(load_scenario("household/routine,rooms=3"), assistant=Oracle(budget=100))
    episode = lineup.episode(0)
    for _ in range(3):
        memory = episode.state.memory(0)
        episode.step()
        assert lineup.assistant.decision.estimate.hypotheses[0].belief == memory
    env = otherminds.vector_env("household/routine,rooms=3", num_envs=2)
    env.reset(seed=0)
    assert env.labels()["belief"].any(axis=1).all()


@dataclass(eq=False)
class Guess:
    goal: object
    task: object = None
    description, belief = "a guess", None

    def sample(self, rng):
        person = rational(100)
        person.reset(self.task.briefing(0, self.goal), rng)
        return self.task.start, person


@dataclass
class Guessing:
    guesses: list

    def reset(self, briefing, rng):
        pass

    def observe(self, view):
        pass

    def estimate(self):
        return Estimate(hypotheses=self.guesses)


@pytest.mark.parametrize(
    ("with_goals", "errand"),
    [(0, "follow the person"), (3, "follow the person"), (6, "bring the mug to the desk")],
)
def test_it_watches_until_enough_of_its_guesses_call_for_work(with_goals, errand):
    task = home(MUG_TO_DESK, rooms=("study", "kitchen"))
    helper = Helper(Guessing([Guess(MUG_TO_DESK if i < with_goals else None, task) for i in range(8)]))
    Episode(task, 0, {0: Idle(), 1: helper}).step()
    assert helper.decision.errand.description.startswith(errand)


def test_it_puts_a_thing_down_before_it_goes_back_to_watching():
    task = home(MUG_TO_DESK, rooms=("study", "kitchen"))
    mind = Guessing([Guess(MUG_TO_DESK, task)])
    episode = Episode(task, 0, {0: Idle(), 1: Helper(mind)})
    while not task.world.burdened(episode.state, 1):
        episode.step()
    mind.guesses = [Guess(None)]
    for tick in range(10):
        episode.step()
        assert tick < 6 or task.world.sees(episode.state, 1, 0)
    assert not task.world.burdened(episode.state, 1)


def test_doubt_is_about_the_goal_and_touches_only_what_is_drawn():
    class Thousand(list):
        def __len__(self):
            return 1000

        def __getitem__(self, number):
            self.append(number)
            return Guess("tea" if number < 750 else number)

    estimate = Estimate(hypotheses=Thousand(), weights=np.full(1000, 0.001))
    assert sureness(estimate, draw(estimate, np.random.default_rng(0))) == 0.75
    assert list.__len__(estimate.hypotheses) == 32


def test_a_trial_is_foregone_only_by_an_equal_state_or_by_two_that_agreed():
    one, other = np.array([1, 2]), np.array([1, 3])
    assert foregone([("a", one)], "b") is None
    assert foregone([("a", one), ("b", other)], "c") is None
    assert foregone([("a", one), ("b", other)], "b") is other
    assert foregone([("a", one), ("b", one.copy())], "c") is one
