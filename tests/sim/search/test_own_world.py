"""A world that gives only rules and goals works everywhere, and a slip in one gets a message."""

import json
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pytest

import otherminds
from otherminds import Estimate, InputError, Lineup, Task, World, plugins, read_recordings, record
from otherminds.testing import check_mind, check_scenario, check_world
from otherminds.tom.making import make_mind
from tests.grids import Fixed
from tests.models import scripted


class Levels(NamedTuple):
    bass: int
    treble: int


@dataclass(frozen=True)
class Sound:
    name: str
    levels: Levels

    def __str__(self):
        return f"a {self.name} sound"


class Desk(World):
    """A mixing desk with a treble fader that sticks. The assistant hears only how loud it is.

    Unlike the pantry, it has chance, no masks, goals that aren't strings, and percepts that aren't states.
    """

    actions = ("listen", "more bass", "less bass", "more treble", "less treble")
    starts = (Levels(0, 0), Levels(1, 1))
    all_goals = (Sound("warm", Levels(3, 0)), Sound("bright", Levels(0, 3)))

    def step(self, state, actions, rng):
        bass = state.bass + actions.count(1) - actions.count(2)
        push = actions.count(3) - actions.count(4)
        treble = state.treble + push * (not push or rng.random() < 0.8)
        return Levels(min(3, max(0, bass)), min(3, max(0, treble)))

    def achieved(self, state, goal):
        return state == goal.levels

    def perceive(self, state, agent):
        return sum(state) if agent == 1 else state

    def describe(self, state):
        return f"bass at {state.bass}, treble at {state.treble}"


class Soundcheck:
    world = Desk()

    def task(self, seed):
        start, goal = np.random.default_rng(seed).integers(2, size=2)
        return Task(self.world, Desk.starts[start], Desk.all_goals, Desk.all_goals[goal], limit=30)


class Echo:
    """A user's module that gives only the next action: the same again."""

    def reset(self, briefing, rng):
        self.briefing = briefing

    def observe(self, view):
        self.last = view.action_of(self.briefing.person) or 0

    def estimate(self):
        return Estimate(next_action=np.eye(len(self.briefing.world.actions))[self.last])


def test_it_keeps_the_contract():
    check_world(Soundcheck)
    check_scenario(Soundcheck)


@pytest.mark.parametrize("tom", [*plugins.MIND.built_in, "examples/tally.py:Tally", Echo])
def test_every_tom_module_drives_the_helper_in_it(tom, root, tmp_path, monkeypatch):
    monkeypatch.chdir(root)
    if tom in ("neural", "cloning"):
        pytest.importorskip("torch")
    if tom == "neural":
        from tests.networks import untrained

        untrained(tmp_path, Soundcheck)
    specs = {"neural": str(tmp_path), "programs": "programs,budget=2000", "mixture": "mixture,budget=2000"}
    mind = make_mind(specs.get(tom, tom), scripted())
    check_mind(mind, Soundcheck, seeds=1, steps=5)
    episode = Lineup(Soundcheck(), assistant="helper,budget=100", tom=mind).episode(0).run()
    assert episode.success or tom == "neural"  # Random weights can be sure of the wrong goal.


def recorded(folder, scenario):
    episode = Lineup(scenario, assistant="random").episode(1).run()
    (folder / "run.jsonl").write_text(json.dumps(record(episode)), encoding="utf-8")
    return episode, folder / "run.jsonl"


def test_a_recording_gives_back_goals_that_are_not_strings(tmp_path):
    episode, path = recorded(tmp_path, Soundcheck())
    (recording,) = read_recordings(path, world=Desk)
    *_, (state, _) = recording.replay()
    assert (recording.goals, recording.goal, state) == (Desk.all_goals, episode.goal, episode.state)
    assert recording.reaches_final(state)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"all_goals": ()}, "List it among its `all_goals`"),
        ({"all_goals": (*Desk.all_goals, Sound("warm", Levels(2, 0)))}, "2 goals of Odd read 'a warm sound'"),
        ({"__init__": lambda self, faders: None}, "Odd takes arguments"),
    ],
)
def test_a_world_that_cannot_read_its_recording_says_why(changes, words, tmp_path):
    _, path = recorded(tmp_path, Soundcheck())
    with pytest.raises(InputError, match=words):
        list(read_recordings(path, world=type("Odd", (Desk,), changes)))


def test_it_is_an_environment_with_a_tom_module_and_errands():
    env = otherminds.with_errands(otherminds.with_tom(otherminds.gym_env(Soundcheck), "bayes"))
    observation, _ = env.reset(seed=0)
    for _ in range(30):
        observation, _, success, truncated, _ = env.step(3 + int(observation[-7:-5].argmax()))
        if success or truncated:
            break
    assert success and observation in env.observation_space


def test_sets_are_worded_in_one_order():
    class Bag(NamedTuple):
        things: frozenset
        levels: Levels

    words = World.describe(Desk(), Bag(frozenset("edcba"), Levels(1, 2)))
    assert words == "things: {a, b, c, d, e}\nlevels: Levels(bass=1, treble=2)"


def test_a_percept_that_describe_cannot_read_is_still_worded():
    words = [Desk().describe_percept(Desk().perceive(Levels(1, 2), agent)) for agent in (0, 1)]
    assert words == ["bass at 1, treble at 2", "3"]


@dataclass
class Unfrozen:
    level: int = 0


def odd(**changes):
    return type("Odd", (Desk,), {"step": lambda self, state, actions, rng: state, **changes})()


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"actions": None}, "Odd needs `actions`"),
        ({"actions": ("wait", "go", "go")}, "two `actions` of one name"),
        ({"starts": ()}, "no `starts`"),
        ({"starts": "home"}, "no `starts`"),
        ({"starts": ([0, 0],)}, "A start of Odd can't be hashed .*'list'.*tuples"),
        ({"starts": (Unfrozen(),)}, "can't be hashed .*frozen dataclasses"),
        ({"starts": (object(),)}, "isn't equal to a copy of itself"),
        ({"step": lambda *_: None}, "Odd.step returned None"),
        ({"step": lambda *_: [0, 0]}, "What Odd.step returned can't be hashed"),
        ({"perceive": lambda *_: {}}, "What Odd.perceive returned can't be hashed"),
        ({"legal": lambda *_: [0, 1]}, "a flag for each action"),
    ],
)
def test_a_slip_in_a_world_names_its_cause(changes, words):
    with pytest.raises(InputError, match=words):
        _ = odd(**changes).solver


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"world": Desk}, "Give an instance"),
        ({"goals": {*Desk.all_goals}}, "are a set"),
        ({"goal": ["warm"]}, "can't be hashed"),
        ({"goal": 1}, "not an index"),
    ],
)
def test_a_slip_in_a_task_names_its_cause(changes, words):
    with pytest.raises(InputError, match=words):
        replace(Soundcheck().task(0), **changes)


def test_a_misspelt_method_and_a_goal_out_of_reach_are_pointed_out(caplog):
    Lineup(Soundcheck()).episode(0)
    assert caplog.text == ""
    odd(burdenned=lambda *_: True).solver.costs_toward(Desk.all_goals[:1], 0)
    assert "Odd has `burdenned` and no `burdened`" in caplog.text
    assert "No state of Odd achieves the goal 'a warm sound'" in caplog.text


@pytest.mark.parametrize(("changes", "matters"), [({}, 0), ({"perceive": lambda *_: "silence"}, 1)])
def test_beliefs_are_scored_only_where_the_person_can_be_wrong(changes, matters):
    world = odd(**changes)
    belief = world.solver.believe(None, world.view(Desk.starts[0], 0))
    assert len(world.solver.suppositions(belief, Desk.all_goals[0])) == matters


def test_a_world_that_replays_as_another_is_caught():
    world = odd()
    world.actions = ("listen", "shout")
    with pytest.raises(AssertionError, match="gives back another world"):
        check_world(Fixed(replace(Soundcheck().task(0), world=world)))
