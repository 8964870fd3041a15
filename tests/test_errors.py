import importlib.metadata

import pytest

from otherminds.errors import InputError, require


def test_a_missing_extra_names_its_own_requirements(monkeypatch):
    listed = ["numpy>=2", "torch>=2.4; extra == 'learn'", 'board; extra == "learn"', "peft; extra == 'lm'"]
    monkeypatch.setattr(importlib.metadata, "requires", lambda name: listed)
    require("learn", "Training", "json")
    with pytest.raises(InputError, match=r'^Training needs absent, .*: pip install "torch>=2\.4" "board"$'):
        require("learn", "Training", "json", "absent")
