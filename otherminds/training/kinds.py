"""A training file, and the trainer that its `kind` asks for.

The package of each kind has a `Design`, the file's model, and a `Trainer`, made from the design and the
folder that the file's paths start from.
"""

import importlib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Protocol, TypeAlias

from pydantic import ConfigDict, Field, RootModel

from otherminds.errors import require, unknown
from otherminds.experiments.batch.design import Text
from otherminds.files.models import Fault, Model, OneOrMore, check, fold, refuse_newer, within
from otherminds.files.text import FilePath, as_path
from otherminds.files.yaml_file import read_yaml
from otherminds.training.run import Run

VERSION = 1
KINDS = {
    "policy": "otherminds.training.policy",
    "neural": "otherminds.training.neural",
    "clone": "otherminds.training.clone",
    "weak-to-strong": "otherminds.training.weak_to_strong",
}
_OF_OTHER_KINDS = ("scenarios", "recordings", "model", "updates", "population", "episodes")
Names: TypeAlias = Annotated[OneOrMore[Text], Field(max_length=1000)]


class TrainingFile(Model):
    """The keys that every kind has."""

    version: int = VERSION
    kind: str = "policy"
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0


class Trainer(Protocol):
    """Making one checks its design. A `Fault` raised then gets the file's line."""

    identity: Mapping[str, Any]
    """All that shapes the result, as JSON. A folder is resumed only where it is the same."""
    curves: Mapping[str, str]
    """The logged names to plot, each with its title."""
    unit: str
    """What the run's steps count, such as 'steps' or 'episodes'."""

    def train(self, run: Run) -> None:
        """Go on from what the run has saved, and leave a checkpoint in its folder."""


class _Kind(TrainingFile):
    model_config = ConfigDict(extra="ignore")


def read_trainer(path: FilePath, seed: int | None = None) -> Trainer:
    """`seed` replaces the file's own."""
    with read_yaml(path, RootModel[Any], "a scenario to train on") as file:
        stamp = check(_Kind, refuse_newer(file.root, VERSION))
        kind, strays = fold(stamp.kind), [key for key in file.root if fold(str(key)) in _OF_OTHER_KINDS]
        if strays and "kind" not in stamp.model_fields_set:
            raise Fault(
                f"With no 'kind' this file trains a policy, which has no {strays[0]!r}. "
                f"Add 'kind', with one of: {', '.join(KINDS)}.",
                strays[0],
            )
        with within("kind"):
            if kind not in KINDS:
                raise unknown("kind of training", kind, KINDS)
        require("learn", "Training", "torch", "safetensors", "tensorboard")
        package = importlib.import_module(KINDS[kind])
        changes = {"kind": kind} | ({} if seed is None else {"seed": seed})
        design = check(package.Design, file.root).model_copy(update=changes)
        folder: Path = as_path(path).parent
        return package.Trainer(design, folder)
