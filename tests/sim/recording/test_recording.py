import contextlib
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from otherminds import plugins
from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.scenarios import load_scenario
from otherminds.sim.agent import Idle
from otherminds.sim.episode import Episode
from otherminds.sim.recording import Recorder, read_recordings, record
from otherminds.sim.task import Task

SMALLEST = {
    "format": "otherminds.episode",
    "version": 1,
    "world": "construction",
    "map": ["#####", "#0g.#", "#...#", "#####"],
    "actions": [["right"], ["interact"], ["down"]],
    "final": {"agents": [[2, 2]], "carrying": ["green"], "blocks": []},
}
DICE = """
from otherminds.sim.world import World

class Dice(World):
    actions, starts = ("wait", "Roll"), (0,)

    def step(self, state, actions, rng):
        return state + int(rng.integers(1, 10**6))

    def achieved(self, state, goal):
        return False
"""


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("recordings") / "runs.jsonl"


def read(path, *records, world=None):
    with Recorder(path, overwrite=True) as recorder:
        for one in records:
            recorder.write(one)
    return list(read_recordings(path, world=world))


def ends_as_recorded(recording):
    *_, (state, _) = recording.replay()
    return recording.reaches_final(state)


def test_the_smallest_episode_replays_from_its_start(path):
    (recording,) = read(path, SMALLEST)
    states, events = zip(*recording.replay(), strict=True)
    assert [state.agents for state in states] == [[(1, 1)], [(2, 1)], [(2, 1)], [(2, 2)]]
    assert [[event.action for event in tick] for tick in events] == [[], [1], [5], [3]]
    assert [recording.reaches_final(state) for state in states] == [False, False, False, True]


def test_names_match_in_any_letter_case(path):
    (recording,) = read(path, json.loads(json.dumps(SMALLEST).upper()))
    assert recording.actions == ((1,), (5,), (3,))
    assert ends_as_recorded(recording)


def test_numbers_may_be_written_as_other_programs_do(path):
    final = SMALLEST["final"] | {"agents": [["2", 2.0]]}
    (recording,) = read(path, SMALLEST | {"version": "1", "goal": 1.0, "final": final})
    assert recording.goal == recording.goals[1]
    assert ends_as_recorded(recording)


def test_actions_and_final_are_optional(path):
    (recording,) = read(path, {key: SMALLEST[key] for key in ("format", "version", "world", "map")})
    assert (recording.actions, recording.final) == ((), None)
    assert ends_as_recorded(recording)


def test_every_outside_episode_reaches_its_final(outside_data):
    files = sorted((outside_data / "construction").glob("*.jsonl"))
    assert files
    for file in files:
        recordings = list(read_recordings(file))
        assert len(recordings) == len(file.read_text(encoding="utf-8").splitlines())
        assert [r.line for r in recordings if r.final is None or not ends_as_recorded(r)] == []


@pytest.mark.parametrize(("scenario", "assistant"), [("gather", "random"), ("blueprint", "none")])
def test_a_run_replays_without_its_scenario(path, scenario, assistant):
    episode = Lineup(load_scenario(f"construction/{scenario}"), "fickle", assistant).episode(3).run()
    written = record(episode, scenario=scenario, cast={"person": "fickle"}, scenario_version=1)
    assert not {"person", "prior", "chance"} & written.keys()
    assert (written["seed"], written["scenario_version"], written["success"]) == (3, 1, True)
    (recording,) = read(path, written)
    assert (recording.start, recording.goals) == (episode.task.start, episode.task.goals)
    assert recording.goal == episode.task.goal != recording.last_goal == episode.goal
    assert list(recording.replay())[-1][0] == episode.state
    assert recording.briefing(1).goal is None


def test_an_uneven_prior_is_kept(path):
    task = load_scenario("construction/pair").task(0)
    task = replace(task, goals=task.goals[:2], goal=task.goals[5], prior=[3, 1])
    (recording,) = read(path, record(Episode(task, 0, {})))
    assert recording.briefing(None).prior.tolist() == [0.75, 0.25]
    assert (recording.goal, recording.goal_words) == (None, str(task.goal))


def test_a_task_with_no_goal_has_no_words_for_it():
    task = replace(load_scenario("household/chores").task(0), goal=None)
    assert not {"goal", "goal_words"} & record(Episode(task, 0, {})).keys()


def test_a_person_is_the_same_however_their_accents_are_encoded(path):
    recordings = read(path, *(SMALLEST | {"person": name} for name in ("Zo\xe9", "Zoe\u0301")))
    assert {recording.person for recording in recordings} == {"Zoé"}


def test_agent_1_is_the_assistant_unless_the_recording_says_not(path):
    pair = SMALLEST | {"map": ["0g1"], "actions": []}
    recordings = read(path, SMALLEST, pair, pair | {"assisted": False})
    assert [recording.assisted for recording in recordings] == [False, True, False]


def test_a_world_that_draws_replays_without_the_seed(path, tmp_path):
    (tmp_path / "dice.py").write_text(DICE, encoding="utf-8")
    spec = f"{tmp_path / 'dice.py'}:Dice"
    task = Task(plugins.make(plugins.WORLD, spec), 0, ("win",), "win", limit=5)
    written = record(Episode(task, 7, {0: Idle(), 1: Idle()}).run(), scenario="dice", cast={})
    del written["seed"]
    assert ends_as_recorded(*read(path, written, world=spec))
    assert ends_as_recorded(*read(path, written, world=type(task.world)))
    del written["chance"]
    with pytest.raises(InputError, match=r"line 1: .*no 'chance'"):
        ends_as_recorded(*read(path, written, world=spec))


def test_a_recording_cannot_have_code_imported(path, tmp_path):
    (tmp_path / "dice.py").write_text(
        f"open({str(tmp_path / 'imported')!r}, 'w').close()\n{DICE}", encoding="utf-8"
    )
    with pytest.raises(InputError, match=r"pass --world file\.py:Object"):
        read(path, SMALLEST | {"world": f"{tmp_path / 'dice.py'}:Dice"})
    assert not (tmp_path / "imported").exists()


@pytest.mark.parametrize("odd", [-1, 10**6, True, 1.5, [None], {"a": 1}])
def test_odd_values_in_keys_that_only_inform_stop_nothing(path, odd):
    keys = ("label", "seed", "cast", "goal", "last_goal", "limit", "success", "scenario", "mine")
    (recording,) = read(path, SMALLEST | dict.fromkeys(keys, odd) | {"person": 7})
    assert (recording.goal, recording.label, recording.person) == (None, None, "7")
    assert ends_as_recorded(recording)
    assert not ends_as_recorded(*read(path, SMALLEST | {"final": odd}))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": "other"}, "no episode"),
        ({"version": 2, "world": {"new": "shape"}}, "format version 2.*Upgrade"),
        ({"rules": 2}, "version 2 of the rules.*Upgrade"),
        ({"world": "constrution"}, "Did you mean 'construction'"),
        ({"map": ["###", "#0", "###"]}, "Row 2"),
        ({"actions": [["up"], ["up", "up"]]}, "Step 2 .* one action for each agent, of which there is 1"),
        ({"actions": [["rihgt"]]}, "Step 1: .*Did you mean 'right'"),
        ({"actions": [[[1]]]}, "Unknown action"),
        ({"actions": ..., "acitons": []}, "by 'acitons'"),
        ({"map": ..., "maps": []}, "by 'maps'"),
        ({"prior": [1]}, "a weight for each"),
        ({"denials": [{"tick": 4, "goal": 0}]}, "a tick from 0 to 3"),
        ({"denials": [{"tick": 0, "goal": 99}]}, "a goal from 0 to"),
    ],
)
def test_a_fault_is_named_with_its_line(path, change, words):
    faulty = {key: value for key, value in (SMALLEST | change).items() if value is not ...}
    with pytest.raises(InputError, match=f"runs.jsonl, line 2: .*{words}"):
        read(path, SMALLEST, faulty)


def test_a_recorder_refuses_an_existing_file_at_once(path):
    read(path, SMALLEST)
    with pytest.raises(InputError, match="--overwrite"):
        Recorder(path)


KEYS = [
    *SMALLEST,
    "denials",
    "game",
    "rules",
    "prior",
    "chance",
    "person",
    "zones",
    "goals",
    "pair",
    "gather",
    "zone",
    "x",
]
WORDS = st.sampled_from(["green", "up", "0", "0g", "", "\ud800"])
VALUES = st.recursive(
    st.none() | st.integers() | st.floats() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS) | WORDS, inner),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.sampled_from(KEYS), VALUES)
def test_no_value_gives_a_traceback(path, key, value):
    path.write_text(json.dumps(SMALLEST | {key: value}), encoding="utf-8")
    with contextlib.suppress(InputError):
        (recording,) = read_recordings(path)
        assert ends_as_recorded(recording) in (True, False)
        assert recording.prior.sum() == pytest.approx(1)
