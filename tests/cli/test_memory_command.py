import pytest

from otherminds.agents.memory import Memory
from otherminds.files.folders import data_folder
from tests.agents.test_memory import keep


def test_nothing_is_kept_unless_asked(command):
    assert command("run construction/pair").code == 0
    assert "Nobody is remembered" in command("memory").out
    assert not data_folder().exists()


def test_runs_add_up_and_a_gif_changes_nothing_that_is_kept(command):
    goals = [row["goal"] for row in command("run construction/gather --episodes 2 --remember a --json").rows]
    command("run construction/gather --remember b --gif b.gif")
    command("run construction/gather --remember b --seed 1")
    first, second = ([row["fact"] for row in command(f"memory {name} --json").rows] for name in "ab")
    assert first == second
    assert set(first[:2]) == {f"Wanted {goal} in about 1 episode" for goal in goals}
    assert Memory("a").facts() == Memory("b").facts()


def test_show_edit_and_delete(command):
    keep("=1+1"), keep("other")
    assert command("memory --json").rows == [{"person": "=1+1", "facts": 3}, {"person": "other", "facts": 3}]
    assert "   1. Wanted tea in about 9 episodes\n" in command("memory =1+1 --edit 2 --to 9").out
    assert [row["value"] for row in command("memory =1+1 --delete 2 --json").rows] == [9, 1]
    assert "Nothing is remembered of =1+1" in command("memory =1+1 --delete-all").out
    assert command("memory").out == "other: 3 facts\n"


def test_one_damaged_file_hides_nobody_else(command):
    keep("me"), keep("other").path.write_text('{"format": "otherm', encoding="utf-8")
    outcome = command("memory")
    assert (outcome.code, outcome.out) == (2, "me: 3 facts\n")
    assert "delete the file" in outcome.err
    assert command("memory other --delete-all").code == command("memory").code == 0


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("memory Me --delete-all", "Did you mean 'me'?"),
        ("memory --delete-all", "Say whose"),
        ("memory me --delete 0", "from 1 to 3"),
        ("memory me --delete 4", "from 1 to 3"),
        ("memory me --edit 1", "go together"),
        ("memory me --delete 1 --delete-all", "only one"),
        ("run construction/pair --remember me --assistant oracle", "no ToM module"),
        ("run construction/pair --remember me --tom tests.tom.test_watcher:Says,answer=1", "can't remember"),
    ],
)
def test_bad_input_gets_a_message_and_loses_nothing(command, line, words):
    kept = keep("me")
    outcome = command(line)
    assert outcome.code == 2
    assert words in outcome.err
    assert len(kept.facts()) == 3
