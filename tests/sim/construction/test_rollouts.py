import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.sim.rollout import Helping, Trial
from tests.rollouts import agreed_forecast


@pytest.mark.parametrize("person", ["rational", "noisy", "myopic", "slow"])
@pytest.mark.parametrize("scenario", ["pair", "gather", "blueprint"])
def test_the_compiled_rollout_equals_the_python_one(scenario, person):
    lineup = Lineup(load_scenario(f"construction/{scenario}"), person, "random")
    episode = lineup.episode(3)
    solver, outcomes = episode.world.solver, set()
    while episode.tick < 9 and not episode.over:
        errands = solver.errands(episode.state, 1, [episode.goal, *episode.task.goals[:3]])[:5]
        twin = lineup.person.fork(np.random.default_rng(0))
        arguments = (
            Trial(episode.state, twin, episode.goal, seed=episode.tick),
            Helping(1, episode.tick, episode.state, solver.pilot(1)),
            errands,
            [episode.tick % 5] * len(errands),
        )
        compiled = agreed_forecast(solver, *arguments)
        outcomes.update(compiled)
        for _ in range(4):
            episode.step()
    assert len(outcomes) > 1
