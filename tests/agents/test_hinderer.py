import numpy as np
import pytest

from otherminds import InputError
from otherminds.agents.baselines import PriorMind
from otherminds.agents.hinderer import Hinderer
from otherminds.agents.lineup import Lineup
from otherminds.agents.people import rational
from otherminds.scenarios import load_scenario
from otherminds.sim.episode import Episode
from otherminds.sim.rollout import Helping, Trial
from otherminds.sim.solver import Solver
from otherminds.tom.bayes import Bayes
from tests.grids import gather, task
from tests.rollouts import agreed_forecast


def steps(scenario, assistant, seeds, tom="bayes"):
    lineup = Lineup(load_scenario(scenario), "rational", assistant, tom)
    episodes = [lineup.episode(seed).run() for seed in seeds]
    assert all(episode.success for episode in episodes)
    return np.mean([episode.tick for episode in episodes])


def test_it_holds_the_person_up_by_inferring_their_goal_yet_they_finish():
    scenario, seeds = "construction/pair", range(12)
    inferring = steps(scenario, "hinderer", seeds)
    assert inferring > 1.5 * steps(scenario, "random", seeds)
    assert inferring > 1.2 * steps(scenario, "hinderer", seeds, PriorMind())


def test_it_carries_the_wanted_block_away_from_the_zone_and_leaves_the_other():
    rows = ["0...........", "............", "......b.g1..", "............", "............"]
    problem = task(rows, gather("green", 1, 0, 2))
    episode = Episode(problem, 0, {0: rational(), 1: Hinderer(Bayes())})
    held = set()
    while not episode.over:
        episode.step()
        held.add(episode.state.carrying[1])
    assert held == {None, "green"}
    assert episode.success
    assert episode.tick > 30  # Alone it takes 10 to reach the block, 8 to bring it, and 2 to lift and drop.


def test_it_stands_in_the_only_door():
    problem = task(["....#....", "0g...1...", "....#...."], gather("green", 1, 8, 1))
    episode = Episode(problem, 0, {0: rational(100), 1: Hinderer(Bayes(), bout=30)})
    for _ in range(8):
        episode.step()
    assert episode.state.agents[0][0] < 4
    assert episode.run().success


def test_it_rests_for_longer_after_each_bout_and_says_so():
    lineup = Lineup(load_scenario("construction/gather"), "rational", "hinderer,bout=3,rest=2,budget=100")
    episode, rests = lineup.episode(0), []
    while not episode.over:
        episode.step()
        if (decision := lineup.assistant.decision).resting:
            rests.append(decision.resting)
            assert decision.reason.startswith(f"out of breath for {decision.resting} more")
            assert decision.errand.description.startswith(("keep out", "put the"))
    assert rests[:6] == [2, 1, 4, 3, 2, 1]


@pytest.mark.parametrize("seed", [5, 12])
def test_it_rests_clear_of_a_dead_end_that_holds_a_wanted_block(seed):
    assert steps("construction/gather", "hinderer", [seed]) > steps("construction/gather", "none", [seed])


def test_in_a_plain_world_it_takes_a_needed_thing_and_gives_it_up_in_the_end(pantry):
    episode = Lineup(load_scenario(pantry), "rational", "hinderer,budget=100,bout=16").episode(2)
    held = set()
    while not episode.over:
        episode.step()
        things = zip(("tea", "milk", "oats"), episode.state.things, strict=True)
        held |= {thing for thing, place in things if place == 1}
    assert held & set(episode.goal.split(" and "))
    assert episode.success
    assert episode.tick > 16


def test_a_solver_with_no_obstructions_says_so():
    solver = load_scenario("construction/pair").world.solver
    with pytest.raises(InputError, match="Give its solver `obstructions`"):
        Solver.obstructions(solver, None, 1, [])


def test_in_a_house_it_hides_things_and_never_speaks():
    lineup = Lineup(
        load_scenario("household/chores"), "rational", "hinderer,budget=100", "bayes,particles=300"
    )
    alone, delays, done = Lineup(lineup.scenario, "rational", "none"), [], set()
    for seed in range(4):
        episode = lineup.episode(seed).run()
        assert episode.success
        assert episode.messages == 0
        done |= {episode.world.actions[mine] for _, mine in episode.history}
        delays.append(episode.tick - alone.episode(seed).run().tick)
    assert {"open", "place", "close"} <= done
    assert sum(delays) > 20


@pytest.mark.parametrize(
    "scenario", ["construction/pair", "construction/gather", "construction/blueprint", "household/chores"]
)
def test_the_compiled_rollout_of_an_obstruction_equals_the_python_one(scenario):
    lineup = Lineup(load_scenario(scenario), "noisy", "hinderer,budget=100")
    episode = lineup.episode(3)
    solver, outcomes = episode.world.solver, set()
    while episode.tick < 12 and not episode.over:
        belief = episode.view(1).percept
        errands = solver.obstructions(belief, 1, [episode.goal, episode.task.goals[0]])[:6]
        twin = lineup.person.fork(np.random.default_rng(0))
        arguments = (
            Trial(episode.state, twin, episode.goal, seed=episode.tick),
            Helping(1, episode.tick, belief, solver.pilot(1), hinders_for=20 - episode.tick),
            errands,
            [episode.tick % 5] * len(errands),
        )
        compiled = agreed_forecast(solver, *arguments)
        outcomes.update(compiled)
        for _ in range(4):
            episode.step()
    assert len(outcomes) > 1
