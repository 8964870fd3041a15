import json

import numpy as np
import pytest

from otherminds.errors import InputError
from otherminds.files import checkpoint
from otherminds.files.checkpoint import read_checkpoint, read_header, write_checkpoint
from otherminds.files.models import Model

pytest.importorskip("safetensors")


class Shape(Model):
    width: int


@pytest.fixture
def folder(tmp_path):
    write_checkpoint(tmp_path, "policy", Shape(width=3), {"w": np.arange(6.0).reshape(2, 3).T})
    return tmp_path


def edit(folder, **changes):
    path = folder / "checkpoint.json"
    path.write_text(json.dumps(json.loads(path.read_text(encoding="utf-8")) | changes), encoding="utf-8")


def test_a_checkpoint_reads_back_as_written(folder):
    description, weights = read_checkpoint(folder, "policy", Shape)
    assert description.width == 3
    assert weights["w"].tolist() == [[0, 3], [1, 4], [2, 5]]


def test_a_new_checkpoint_replaces_the_old_weights_and_has_another_header(folder):
    old = read_header(folder)
    write_checkpoint(folder, "policy", Shape(width=3), {"w": np.ones(1)})
    assert read_header(folder) != old
    assert len(list(folder.glob("*.safetensors"))) == 1


def test_a_save_that_is_stopped_between_its_files_leaves_the_old_checkpoint(folder, monkeypatch):
    def replacing(path, real=checkpoint.replacing):
        if path.name == "checkpoint.json":
            raise KeyboardInterrupt
        return real(path)

    monkeypatch.setattr(checkpoint, "replacing", replacing)
    with pytest.raises(KeyboardInterrupt):
        write_checkpoint(folder, "policy", Shape(width=1), {"w": np.ones(1)})
    description, weights = read_checkpoint(folder, "policy", Shape)
    assert (description.width, weights["w"].shape) == (3, (3, 2))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"version": 2, "novelty": 1}, "Upgrade otherminds"),
        ({"kind": "neural"}, "of the kind 'neural'"),
        ({"weights": "../weights.safetensors"}, "'weights' is"),
        ({"description": {"width": "wide"}}, "whole number"),
    ],
)
def test_a_bad_description_is_refused_with_its_cause(folder, changes, words):
    edit(folder, **changes)
    with pytest.raises(InputError, match=words):
        read_checkpoint(folder, "policy", Shape)


def test_cut_or_missing_weights_are_refused(folder):
    (path,) = folder.glob("*.safetensors")
    path.write_bytes(path.read_bytes()[:-1])
    with pytest.raises(InputError, match="damaged or cut off"):
        read_checkpoint(folder, "policy", Shape)
    path.unlink()
    with pytest.raises(InputError, match="Copy the whole folder"):
        read_checkpoint(folder, "policy", Shape)
