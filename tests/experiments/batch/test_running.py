"""Resuming, refusing to mix, and plug-ins that go wrong, all in one process."""

import errno
import os
import sys
from pathlib import Path

import pytest

from otherminds import InputError, run_experiment
from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario

ALONE = {"scenarios": "mine.py:Brittle", "assistants": "none", "seeds": 6}
HELPED = ALONE | {"assistants": "helper,budget=100", "toms": "mine.py:Hunch", "per_step": True}


def run(keys, out="out", **options):
    return run_experiment(keys, out, workers=0, **options)


def test_more_seeds_run_only_the_new_ones(desk, outcomes):
    assert run(HELPED, seeds=2) == (6, 0, 6, 0)
    assert run(HELPED) == (18, 6, 12, 0)
    assert run(HELPED) == (18, 18, 0, 0)
    run(HELPED, "whole")
    assert outcomes("out") == outcomes("whole")
    assert outcomes("out", per_step=True) == outcomes("whole", per_step=True)


def test_ctrl_c_keeps_what_is_done(desk, outcomes):
    def interrupt(tally):
        if tally.ran >= 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(HELPED, progress=interrupt)
    assert {row["assistant"] for row in outcomes("out")} == {"none", "oracle", "helper,budget=100"}
    assert run(HELPED) == (18, 3, 15, 0)


def test_a_full_disk_is_reported_and_the_run_goes_on_later(desk, outcomes, monkeypatch):
    def sync(descriptor):
        if list(desk.glob("out/episodes/.*2.parquet.draft")):  # The steps have been written by now.
            raise OSError(errno.ENOSPC, "")

    run(HELPED, seeds=1)
    with monkeypatch.context() as patch, pytest.raises(InputError, match="The disk is full"):
        patch.setattr(os, "fsync", sync)
        run(HELPED, seeds=3)
    assert {step["seed"] for step in outcomes("out", per_step=True)} == {0}
    assert run(HELPED, seeds=3) == (9, 3, 6, 0)
    assert len(outcomes("out", per_step=True)) == sum(row["steps"] for row in outcomes("out"))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"people": "noisy"}, "it lacks mine.py:Brittle / noisy / none"),
        ({"seeds": 5}, "it has seeds 0 to 5"),
        ({"first_seed": 1}, "it has seeds 0 to 5"),
        ({"per_step": True}, "per_step: false"),
        ({}, "mine.py has changed"),
    ],
)
def test_another_configuration_is_not_mixed_in(desk, change, reason):
    run(ALONE)
    before = {path: path.read_bytes() for path in desk.glob("out/**/*.*")}
    if not change:
        Path("mine.py").write_text(
            Path("mine.py").read_text(encoding="utf-8") + "# Tuned.\n", encoding="utf-8"
        )
    with pytest.raises(InputError, match=reason):
        run(ALONE | change)
    assert before == {path: path.read_bytes() for path in desk.glob("out/**/*.*")}


def test_a_run_that_saved_nothing_doesnt_tie_the_folder_to_its_configuration(desk, outcomes):
    def interrupt(tally):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run(HELPED, progress=interrupt)
    assert run(ALONE) == (6, 0, 6, 0)
    assert run(ALONE) == (6, 6, 0, 0)


@pytest.mark.parametrize("edited", ["plug.py", "running_test_aid.py"])
def test_a_file_that_is_edited_between_two_calls_runs_as_it_now_is(desk, outcomes, monkeypatch, edited):
    monkeypatch.syspath_prepend(desk)
    monkeypatch.delitem(sys.modules, "running_test_aid", raising=False)
    Path("running_test_aid.py").write_text("WORD = 'old'\n", encoding="utf-8")
    Path("plug.py").write_text(
        "from running_test_aid import WORD\n"
        "class Mind:\n"
        "    def reset(self, *given): raise ValueError(WORD)\n"
        "    observe = estimate = reset\n",
        encoding="utf-8",
    )
    keys = HELPED | {"toms": "plug.py:Mind", "seeds": 1}
    run(keys, "before")
    Path(edited).write_text(Path(edited).read_text(encoding="utf-8") + "WORD = 'new'\n", encoding="utf-8")
    run(keys, "after")
    errors = [row["error"] for folder in ("before", "after") for row in outcomes(folder) if row["tom"]]
    assert errors == ["ValueError: old", "ValueError: new"]


@pytest.mark.parametrize("toms", [[dict], dict, "__main__:MyMind"])
def test_a_module_that_workers_couldnt_import_is_refused(desk, toms):
    with pytest.raises(InputError, match=r"'mine\.py:MyMind'"):
        run(HELPED, toms=toms)


def test_a_folder_of_other_things_is_left_alone(desk):
    with pytest.raises(InputError, match="holds other things"):
        run(ALONE, desk)
    with pytest.raises(InputError, match="This is a file"):
        run(ALONE, "mine.py")
    assert not list(desk.glob(".*"))


def test_two_runs_cant_write_to_one_folder(desk):
    def intrude(tally):
        with pytest.raises(InputError, match="Another run is writing here"):
            run(ALONE)

    assert run(ALONE, progress=intrude).ran == 6


@pytest.mark.parametrize(
    ("how", "error"),
    [
        ("raises", "ZeroDivisionError: division by zero"),
        ("annotates", "KeyError: 'mug'"),
        ("exits", "SystemExit: 1"),
        ("hangs", "Hang: One step took over 2 seconds. If it needs to, raise 'timeout'."),
        ("falls", "TransientError: The child died 3 times."),
    ],
)
def test_a_plug_in_fails_only_its_own_episode(desk, outcomes, how, error):
    assert run(ALONE | {"scenarios": f"mine.py:Brittle,how={how}", "timeout": 2}).failed == 1
    rows = outcomes("out")
    assert [row["error"] for row in rows] == [None, None, None, error, None, None]
    assert f"in {how}" in rows[3]["traceback"] and rows[3]["steps"] is None
    assert rows[3]["command"].endswith(
        f"mine.py:Brittle,how={how} --person rational --assistant none --seed 3"
    )


def test_a_transient_fault_is_tried_again(desk):
    assert run(ALONE | {"scenarios": "mine.py:Brittle,how=stumbles"}) == (6, 0, 6, 0)


def test_a_module_that_failed_is_made_afresh(desk, outcomes):
    def fails(seed):
        try:
            Lineup(load_scenario("construction/pair"), None, "helper,budget=100", "mine.py:Frail").episode(
                seed
            ).run()
        except RuntimeError:
            return True
        return False

    run(HELPED | {"toms": "mine.py:Frail"})
    failed = [row["error"] is not None for row in outcomes("out") if row["tom"]]
    assert failed == list(map(fails, range(6)))
    assert [True, False] in (failed[i : i + 2] for i in range(5))


def test_failures_stand_unless_asked_for_again(desk, outcomes):
    keys = ALONE | {"scenarios": "mine.py:Brittle,how=raises"}
    run(keys)
    assert run(keys) == (6, 6, 0, 1)
    assert run(keys, retry_failed=True) == (6, 5, 1, 1)
    assert [row["seed"] for row in outcomes("out")] == list(range(6))
