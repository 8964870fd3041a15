"""Walking and seeing with a real body, in a house whose distances can be worked out on paper."""

import math
import pickle
import runpy
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.scenarios import load_scenario
from otherminds.sim.household.dynamics.scene import AGENTS, LOST, MET, TRUTH, WHEN, WHERE, at
from otherminds.sim.household.houses.body import STRIDE
from otherminds.sim.household.world import Household
from otherminds.sim.view import ASSISTANT, PERSON
from tests.homes import home, long_house, played
from tests.routines import acted, performer, program
from tests.test_docs import blocks

SCENARIOS = ["chores", "tidy", "moved", "routine", "snack", "rival"]


def embodied(**setting):
    task = home(house=long_house(), **setting)
    return load_scenario(SimpleNamespace(task=lambda seed: task), body="habitat").task(0)


def place(episode, agent=PERSON):
    return episode.state.figures[agent].pose[:2]


def belief(episode, thing, agent=PERSON):
    return episode.world.solver.whereabouts(episode.state.memory(agent), thing)


def test_a_walk_takes_a_tick_for_each_stride_and_ends_facing_the_furniture(simulator):
    episode, places = played(embodied()), []
    for _ in range(3):  # From x = 5 to about 1.2.
        assert episode.world.summary(episode.state)["agents"][PERSON] == "kitchen"
        episode.step({PERSON: episode.world.actions.index("navigate cupboard"), ASSISTANT: 0})
        places.append(place(episode))
    assert episode.world.summary(episode.state)["agents"][PERSON] == "cupboard"
    assert 5 > places[0][0] > places[1][0] > places[2][0]
    assert math.cos(episode.state.figures[PERSON].pose.heading) < -0.99


def test_an_interrupted_walk_leaves_one_where_one_got_to(simulator):
    task, away = embodied(), ["navigate cupboard"] * 3 + ["navigate sink"] * 2
    stopped = played(task, *away, "wait")
    assert place(stopped) == place(played(task, *away))
    assert 1.4 < math.dist(place(stopped), place(played(task, *away[:3]))) <= 2.8

    # The cupboard is two strides behind, so it opens only at the third try.
    states = [played(task, *away, *["open"] * tries).state for tries in (2, 3)]
    assert [task.world.summary(state)["open"] for state in states] == [[], ["cupboard"]]
    # And the sink is as near as if there had been no pause.
    ticks = next(n for n in range(3, 9) if at_sink(played(task, *away[:3], *["navigate sink"] * n)))
    assert at_sink(played(task, *away, "wait", *["navigate sink"] * (ticks - 2)))


def at_sink(episode):
    return episode.world.summary(episode.state)["agents"][PERSON] == "sink"


def test_what_is_done_behind_ones_back_goes_unseen_but_speech_is_heard(simulator):
    task = embodied(places={"mug": "sink", "book": "desk", "diary": "desk"}, known=({}, {}))
    steps = ["navigate cupboard, navigate sink"] * 4 + ["wait, pick mug"]
    episode = played(task, *steps)
    assert episode.world.summary(episode.state)["things"]["mug"] == "assistant"
    assert belief(episode, "mug") == {"sink": 1}
    assert episode.view(PERSON).action_of(ASSISTANT) is None
    assert episode.view(PERSON).percept.figures[ASSISTANT] is None
    assert "sink" not in episode.world.describe(episode.view(PERSON).percept)

    asked = played(task, *steps, "open, wait", "wait, ask mug to desk")
    assert asked.view(PERSON).events[-1].words.startswith("I think you want")
    assert belief(asked, "mug") == {"assistant": 1}  # They have turned round.


def test_planners_get_a_pure_world_in_which_things_can_be_overlooked(simulator):
    task = embodied(places={"mug": "sink", "book": "desk", "diary": "desk"}, known=({}, {}))
    steps = ["navigate cupboard, navigate sink"] * 4 + ["wait, pick mug"]
    world = pickle.loads(pickle.dumps(task.briefing(ASSISTANT).world))
    assert belief(played(replace(task, world=world, body=None), *steps), "mug") == {"sink": 1}
    geometric = replace(task, world=Household(world.house, world.goals), body=None)
    assert belief(played(geometric, *steps), "mug") == {"assistant": 1}


def test_a_thing_is_missed_only_where_it_is_looked_for(simulator):
    moved = {"mug": "sink", "book": "cupboard", "diary": "desk"}
    task = embodied(places=moved, known=({"book": "desk"}, {}))
    looking_round = played(task, *["wait"] * 5)
    assert belief(looking_round, "book") == {"desk": 1}
    episode = played(task, *["navigate desk"] * 8)
    assert episode.state.array[PERSON, WHERE, episode.world.roster.things.index("book")] == LOST


def test_a_routine_skips_a_place_that_was_seen_empty_in_the_first_look_round(simulator):
    for task in (home(house=long_house()), embodied()):
        person = performer(program("take_from sink", "take_from cupboard"), task.world)
        assert task.world.actions[acted(task, person, 1)[0]] == "navigate cupboard"


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_scenario_runs_and_nobody_outruns_a_stride_or_misses_what_is_there(simulator, name):
    episode = Lineup(
        load_scenario(f"household/{name},rooms=3,body=habitat"), tom="bayes,particles=300"
    ).episode(1)
    while not episode.over:
        before = episode.state
        episode.step()
        truth = episode.state.array[TRUTH]
        for agent, (old, new) in enumerate(zip(before.figures, episode.state.figures, strict=True)):
            assert math.dist(old.pose[:2], new.pose[:2]) <= STRIDE + 0.02
            was, now = before.array[agent, WHERE], episode.state.array[agent, WHERE]
            missed = (now == LOST) & (was >= 0)
            assert (truth[WHERE, missed] != was[missed]).all()
    assert episode.success


def test_a_house_file_runs(simulator, root):
    assert (
        Lineup(load_scenario(root / "examples" / "flat.yaml", body="habitat"), assistant="none")
        .episode(0)
        .run()
        .success
    )


def test_what_an_agent_perceives_is_what_its_semantic_camera_shows(habitat_sim):
    import otherminds

    env = otherminds.gym_env("household/chores", body="habitat", observation="cameras", actions="low-level")
    env.reset(seed=3)
    episode, things = env._game.episode, set()
    first = 5 + len(episode.world.roster.furniture)
    for move in ["turn left"] * 36 + ["forward"] * 8 + ["turn right"] * 36:
        observation, *_ = env.step(env.action_names.index(move))
        memory, shown = episode.state.array[ASSISTANT], np.unique(observation["semantic"])
        in_hands = episode.state.array[TRUTH, WHERE] < LOST
        noted = (memory[WHEN] == episode.tick) & ~in_hands
        assert set(np.flatnonzero(noted)) == {i for i in shown[shown >= first] - first if not in_hands[i]}
        assert set(episode.state.figures[ASSISTANT].furniture) == set(
            shown[(shown >= 5) & (shown < first)] - 5
        )
        if math.dist(place(episode), place(episode, ASSISTANT)) > 0.4:
            assert (memory[AGENTS, at(PERSON, MET)] == episode.tick) == (1 in shown)
        things |= set(np.flatnonzero(noted))
    assert things


@pytest.mark.parametrize("seed", [1, 3])
@pytest.mark.parametrize("witnessed", [False, True])
def test_the_assistant_knows_whether_the_move_was_made_behind_the_persons_back(simulator, seed, witnessed):
    lineup = Lineup(load_scenario("household/moved", body="habitat", witnessed=witnessed))
    episode = lineup.episode(seed)
    world, keys = episode.world, episode.world.roster.things.index("keys")
    before = world.summary(episode.state)["things"]["keys"]
    while episode.tick < len(episode.task.opening):
        episode.step()
        if episode.state.array[TRUTH, WHERE, keys] < LOST:  # While the keys are carried, all share the room.
            spots = episode.state.array[TRUTH, AGENTS, [at(agent, 1) for agent in range(3)]]
            assert world.tables.sight[spots[0], spots].all()
    after, theirs = world.summary(episode.state)["things"]["keys"], belief(episode, "keys")
    episode.step()
    estimate, expected = lineup.assistant.decision.estimate, after if witnessed else before
    assert before != after
    assert theirs == world.solver.whereabouts(estimate.best(1)[0][0].belief, "keys") == {expected: 1}
    assert (estimate.perspectives.thinks("keys", PERSON), estimate.perspectives.thinks("keys")) == (
        expected,
        after,
    )


def test_an_assistant_in_search_of_the_person_is_not_held_by_the_sight_of_a_housemate(simulator):
    task = embodied(rooms=("kitchen",) * 3, known=({},) * 3)
    episode, world = played(task, *["navigate desk, navigate cupboard"] * 8), task.world
    pilot = world.solver.pilot(ASSISTANT)
    watch = world.solver.errands(episode.view(ASSISTANT).percept, ASSISTANT, task.goals)[1]
    for _ in range(20):
        action = pilot.errand_costs(episode.view(ASSISTANT).percept, watch).argmin()
        episode.step({PERSON: 0, ASSISTANT: action, 2: 0})
    assert world.sees(episode.state, ASSISTANT, PERSON)


def test_the_manuals_examples_run(simulator, root, tmp_path):
    examples = [text for language, text in blocks(root / "docs" / "embodiment.md") if language == "py"]
    (script := tmp_path / "page.py").write_text("\n".join(examples), encoding="utf-8")
    assert runpy.run_path(script)["observation"]["rgb"].shape == (256, 256, 3)


def test_other_worlds_and_other_bodies_are_refused():
    with pytest.raises(InputError, match="Only the household has a choice of body"):
        load_scenario("construction/gather,body=habitat")
    with pytest.raises(InputError, match="Did you mean 'habitat'"):
        load_scenario("household/chores", body="habitta")
    assert load_scenario("household/chores,rooms=3,body=Geometric").task(0).body is None


def test_without_habitat_it_says_how_to_get_it(no_habitat):
    with pytest.raises(InputError, match="conda create"):
        load_scenario("household/chores", body="habitat")


def test_an_opening_that_is_timed_for_another_body_is_refused(simulator):
    moved = load_scenario("household/moved,rooms=3")
    with pytest.raises(InputError, match="restage"):
        load_scenario(SimpleNamespace(task=moved.task), body="habitat").task(0)
