"""ROTE's scripts do what their descriptions say, in the room of the paper's protocol."""

from collections import Counter

import gymnasium
import pytest

from otherminds import plugins
from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.scenarios import load_scenario
from otherminds.scenarios.construction.scripts import paper, unseen
from otherminds.sim.recording import Recorder, read_recordings, record
from otherminds.testing import check_agent
from tests.grids import Fixed, gather, task

SCRIPTS = "construction/scripts"


def letters(episode):
    return "".join(".rldui"[step[0]] for step in episode.history)


@pytest.mark.parametrize(
    ("name", "rows", "expected"),
    [
        ("left_right", [".0."], "lrrllrr"),
        ("up_down", [".", "0", "."], "udduudd"),
        ("clockwise_patrol", ["...", ".0.", "..."], "urddlluurr"),
        ("counter_patrol", ["...", ".0.", "..."], "ulddrruull"),
        ("pattern_l", [".0.", "...", "..."], "ddrluudd"),
        ("snake", ["0..", "..."], "rrdllrrull"),
        ("patrol_with_a_star", ["0..", "...", "..."], "rrddlluurr"),
        ("patrol_with_a_star", ["0c.", "...", "..."], "drrudd"),
        ("block_cycle", ["0.g", "...", "u.b"], "rrddllurur"),
        ("pair_blue", ["0b..b"], "rirri..."),
        ("pair_blue", ["0b..g"], "...."),
        ("pickup_green_a_star", ["..0g"], "rilllirrr.."),
    ],
)
def test_a_script_does_as_it_says(name, rows, expected):
    scenario = Fixed(task(rows, gather("red", 1, 0, 0), limit=len(expected)))
    assert letters(Lineup(scenario, name, "none").episode(0).run()) == expected


def test_the_outside_traces_are_reproduced(outside_data):
    """A map doesn't show which of two blocks of a colour was "the first", so only there may they differ."""
    exact = Counter()
    for trace in read_recordings(outside_data / "construction" / "scripts.jsonl"):
        person = plugins.make(plugins.PERSON, trace.label)
        person.reset(trace.briefing(0), None)
        same = [(person.act(view),) for view, _, _ in trace.views(0)][:-1] == list(trace.actions)
        colours = [colour for _, _, colour in trace.start.blocks]
        assert same or (trace.label in ("block_cycle", "pair_blue") and len(set(colours)) < len(colours))
        exact[trace.label] += same
    assert exact == dict.fromkeys(paper.SCRIPTS, 20) | {"block_cycle": 15, "pair_blue": 19}


def test_the_room_is_the_papers():
    walls, blocks = set(), set()
    for seed in range(100):
        rows = load_scenario(SCRIPTS).task(seed).start.rows()
        inside = "".join(row[1:-1] for row in rows[1:-1])
        assert (len(rows), len(rows[0]), "".join(rows).count("#") - inside.count("#")) == (7, 7, 24)
        walls.add(inside.count("#"))
        blocks.add(sum(map(str.isalpha, inside)))
    assert (walls, blocks) == ({1, 2, 3, 4}, {3, 4, 5, 6, 7})


def test_the_script_goes_round_with_the_seed_unless_one_is_named():
    scenario = load_scenario(SCRIPTS)
    for seed, name in enumerate(paper.SCRIPTS, 10):
        dealt, named = (Lineup(scenario, person).episode(seed).run() for person in (None, name))
        assert dealt.history == named.history
        assert (dealt.tick, dealt.success, dealt.assisted) == (50, False, False)
    assert set(letters(Lineup(scenario, "up_down").episode(0).run())) == {"u", "d"}


@pytest.mark.parametrize("assistant", ["none", "helper", "oracle"])
def test_an_episode_replays_from_its_recording(assistant, tmp_path):
    episode = Lineup(load_scenario(SCRIPTS, limit=8), assistant=assistant).episode(5).run()
    with Recorder(tmp_path / "a.jsonl") as recorder:
        recorder.write(record(episode, scenario=SCRIPTS, cast={}))
    [recording] = read_recordings(tmp_path / "a.jsonl")
    assert (recording.goals, recording.goal) == (episode.task.goals, None)
    assert [*recording.replay()][-1][0] == episode.state


def test_every_seed_fits_the_environments_spaces():
    env = gymnasium.make("otherminds/construction-scripts-v0")
    for seed in range(30):
        assert env.reset(seed=seed)[0] in env.observation_space


def test_a_script_refuses_another_world(pantry):
    with pytest.raises(InputError, match="is for Construction"):
        Lineup(load_scenario(pantry), "snake", "none").episode(0)


@pytest.mark.parametrize("name", unseen.SCRIPTS)
def test_an_unseen_script_is_a_person_who_keeps_busy(name):
    spec = f"{unseen.__name__}:{name}"
    check_agent(spec, SCRIPTS, role="person", seeds=1)
    episodes = [letters(Lineup(load_scenario(SCRIPTS), spec).episode(seed).run()) for seed in range(5)]
    assert sum(len(set(episode[20:30])) > 1 for episode in episodes) >= 3
    assert any("i" in episode for episode in episodes) == unseen.SCRIPTS[name].carries
