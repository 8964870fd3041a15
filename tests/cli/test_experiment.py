"""`otherminds experiment`."""

from pathlib import Path

import pytest

PLAN = "scenarios: construction/pair\nassistants: helper,budget=100\nseeds: 2\n"


@pytest.fixture(autouse=True)
def _plan(command):
    Path("plan.yaml").write_text(PLAN, encoding="utf-8")


def test_a_dry_run_shows_what_is_left_and_writes_nothing(command):
    assert "6 episodes in 3 cells, with 6 to run" in command("experiment plan.yaml --out out --dry-run").out
    assert not Path("out").exists()
    [row] = command("experiment plan.yaml --out out --workers 0 --json").rows
    assert row == {"episodes": 6, "earlier": 0, "ran": 6, "failed": 0, "out": "out"}
    rows = command("experiment plan.yaml --out out --seeds 5 --dry-run --json").rows
    assert [(row["episodes"], row["to_run"]) for row in rows] == [(5, 3)] * 3


def test_failed_episodes_are_counted_with_a_command_that_fails_alike(command):
    Path("bad.py").write_text(
        "class Mind:\n    reset = observe = estimate = lambda *given: print('hello')\n", encoding="utf-8"
    )
    outcome = command("experiment plan.yaml --out out --workers 0 --tom bad.py:Mind --json")
    assert (outcome.code, outcome.rows[0]["failed"]) == (0, 2)
    assert outcome.err.count("An episode has failed, and the rest go on") == 1
    *_, error, line = outcome.err.splitlines()
    assert "The estimate of Mind at tick 0 returned NoneType" in error
    assert error.partition(": ")[2] in command(line.strip().removeprefix("otherminds")).err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "--out DIR"),
        ("--out out --tom bays", "Did you mean 'bayes'"),
        ("--out out --seeds 0", "from 1 to"),
        ("--out out --workers -1", "from 0 to"),
        ("--out out --workers 0 --address auto", "no Ray"),
    ],
)
def test_bad_input_gets_a_clear_message(command, options, message):
    code, _, err = command(f"experiment plan.yaml {options}")
    assert (code, Path("out").exists()) == (2, False)
    assert message in err
