"""What each release stored still opens whole, and a program written against it still runs."""

import json
import re

import pytest

import otherminds
from otherminds import testing
from tests.promises.desk import SAMPLES, copy_of, releases, run, working_in
from tests.promises.readings import READINGS

EXPECTED = {release: json.loads((release / "expected.json").read_bytes()) for release in releases()}


@pytest.fixture
def copy(release, tmp_path):
    with working_in(copy_of(release, tmp_path)):
        yield


def assert_holds(found, expected, place):
    """Later releases may add keys."""
    if isinstance(expected, dict):
        assert expected.keys() <= found.keys(), place
        for key in expected:
            assert_holds(found[key], expected[key], f"{place}, {key}")
    elif isinstance(expected, list):
        assert len(found) == len(expected), place
        for number, pair in enumerate(zip(found, expected, strict=True)):
            assert_holds(*pair, f"{place}, {number}")
    else:
        assert found == (pytest.approx(expected, abs=1e-4) if isinstance(expected, float) else expected), (
            place
        )


@pytest.mark.parametrize(
    ("release", "name"),
    [
        pytest.param(release, name, id=f"{release.name} {name}")
        for release in EXPECTED
        for name in EXPECTED[release]
    ],
)
def test_a_sample_opens_whole(release, name, copy):
    assert_holds(READINGS[name](), EXPECTED[release][name], name)


@pytest.mark.parametrize("release", releases(), ids=lambda release: release.name)
def test_a_users_plug_ins_still_work(copy):
    skating = "typed/mine.py:Skating,limit=30"
    testing.check_world(skating, seeds=1, steps=10)
    testing.check_scenario(skating, seeds=2)
    testing.check_scenario("typed/mine.py:Laid", seeds=1)
    testing.check_mind("typed/mine.py:Counter,patience=0.5", skating, seeds=1)
    testing.check_agent("typed/mine.py:Reader", skating, seeds=1)
    for assistant in ("helper,budget=100 --tom typed/mine.py:Sure", "oracle,budget=100"):
        [row] = run(f"run {skating} --person typed/mine.py:Eastward --assistant {assistant}")
        assert (row["success"], row["goal"]) == (True, "east")  # Seed 0 deals "west".
    [row] = run("infer written/pacing.jsonl --tom programs,proposer=typed/mine.py:Hunch --horizon 1")
    assert row["hypotheses"]


def test_this_version_has_samples():
    assert SAMPLES / otherminds.__version__ in EXPECTED, "Run: python -m tests.promises"


def test_samples_are_small_and_hold_no_path_of_the_machine_that_made_them():
    for path in (path for path in SAMPLES.rglob("*") if path.is_file()):
        assert path.stat().st_size < 100_000, path
        assert not re.search(
            rb"""["' =,](/(tmp|home|root|Users|var|private)/|[A-Z]:\\\\)""", path.read_bytes()
        ), path
