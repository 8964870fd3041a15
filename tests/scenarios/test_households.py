import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import parallel_api_test

import otherminds
from otherminds.agents.lineup import Lineup
from otherminds.experiments.metrics import assistance
from otherminds.scenarios import load_scenario
from otherminds.sim.household.houses.tables import FAR, ROOM, TICKS


def test_houses_are_whole_and_of_the_stated_size():
    scenario, rooms, kinds, usual = load_scenario("household/chores"), set(), set(), []
    for task in map(scenario.task, range(60)):
        house, tables = task.world.house, task.world.tables
        rooms.add(len(house.rooms))
        kinds |= {thing.kind for thing in house.things}
        assert 20 <= len(house.things) <= 60
        stands = np.flatnonzero(tables.spots[: len(task.world.roster.furniture), ROOM] >= 0)
        assert tables.ways[0, TICKS][np.ix_(stands, stands)].max() < FAR
        boxes = {room.name: room.box for room in house.rooms}
        for i, piece in enumerate(house.furniture):
            room, box = boxes[piece.room], piece.box
            assert room.x - 0.01 <= box.x < box.x + box.width <= room.x + room.width + 0.01
            assert room.y - 0.01 <= box.y < box.y + box.depth <= room.y + room.depth + 0.01
            assert not any(
                box.overlaps(other.box) for other in house.furniture[:i] if other.room == piece.room
            )
        places = task.world.summary(task.start)["things"]
        usual += [places[thing.name] in thing.usual for thing in house.things]
        assert not any(task.world.achieved(task.start, goal) for goal in task.goals)
    assert len(rooms) >= 5
    assert len(kinds) >= 30
    assert np.mean(usual) > 0.85


@pytest.mark.parametrize("person", ["rational", "noisy", "myopic", "slow", "fickle"])
@pytest.mark.parametrize("name", ["chores", "tidy", "moved", "chores,rooms=3,familiar=0"])
def test_every_kind_of_person_manages_alone(name, person):
    lineup = Lineup(load_scenario(f"household/{name}"), person, "none")
    assert all(lineup.episode(seed).run().success for seed in range(15))


def test_the_helper_helps_with_chores_and_seldom_speaks():
    scenario = load_scenario("household/chores")
    runs = [
        [lineup.episode(seed).run() for seed in range(5)]
        for lineup in (Lineup(scenario, assistant=name) for name in ("none", "helper,budget=3000"))
    ]
    alone, helped = ([episode.tick for episode in run] for run in runs)
    assert assistance(alone, helped, helped).speed_up.value > 0.3
    assert max(episode.messages for episode in runs[1]) <= 3


@pytest.mark.parametrize("seed", [1, 3, 5])
def test_sally_anne(seed):
    messages = {}
    for witnessed, tracks in ((True, True), (False, True), (False, False)):
        scenario = load_scenario(f"household/moved,witnessed={witnessed}")
        lineup = Lineup(scenario, tom=f"bayes,beliefs={tracks},particles=200")
        episode = lineup.episode(seed)
        world, before = episode.world, episode.world.summary(episode.state)["things"]["keys"]
        while episode.tick <= len(episode.task.opening):
            episode.step()
        after, estimate = world.summary(episode.state)["things"]["keys"], lineup.assistant.decision.estimate
        expected = before if tracks and not witnessed else after
        assert before != after
        assert world.solver.whereabouts(estimate.best(1)[0][0].belief, "keys") == {expected: 1}
        if not tracks and not witnessed:
            assert (
                lineup.assistant.watcher.estimate().next_action[world.actions.index(f"navigate {before}")]
                < 0.1
            )
        if tracks:
            assert estimate.perspectives.thinks("keys", 0, 1) == expected
            assert ("keys" in estimate.perspectives.common_ground(0, 1)) == witnessed
            messages[witnessed] = episode.run().messages
    assert messages == {True: 0, False: 1}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["chores", "moved"])
def test_the_environments_run_it(name):
    parallel_api_test(otherminds.parallel_env(f"household/{name}"), num_cycles=30)
    check_env(otherminds.gym_env(f"household/{name}"), skip_render_check=True)
    envs = otherminds.vector_env(f"household/{name}", num_envs=2)
    observations, _ = envs.reset(seed=3)
    assert (observations[1] == otherminds.gym_env(f"household/{name}").reset(seed=4)[0]).all()
