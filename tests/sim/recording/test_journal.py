import errno
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from otherminds.errors import InputError
from otherminds.sim.episode import Episode
from otherminds.sim.recording import Journal, Recorder, read_recordings
from otherminds.sim.recording.recovery import read_with_journals
from otherminds.sim.task import Task
from otherminds.sim.world import World


class Dice(World):
    actions, starts = ("wait", "roll"), (0,)

    def step(self, state, actions, rng):
        return state + int(rng.integers(1, 10**6)) if actions[0] else state

    def achieved(self, state, goal):
        return False


def begun(journal, seed=0, **keys):
    episode = Episode(Task(Dice(), 0, ("win", "lose"), "win", limit=3), seed, {})
    journal.begin(episode, scenario="dice", cast={"person": "human"}, **keys)
    return episode


def move(journal, episode, steps=1):
    for _ in range(steps):
        episode.step({0: 1, 1: 0})
        journal.step(episode, {0: 0.25 * episode.tick})
    return episode


def play(journal, steps=3, **keys):
    journal.end(move(journal, begun(journal, **keys), steps))


def replayed(path):
    """The length of each game, all of which must reach their final states."""
    recordings = list(read_recordings(path, world=f"{__file__}:Dice"))
    assert all(r.final is not None and r.reaches_final(list(r.replay())[-1][0]) for r in recordings)
    return [len(recording.actions) for recording in recordings]


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8-sig").splitlines()]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new" / "games [1].jsonl"


def test_games_follow_one_another_in_a_file_and_leave_nothing_beside_it(path):
    play(Journal(path), person="p1", scenario_version=2)
    play(Journal(path), steps=1)
    whole, abandoned = lines(path)
    assert whole["reaction_times"] == [[0.25, None], [0.5, None], [0.75, None]]
    assert (whole["person"], whole["scenario_version"], "unfinished" in whole) == ("p1", 2, False)
    assert abandoned["unfinished"] is True
    assert replayed(path) == [3, 1]
    assert list(path.parent.iterdir()) == [path]


def test_a_game_that_nobody_timed_has_no_reaction_times(path):
    journal = Journal(path)
    episode = begun(journal)
    episode.step({0: 0, 1: 0})
    journal.end(episode)
    journal.end(episode)
    (written,) = lines(path)
    assert not {"reaction_times", "chance"} & written.keys()


def test_corrections_come_back_in_the_views_that_held_them(path):
    journal = Journal(path)
    episode = move(journal, begun(journal))
    episode.deny("lose")
    move(journal, episode)
    episode.deny("win")
    assert next(read_recordings(path, world=f"{__file__}:Dice")).denials == ((1, "lose"),)
    journal.end(episode)
    assert lines(path)[0]["denials"] == [{"tick": 1, "goal": 1}, {"tick": 2, "goal": 0}]
    (recording,) = read_recordings(path, world=f"{__file__}:Dice")
    assert [view.denied for view, _, _ in recording.views(1)] == [(), ("lose",), ("win",)]


def test_a_journal_cut_at_any_byte_gives_its_whole_steps(path):
    journal = Journal(path)
    move(journal, begun(journal), 3)
    (left,) = path.parent.iterdir()
    data = left.read_bytes()
    for size in range(data.index(b"\n") + 1, len(data) + 1):
        left.write_bytes(data[:size])
        assert replayed(path) == [data[:size].count(b"\n") - 1]


def test_a_kill_before_any_change_to_the_disk_loses_and_repeats_nothing(path, tmp_path, monkeypatch):
    moments, finished = [], []

    def snapshot_before(owner, name):
        real = getattr(owner, name)

        def spy(*arguments, **options):
            moments.append((shutil.copytree(path.parent, tmp_path / str(len(moments))), len(finished)))
            return real(*arguments, **options)

        patch.setattr(owner, name, spy)

    journal = Journal(path)
    play(journal, steps=2)
    with monkeypatch.context() as patch:
        for owner, name in [(os, "fsync"), (Path, "replace"), (Path, "unlink")]:
            snapshot_before(owner, name)
        episode = begun(journal)
        while not episode.over:
            finished.append(move(journal, episode))
        journal.end(episode)
    assert len(moments) > 8
    for folder, steps in moments:
        found = replayed(folder / path.name)
        assert found[0] == 2 and len(found) <= 2 and steps <= sum(found[1:]) <= steps + 1
        play(Journal(folder / path.name), steps=1)
        assert replayed(folder / path.name) == [*found, 1]
        assert [file.name for file in folder.iterdir()] == [path.name]


def test_a_killed_process_leaves_a_game_that_the_next_one_folds_in(path):
    script = (
        "import os, runpy, sys; t = runpy.run_path(sys.argv[1]); j = t['Journal'](sys.argv[2]);"
        "t['move'](j, t['begun'](j), 2); os._exit(9)"
    )
    assert subprocess.run([sys.executable, "-c", script, __file__, path]).returncode == 9
    assert (path.exists(), replayed(path)) == (False, [2])
    play(Journal(path))
    assert [len(line["actions"]) for line in lines(path)] == [2, 3]


@pytest.mark.parametrize("failing", range(6))
def test_a_disk_that_is_full_for_a_moment_loses_nothing(path, monkeypatch, failing):
    calls, errors = iter(range(100)), []

    def fsync(descriptor):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "")

    def attempt(action, *arguments, **keys):
        try:
            action(episode, *arguments, **keys)
        except InputError as error:
            errors.append(str(error))

    monkeypatch.setattr(os, "fsync", fsync)
    journal, episode = Journal(path), Episode(Task(Dice(), 0, ("win",), "win", limit=3), 0, {})
    attempt(journal.begin, scenario="dice", cast={})
    while not episode.over:
        episode.step({0: 1, 1: 0})
        attempt(journal.step, {0: episode.tick}, **{f"key {episode.tick}": 1})
    attempt(journal.end)
    assert len(errors) == 1 and "disk is full" in errors[0]
    assert replayed(path) == [3]
    [(_, record)] = read_with_journals(path)
    assert {"key 1", "key 2", "key 3"} <= record.keys()
    play(journal, steps=1)
    assert [line["reaction_times"] for line in lines(path)] == [
        [[1, None], [2, None], [3, None]],
        [[0.25, None]],
    ]


def test_a_game_in_another_window_is_read_but_left_alone(path):
    slow = Journal(path)
    episode = move(slow, begun(slow))
    play(Journal(path), steps=2)
    assert (len(lines(path)), replayed(path)) == (1, [2, 1])
    slow.end(move(slow, episode, 2))
    assert replayed(path) == [2, 3]


def test_windows_that_end_together_keep_every_game(path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda seed: play(Journal(path), seed=seed), range(24)))
    assert sorted(line["seed"] for line in lines(path)) == list(range(24))


def test_a_file_saved_by_an_editor_takes_more_games(path):
    play(Journal(path))
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().rstrip())
    play(Journal(path), steps=1)
    assert replayed(path) == [3, 1]


@pytest.mark.parametrize("data", [b"my notes\n", b"[1]\n", b'{"a": 1}\n', "{}".encode("utf-16")])
def test_a_file_of_another_kind_is_refused_at_once(tmp_path, data):
    (tmp_path / "other").write_bytes(data)
    with pytest.raises(InputError, match="Choose another name"):
        Journal(tmp_path / "other")


def test_a_damaged_journal_is_reported_and_holds_up_no_game(path):
    journal = Journal(path)
    move(journal, begun(journal))
    (left,) = path.parent.iterdir()
    left.write_bytes(left.read_bytes() + b"oops\n")
    play(journal)
    assert len(lines(path)) == 1
    with pytest.raises(InputError, match=r"journal, line 3: This line is damaged"):
        replayed(path)


def test_a_recorder_replaces_a_journal_only_when_told_to(path, tmp_path):
    play(Journal(tmp_path / "other.jsonl"))
    journal = Journal(path)
    move(journal, begun(journal))
    with pytest.raises(InputError, match="--overwrite"):
        Recorder(path)
    with pytest.raises(InputError, match="being played"):
        Recorder(path, overwrite=True)
    journal._close()  # As a kill does.
    with Recorder(path, overwrite=True) as recorder:
        recorder.write(*lines(tmp_path / "other.jsonl"))
    assert replayed(path) == [3]
