import pytest

from otherminds.agents.lineup import Lineup
from otherminds.sim.agent import Idle
from otherminds.sim.construction.goals import Visit
from otherminds.sim.episode import Episode
from otherminds.sim.seeker import Seeker, Traits
from otherminds.sim.task import Cast, Role
from tests.grids import Fixed, gather, task


def both_finish(rows, mine, theirs, seed):
    problem = task(rows, mine, cast=Cast(others=(Role("rational", theirs),)))
    episode = Episode(problem, seed, {0: Seeker(Traits(3.0)), 1: Seeker(Traits(3.0))})
    while episode.tick < 150:
        episode.step()
        if all(problem.world.achieved(episode.state, goal) for goal in (mine, theirs)):
            return True
    return False


@pytest.mark.parametrize("people", ["01", "10"])
@pytest.mark.parametrize("length", [1, 4, 9])
def test_two_carriers_get_past_each_other_in_a_corridor(people, length):
    wall, way = "#" * length, "." * length
    rows = [f"g..{wall}..b", f".{people[0]}.{way}.{people[1]}.", f"...{wall}..."]
    goals = [gather("green", 1, length + 5, 2), gather("blue", 1, 0, 2)][:: 1 if people == "01" else -1]
    assert all(both_finish(rows, *goals, seed) for seed in range(15))


@pytest.mark.parametrize("people", ["01", "10"])
def test_one_who_is_shut_in_a_dead_end_is_let_out(people):
    rows = ["######..b", f"g{people[0]}...{people[1]}...", "######..."]
    goals = [gather("green", 1, 8, 2), gather("blue", 1, 0, 1)][:: 1 if people == "01" else -1]
    assert all(both_finish(rows, *goals, seed) for seed in range(15))


def test_a_person_goes_round_someone_who_stands_still():
    episode = Episode(
        task([".....", "0g1..", "....."], gather("green", 1, 4, 1)), 0, {0: Seeker(Traits(100.0)), 1: Idle()}
    )
    assert episode.run().tick == 1 + 1 + 5 + 1


@pytest.mark.parametrize(("assistant", "inside"), [("helper", "1"), ("oracle", "1"), ("none", "2")])
def test_someone_in_the_dead_end_that_the_person_needs_comes_out(assistant, inside):
    rows = [f"..{'1' if inside == '2' else '.'}######", f"0g...{inside}...", "...######"]
    goal = gather("green", 1, 8, 1)
    cast = Cast(others=(Role("rational", Visit(goal.zone)),) * (inside == "2"))  # With no work of its own.
    lineup = Lineup(Fixed(task(rows, goal, limit=60, cast=cast)), assistant=assistant)
    assert all(lineup.episode(seed).run().success for seed in range(10))


def test_keeping_out_of_the_way_leaves_the_only_way_to_a_block():
    problem = task(["######", "#b1...", "###0..", "###..."], gather("blue", 1, 5, 3), limit=40)
    episode, solver = Episode(problem, 0, {0: Seeker(Traits(100.0))}), problem.world.solver
    pilot, keep_out = solver.pilot(1), solver.errands(problem.start, 1, [])[0]
    while not episode.over:
        episode.step({1: int(pilot.errand_costs(episode.state, keep_out).argmin())})
    assert episode.success


def test_a_person_clears_another_way_past_someone_who_will_not_budge():
    problem = task(["...#...", "0g.1...", "...r...", "...#..."], gather("green", 1, 6, 1), limit=80)
    assert all(
        Episode(problem, seed, {0: Seeker(Traits(3.0)), 1: Idle()}).run().success for seed in range(10)
    )
