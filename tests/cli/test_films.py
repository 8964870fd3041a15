"""Videos, and the body on the command line."""

import imageio.v2 as imageio
import pytest
from PIL import Image

from tests.experiments.batch.test_killed_body import ASSASSIN

SHORT = "household/chores,rooms=3,limit=2 --assistant random"


def test_run_and_replay_write_a_video_in_any_world(command, tmp_path):
    assert command("run construction/pair,limit=2 --record a.jsonl --video a.mp4").code == 0
    assert command("replay a.jsonl --video b.mp4").code == 0
    for name in ("a.mp4", "b.mp4"):
        with imageio.get_reader(tmp_path / name) as video:
            assert video.get_meta_data()["size"] == (1072, 624)
            assert video.get_meta_data()["duration"] == pytest.approx(1.2 + 11 * 0.04 + 3, abs=0.05)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run construction/pair --video a.avi", "End its name with .mp4"),
        ("run construction/pair --video a.mp4 --record a.mp4", "Give each its own file"),
        ("run construction/pair --body habitat", "Only the household"),
        ("run household/chores --body habitat", "conda create"),
        ("play --body habitat", "conda create"),
        ("replay a.jsonl --body habitat", "replays without its body"),
    ],
)
def test_what_cannot_work_is_refused(command, no_habitat, line, message):
    outcome = command(line)
    assert outcome.code == 2
    assert message in outcome.err


def test_films_of_a_body_have_both_views_beside_the_plan(command, simulator, tmp_path):
    assert command(f"run {SHORT} --body habitat --record a.jsonl --gif run.gif").code == 0
    assert command("replay a.jsonl --gif plain.gif").code == 0
    assert command("replay a.jsonl --gif again.gif --body habitat").code == 0
    run, plain, again = (
        Image.open(tmp_path / f"{name}.gif").convert("RGB") for name in ("run", "plain", "again")
    )
    assert run.width == again.width == plain.width + 280
    person, assistant = (
        run.crop((24, top, 288, top + 264)).resize((1, 1)).getpixel((0, 0)) for top in (48, 336)
    )
    assert person != assistant
    assert min(sum(person), sum(assistant)) > 150  # The page is far darker.
    assert command("infer a.jsonl --json --horizon 2").code == 0


def test_a_geometric_recording_has_no_views(command, simulator):
    assert command(f"run {SHORT} --record a.jsonl").code == 0
    assert "wasn't run in Habitat" in command("replay a.jsonl --gif a.gif --body habitat").err


def test_a_crash_of_habitat_is_one_message(command, habitat_sim, tmp_path):
    (tmp_path / "assassin.py").write_text(ASSASSIN, encoding="utf-8")
    outcome = command("run household/chores,rooms=3 --body habitat --assistant assassin.py:Assassin")
    assert outcome.code == 1
    assert outcome.err.startswith("Error: Habitat's process died")
