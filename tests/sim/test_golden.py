"""Recorded episodes guard each world's rules, and digests guard each generator.

Never record these again to make a test pass. A change of rules raises the world's `version`, and users'
recordings of the earlier one, like these, must still replay. A change of tasks raises the scenario's.
"""

import hashlib
import json
from pathlib import Path

import numpy as np
import pytest

from otherminds import load_scenario, plugins, read_recordings

GOLDEN = Path(__file__).with_name("golden")
"""Each line has `trace`, which is `trace_of` the episode under the rules that it names.

It also covers how views and speech are worded, so a change of wording alone may renew it.
"""


def digest(value):
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]


def trace_of(recording):
    """The state at each tick, with what each agent perceives, may do and has witnessed."""
    world, ticks = recording.world, []
    for state, events in recording.replay():
        agents = range(world.count(state))
        ticks.append(
            [
                world.summary(state),
                [world.describe(world.perceive(state, agent)) for agent in agents],
                [[world.actions[a] for a in np.flatnonzero(world.legal(state, agent))] for agent in agents],
                [(world.actions[event.action], sorted(event.witnesses), event.words) for event in events],
            ]
        )
    return digest(ticks)


def tasks_of(scenario):
    tasks = []
    for task in map(scenario.task, range(10_000, 10_006)):
        others = [(role.name, str(role.goal)) for role in task.cast.others]
        start = task.world.save(task.start, task.goals)
        tasks.append([start, str(task.goal), task.label, task.limit, task.cast.person, others, task.opening])
    return digest(tasks)


@pytest.mark.parametrize("world", ["construction", "household"])
def test_a_recording_replays_tick_for_tick(world):
    path, verbs = GOLDEN / f"{world}.jsonl", set()
    lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    for recording, line in zip(read_recordings(path), lines, strict=True):
        assert trace_of(recording) == line["trace"], line["scenario"]
        verbs |= {name.split()[0] for step in line["actions"] for name in step}
    assert len(verbs) == {"construction": 6, "household": 15}[world]


def test_every_scenario_gives_the_tasks_of_its_version():
    known = json.loads((GOLDEN / "tasks.json").read_text(encoding="utf-8"))
    assert known.keys() >= {name for name in plugins.names(plugins.SCENARIO) if "/" in name}
    scenarios = {name: load_scenario(name) for name in known}
    assert {name: [each.version, tasks_of(each)] for name, each in scenarios.items()} == known
