import json
from dataclasses import replace

import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.scenarios import load_scenario
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    AJAR,
    CONDITION,
    LOOKED,
    NEVER,
    VISITED,
    WHEN,
    WHERE,
)
from otherminds.sim.household.dynamics.setting import Setting, stage
from otherminds.sim.household.houses import catalogue
from otherminds.sim.household.houses.tables import NEXT
from otherminds.sim.household.world import Household
from otherminds.sim.recording import Recorder, read_recordings, record

SMALLEST = {
    "format": "otherminds.episode",
    "version": 1,
    "world": "household",
    "rooms": [{"name": "kitchen", "x": 0, "y": 0, "width": 2, "depth": 2}],
    "furniture": [{"name": "cupboard", "room": "kitchen"}, {"name": "sink", "room": "kitchen"}],
    "things": [{"name": "lamp", "place": "cupboard"}],
    "agents": {"person": "kitchen"},
    "goals": [{"name": "have light", "demands": [{"thing": "lamp", "place": "hand"}]}],
    "actions": [[name, "wait"] for name in ("navigate cupboard", "open", "switch lamp", "pick lamp")],
    "final": {
        "agents": ["cupboard", None],
        "things": {"lamp": "person"},
        "conditions": {"lamp": ["on"]},
        "open": ["cupboard"],
    },
}


def through_a_file(folder, data):
    with Recorder(folder / "runs.jsonl", overwrite=True) as recorder:
        recorder.write(data)
    [recording] = read_recordings(folder / "runs.jsonl")
    return recording


def by_name(world, state):
    """All that each agent knows and may do, free of the roster's numbers."""
    rooms, pieces, things = world.roster
    known = [sorted(world.describe(state).splitlines()), world.summary(state)]
    for agent, sheet in enumerate(state.array[:-1].tolist()):
        known += [
            {
                name: (pieces[place] if place >= 0 else place, condition, when)
                for name, place, condition, when in zip(
                    things, sheet[WHERE], sheet[CONDITION], sheet[WHEN], strict=False
                )
                if when != NEVER
            },
            {name: when for name, when in zip(pieces, sheet[LOOKED], strict=False) if when != NEVER},
            {name for name, ajar in zip(pieces, sheet[AJAR], strict=False) if ajar},
            {name: when for name, when in zip(rooms, sheet[VISITED], strict=False) if when != NEVER},
            sheet[AGENTS][0],
            world.describe(state.memory(agent)),
            [world.actions[action] for action in np.flatnonzero(world.legal(state, agent))],
        ]
    return known


def told(world, events):
    return [event._replace(action=world.actions[event.action]) for event in events]


@pytest.mark.parametrize("assistant", ["none", "random"])
@pytest.mark.parametrize(
    "name",
    [
        "household/chores",
        "household/tidy,wings=2",
        "household/moved",
        "household/snack",
        "household/rival",
        "examples/flat.yaml",
    ],
)
def test_a_replay_gives_the_views_of_the_live_episode(name, assistant, root, tmp_path, monkeypatch):
    monkeypatch.chdir(root)
    lineup = Lineup(load_scenario(name, limit=60), assistant=assistant)
    for seed in range(3):
        episode = lineup.episode(seed)
        live = [(by_name(episode.world, episode.state), [])]
        while not episode.over:
            episode.step()
            live.append((by_name(episode.world, episode.state), told(episode.world, episode.events)))
        recording = through_a_file(tmp_path, record(episode, scenario=name, cast={}))
        world, steps = recording.world, list(recording.replay())
        assert [(by_name(world, state), told(world, events)) for state, events in steps] == live
        assert recording.reaches_final(steps[-1][0])
        assert world.roster == world.house.roster
        assert (recording.goals, recording.goal) == (episode.task.goals, episode.task.goal)


def test_an_attempt_on_what_the_house_lacks_still_replays(tmp_path):
    """An agent that ignores the mask makes these."""
    episode = Lineup(load_scenario("household/chores,rooms=3"), driven=[1]).episode(0)
    for name in ("explore sunroom", "navigate bench", "explore kitchen"):
        episode.step({1: episode.world.actions.index(name)})
    saved = record(episode, scenario="chores", cast={})
    assert [step[1] for step in saved["actions"]] == ["wait", "wait", "explore kitchen"]
    recording = through_a_file(tmp_path, saved)
    assert by_name(recording.world, list(recording.replay())[-1][0]) == by_name(episode.world, episode.state)


def test_a_loaded_house_is_the_same_and_breaks_ties_between_walks_alike():
    scenario = load_scenario("household/chores,wings=2,familiar=0.4")
    for seed in range(12):
        task = scenario.task(seed)
        world, _, _ = Household.load(json.loads(json.dumps(task.world.save(task.start, task.goals))))
        for part in ("rooms", "doors", "furniture", "things"):
            assert set(getattr(world.house, part)) == set(getattr(task.world.house, part))
        present = np.flatnonzero(task.world.tables.spots[:, 0] >= 0)
        legs = world.tables.ways[:, NEXT]
        live = task.world.tables.ways[:, NEXT][:, present][:, :, present]
        assert np.array_equal(np.where(legs >= 0, present[legs], -1), live)
        assert world.familiar == 0.4


@pytest.fixture
def kitchen():
    return Household.load(SMALLEST)[0]


def test_a_belief_that_the_first_look_disproves_is_kept(kitchen):
    start = stage(kitchen, Setting(("kitchen", "kitchen"), {"lamp": "cupboard"}, ({"lamp": "sink"}, {})))
    assert start != stage(kitchen, Setting(("kitchen", "kitchen"), {"lamp": "cupboard"}, ({}, {})))
    assert Household.load(kitchen.save(start, kitchen.goals))[1] == start


def test_a_change_to_the_catalogue_leaves_a_recording_as_it_was(monkeypatch):
    task = load_scenario("household/tidy").task(0)
    saved = task.world.save(task.start, task.goals)
    before = Household.load(saved)[0].house
    for kind in catalogue.PIECES:
        monkeypatch.setitem(catalogue.PIECES, kind, catalogue.Piece(9, 9, 9, True, True))
    for kind, thing in catalogue.THINGS.items():
        monkeypatch.setitem(catalogue.THINGS, kind, thing._replace(size=(9, 9, 9), usual=("bed",), can_be=7))
    assert Household.load(saved)[0].house == before


@pytest.mark.parametrize(
    ("change", "reached"), [({}, True), ({"conditions": {}}, False), ({"open": []}, False)]
)
def test_final_covers_conditions_and_open_containers(change, reached, tmp_path):
    recording = through_a_file(tmp_path, SMALLEST | {"final": SMALLEST["final"] | change})
    *_, (state, _) = recording.replay()
    assert recording.reaches_final(state) == reached


def test_other_programs_may_add_keys_at_any_level(kitchen):
    def marked(value):
        if isinstance(value, list):
            return [marked(item) for item in value]
        return (
            {key: marked(v) for key, v in value.items()} | {"note": 1} if isinstance(value, dict) else value
        )

    agents = {"person": {"room": "kitchen", "note": 1}}
    assert Household.load(marked(SMALLEST) | {"agents": agents})[0].house == kitchen.house


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"agents": {"assistant": "kitchen"}}, "Give the person a room"),
        ({"agents": {"person": {"room": "kitchen", "out": True}}}, "Only the assistant can be out"),
        ({"things": [{"name": "lamp", "place": "attic"}]}, "'lamp'.*'attic'"),
        ({"goals": []}, "'goals'"),
    ],
)
def test_a_fault_in_a_recording_is_named_with_its_line(change, message, tmp_path):
    with pytest.raises(InputError, match=f"line 1: .*{message}"):
        through_a_file(tmp_path, SMALLEST | change)


def test_what_would_not_replay_is_refused_when_it_is_written(kitchen):
    setting = Setting(("kitchen", None), {"lamp": "cupboard"}, ({}, {}))
    later = kitchen.step(stage(kitchen, setting), [0, 0], np.random.default_rng(0))
    with pytest.raises(InputError, match="Can't record this start"):
        kitchen.save(later, kitchen.goals)
    [room] = kitchen.house.rooms
    doubled = Household(replace(kitchen.house, rooms=(room, room._replace(name="den"))), kitchen.goals)
    with pytest.raises(InputError, match="'den' overlaps 'kitchen'"):
        doubled.save(stage(doubled, setting), doubled.goals)
