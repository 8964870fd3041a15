import json

import pytest

from otherminds.errors import InputError
from otherminds.scenarios.stories.questions import MAX_STORY, read_questions

GOOD = {"story": "The fig is in the jar.", "question": "Where is the fig?", "choices": ["jar", "tin"]}


def written(tmp_path, *rows):
    (path := tmp_path / "q.jsonl").write_text("\n".join(map(json.dumps, rows)), encoding="utf-8")
    return path


def test_questions_come_with_their_lines_and_other_keys_are_ignored(tmp_path):
    [(_, first), (line, second)] = read_questions(written(tmp_path, GOOD, GOOD | {"answer": "jar", "id": 7}))
    assert (first.answer, line, second.answer, second.choices) == (None, 2, "jar", ["jar", "tin"])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"choices": ["jar"]}, "at least 2"),
        ({"choices": "jar, tin"}, "as a list"),
        ({"question": None}, "'question' is empty"),
        ({"story": "x" * (MAX_STORY + 1)}, "at most"),
        ({"version": 2}, "Upgrade otherminds"),
    ],
)
def test_a_bad_question_is_refused_with_its_line(tmp_path, change, words):
    with pytest.raises(InputError, match=f"line 2: .*{words}"):
        list(read_questions(written(tmp_path, GOOD, GOOD | change)))
