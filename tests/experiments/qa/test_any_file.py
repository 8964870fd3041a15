"""A benchmark's file is read the same however it was saved, and a damaged one gets a message."""

import json
from contextlib import suppress
from random import Random

import pytest

from otherminds.errors import InputError
from otherminds.experiments.qa.benchmarks import BENCHMARKS, read
from otherminds.experiments.qa.perturbations import PERTURBATIONS
from otherminds.experiments.qa.results import shortcut_marks
from tests.experiments.qa.test_layouts import FILES, MOVED, ROW, TOMI_TEXT

PLAIN = {"story": MOVED, "question": "Where is the fig?", "choices": ["tin", "tub"], "answer": "tin"}
SAMPLES = [("tomi", TOMI_TEXT), ("bigtom", ROW * 2), ("stories", f"{json.dumps(PLAIN)}\n" * 2)]
SAMPLES += [(name, json.dumps(data, indent=1)) for name, data in FILES.items()]
SCRAPS = [*'"\\\n\t;,?:[]{}()é\0', "", "null", "1e999", "9" * 5000, "²", '""', "[]", "A) ", "b'", "\\n"]
each_sample = pytest.mark.parametrize(("name", "text"), SAMPLES, ids=[name for name, _ in SAMPLES])


def items_in(folder, name, data):
    (path := folder / "my questions").write_bytes(data)
    return read(BENCHMARKS[name], path)


@each_sample
def test_marks_line_ends_and_blank_lines_change_nothing(tmp_path, name, text):
    saved = ("\n" + text).replace("\n", "  \r\n\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert items_in(tmp_path, name, saved.encode(encoding)) == items_in(tmp_path, name, text.encode())


@each_sample
def test_a_damaged_file_is_scored_or_refused(tmp_path, name, text, seeds=range(40)):
    for rng in map(Random, seeds):
        damaged = text
        for _ in range(rng.randint(1, 2)):
            at = rng.randrange(len(damaged) + 1)
            damaged = damaged[:at] + rng.choice(SCRAPS) + damaged[at + rng.choice([0, 1, 5, 30]) :]
        with suppress(InputError):
            items = items_in(tmp_path, name, damaged.encode())
            items += [change(item, rng) for item in items for change in PERTURBATIONS.values()]
            assert all(item.answer in item.question.choices for item in items)
            assert shortcut_marks(items)["chance"].min() > 0
