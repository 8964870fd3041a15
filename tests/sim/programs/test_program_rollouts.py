import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.sim.rollout import Helping, Trial
from tests.rollouts import agreed_forecast
from tests.routines import performer, program


def ferrying(goal):
    colour, _, zone = goal.lots[0]
    return program(f"fetch {colour}", f"drop_in_zone {zone.name}", ("wait", {"times": 2}), "go_to the start")


def clearing(goal):
    return program(
        *(deed for leg in goal.routine.legs for deed in (f"take_from {leg[0]}", f"put_at {leg[1]}", "close"))
    )


@pytest.mark.parametrize(("world", "routine"), [("construction", ferrying), ("household", clearing)])
def test_a_programs_compiled_rollout_equals_the_python_one(world, routine):
    scenario = load_scenario(f"{world}/routine")
    task = scenario.task(2)
    person = performer(routine(task.goal), task.world)
    episode, outcomes = (
        Lineup(type("One", (), {"task": lambda _, seed: task})(), person, "random").episode(2),
        set(),
    )
    solver = task.world.solver
    for _ in range(2):
        for _ in range(7):
            episode.step()
        belief, twin = solver.believe(None, episode.view(1)), person.fork(np.random.default_rng(0))
        twin.perceive(episode.view(0))
        goal = solver.repertoire.outcome(episode.state, twin.fork(None), task.goals, True)
        errands = solver.errands(belief, 1, [goal])[:4]
        helping = Helping(1, episode.tick, belief, solver.pilot(1))
        outcomes.update(
            agreed_forecast(solver, Trial(episode.state, twin, goal, 0), helping, errands, [3] * len(errands))
        )
    assert len(outcomes) > 2
