"""The one test with a trained model. It downloads 270 MB the first time."""

from pathlib import Path
from typing import Literal

import pytest
from pydantic import BaseModel

from otherminds.errors import InputError
from otherminds.lm import load

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct,dtype=float32"
EPISODE = (
    '{"format": "otherminds.episode", "version": 1, "world": "construction",'
    ' "map": ["#########", "#0....gb#", "#########"], "actions": [["right"], ["right"], ["right"]]}'
)


class Deed(BaseModel):
    person: Literal["Bo", "Ann", "Cy"]
    room: Literal["garden", "kitchen", "hall"]


def test_a_real_model_writes_fills_a_schema_and_predicts_a_person(command):
    pytest.importorskip("transformers")
    pytest.importorskip("llguidance")
    try:
        lm = load(SMALL)
        [reply] = lm.generate("What is the capital of France?", max_tokens=12)
    except InputError as error:
        if "Hub didn't give it" in str(error):
            pytest.skip(f"needs a download: {error}")
        raise
    assert "Paris" in reply.text and reply.complete
    deed = lm.json("Ann is in the kitchen. Give the person and the room as JSON.", Deed)
    assert deed == Deed(person="Ann", room="kitchen")

    Path("walk.jsonl").write_text(EPISODE, encoding="utf-8")
    line = f"infer walk.jsonl --tom llm --lm {SMALL} --horizon 2 --json"
    [first], [again] = command(line).rows, command(line).rows
    assert sum(first["next_action"].values()) == pytest.approx(1)
    assert first["next_action"]["right"] > first["next_action"]["up"]
    assert again == first | {"lm": first["lm"] | {"cached": first["lm"]["calls"]}}
