"""A house file's `scene`: the user's own Habitat scene, on which its rooms and furniture are marked."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from otherminds.errors import unknown
from otherminds.files.models import Items, Model, fold, listed
from otherminds.files.names import Names
from otherminds.sim.household.files.spelling import Coordinate, FurnitureEntry
from otherminds.sim.household.houses.house import Backdrop


def _axis(name: str) -> str:
    if fold(name) not in ("y", "z"):
        raise unknown("axis", name, "yz")
    return fold(name)


class SceneEntry(Model):
    """Its files are looked for only when Habitat needs them, so the house runs without them otherwise."""

    path: Annotated[str, Field(min_length=1)]
    dataset: str | None = None
    up: Annotated[str, AfterValidator(_axis)] | None = None
    floor: Coordinate | None = None
    added: Annotated[Items[str], BeforeValidator(listed)] = Field(default_factory=list)

    @model_validator(mode="before")
    @classmethod
    def _just_the_path(cls, data: Any) -> Any:
        return {"path": data} if isinstance(data, str) else data

    def backdrop(self, folder: Path, furniture: Sequence[FurnitureEntry] = ()) -> Backdrop:
        """Paths go from `folder`. A piece with no position can't be one of the scene's, so it is added."""
        names = Names("furniture", "furniture", (piece.name for piece in furniture))
        added = {names.find(name, "In the scene", "scene", "added", i) for i, name in enumerate(self.added)}
        path, dataset = (name and _from(folder, name) for name in (self.path, self.dataset))
        return Backdrop(
            self.path if not path or (dataset and not os.path.isfile(path)) else path,  # noqa: PTH113
            dataset,
            self.up,
            self.floor,
            tuple(piece.name for piece in furniture if piece.name in added or piece.x is None),
        )


def _from(folder: Path, name: str) -> str:
    return os.path.normpath(folder.resolve() / os.path.expanduser(name))  # noqa: PTH111 (Path's may raise.)
