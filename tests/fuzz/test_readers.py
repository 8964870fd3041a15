"""A short, seeded part of what `python -m tests.fuzz` runs."""

from contextlib import suppress
from random import Random

import pytest

from otherminds import InputError
from tests.fuzz.targets import NEED_TORCH, TARGETS

CASES = 60


@pytest.mark.parametrize("name", TARGETS)
def test_a_changed_file_works_or_is_refused(name, tmp_path):
    if name in NEED_TORCH:
        pytest.importorskip("torch")
    case, worked = TARGETS[name](tmp_path), 0
    for number in range(CASES):
        with suppress(InputError):
            case(Random(f"0 {number}"))
            worked += 1
    assert 0 < worked < CASES
