import pytest

import otherminds
from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.sim.household.dynamics.goals import Appetite
from otherminds.sim.rollout import Helping, Trial
from tests.grids import Fixed
from tests.homes import PLACES, home
from tests.rollouts import agreed_forecast

SURE = "rational,rationality=100"
ON_THE_SINK = PLACES | {"mug": "sink"}


def wanting(mug, book):
    """From the middle of the kitchen, the sink is one tick away and the desk five."""
    return Appetite(f"take the mug ({mug}) or the book ({book})", (("mug", mug), ("book", book)))


def doings(task, assistant="none"):
    episode = Lineup(Fixed(task), SURE, assistant).episode(0).run()
    assert episode.success
    return list(dict.fromkeys(task.world.actions[actions[0]] for actions in episode.history))


@pytest.mark.parametrize(
    ("mug", "book", "last"),
    [(5, 8, "pick mug"), (5, 10, "pick book"), (-1, 6, "pick book"), (-1, 4, "go without")],
)
def test_a_person_weighs_their_tastes_against_the_walk(mug, book, last):
    assert doings(home(wanting(mug, book), known=(ON_THE_SINK, {}), places=ON_THE_SINK))[-1] == last


def test_a_wrong_guess_is_given_up_where_the_search_is_not_worth_it():
    places = ON_THE_SINK | {"book": "drawer"}
    task = home(wanting(7, 12), known=(ON_THE_SINK, places), places=places)
    assert doings(task) == ["explore study", "explore kitchen", "navigate sink", "pick mug"]


def test_the_assistant_saves_them_the_trip_and_they_get_their_favourite():
    places = ON_THE_SINK | {"book": "drawer"}
    task = home(wanting(7, 12), known=(ON_THE_SINK, places), places=places)
    assert doings(task, "oracle")[-3:] == ["navigate drawer", "open", "pick book"]


@pytest.mark.parametrize("seed", range(8))
def test_one_snack_is_in_sight_and_the_others_are_guessed_at(seed):
    task = load_scenario("household/snack,rooms=3").task(seed)
    percept = task.world.perceive(task.start, 0)
    seen = task.world.describe(percept)
    assert ["apple" in seen, "biscuits" in seen, "cheese" in seen] == [True, False, False]


def test_guesses_are_often_wrong():
    right = []
    for task in map(load_scenario("household/snack").task, range(40)):
        guess = task.world.solver.whereabouts(task.world.perceive(task.start, 0), "biscuits")
        right.append(guess == {task.world.summary(task.start)["things"]["biscuits"]: 1})
    assert 4 < sum(right) < 30


def test_the_compiled_rollout_counts_a_lesser_snack_as_the_python_one_does():
    lineup, outcomes = Lineup(load_scenario("household/snack"), assistant="random"), set()
    for episode in map(lineup.episode, range(8)):
        solver, belief = episode.world.solver, episode.view(1).percept
        errands = solver.errands(belief, 1, [episode.goal])
        trial = Trial(episode.state, lineup.person, episode.goal, 5)
        arguments = trial, Helping(1, 0, belief, solver.pilot(1)), errands, [3] * len(errands)
        compiled = agreed_forecast(solver, *arguments)
        outcomes |= set(compiled)
    assert len(outcomes) > 3


def test_going_without_earns_less_than_the_favourite_would():
    task = home(wanting(5, 30))
    env = otherminds.parallel_env(Fixed(task))
    env.reset(seed=0)
    going_without = task.world.actions.index("go without")
    _, rewards, ended, *_ = env.step({"person": going_without, "assistant": 0})
    assert ended["person"]
    assert rewards["person"] == pytest.approx(1 - 0.01 - 0.30)


def test_one_who_has_their_snack_keeps_it():
    episode = Lineup(Fixed(home(wanting(5, 8), places=ON_THE_SINK)), SURE, "none").episode(0).run()
    episode.step()
    assert episode.history[-1][0] == 0
