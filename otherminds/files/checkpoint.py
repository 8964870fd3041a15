"""A trained model as a folder: `checkpoint.json` describes it, and a safetensors file holds its weights.

Reading one runs no code from it, and needs no torch. The weights' file is named for its contents, so
replacing the description swaps the whole checkpoint at once.
"""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from otherminds.errors import InputError, require
from otherminds.files.json_lines import read_json
from otherminds.files.models import M, Model, check, refuse_newer
from otherminds.files.output import replacing, writing
from otherminds.files.text import FilePath, as_path

NAME, FORMAT, VERSION = "checkpoint.json", "otherminds.checkpoint", 1
Arrays: TypeAlias = dict[str, NDArray[Any]]


class Header(Model):
    format: Literal["otherminds.checkpoint"]
    version: int
    kind: str
    weights: Annotated[str, Field(pattern=r"^weights-[0-9a-f]{12}\.safetensors$")]
    description: dict[str, Any]
    """Whatever the kind needs to rebuild its model."""


def is_checkpoint(folder: FilePath) -> bool:
    try:
        return (Path(folder) / NAME).is_file()
    except OSError:  # A name that is too long to be a path.
        return False


def write_checkpoint(folder: FilePath, kind: str, description: BaseModel, weights: Arrays) -> None:
    """Whenever this is stopped, the folder holds the old checkpoint or the new one."""
    folder, data = as_path(folder), packed(weights)
    header = {"format": FORMAT, "version": VERSION, "kind": kind, "weights": _name_for(data)}
    text = json.dumps(header | {"description": description.model_dump(mode="json")}, indent=2)
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
    for name, contents in ((_name_for(data), data), (NAME, f"{text}\n".encode())):
        with replacing(folder / name) as file:
            file.write(contents)
    with writing(folder):
        for old in folder.glob(f"weights-{'?' * 12}.safetensors"):
            if old.name != header["weights"]:
                old.unlink()


def read_header(folder: FilePath) -> Header:
    """It differs between any two checkpoints that differ, so it also serves as a fingerprint."""
    path = as_path(folder) / NAME
    if not is_checkpoint(folder):
        problem = f"This is no checkpoint: it has no {NAME}. Name the --out folder of `otherminds train`."
        raise InputError(problem).at(folder)
    data = read_json(path)
    try:
        return check(Header, refuse_newer(data, VERSION))
    except InputError as error:
        raise error.at(path) from None


def read_checkpoint(folder: FilePath, kind: str, model: type[M]) -> tuple[M, Arrays]:
    """The description, as the model, and the weights."""
    folder, header = as_path(folder), read_header(folder)
    if header.kind != kind:
        problem = f"This checkpoint is of the kind {header.kind!r}. Name one of the kind {kind!r}."
        raise InputError(problem).at(folder)
    try:
        description = check(model, header.description)
    except InputError as error:
        raise error.at(folder / NAME) from None
    path = folder / header.weights
    try:
        data = path.read_bytes()
    except OSError as error:
        if read_header(folder) != header:  # A run has just saved a newer one.
            return read_checkpoint(folder, kind, model)
        raise InputError(f"Can't read it: {error.strerror}. Copy the whole folder again.").at(path) from None
    if _name_for(data) != header.weights:
        raise InputError("The weights are damaged or cut off. Copy the whole folder again.").at(path)
    return description, unpacked(data, path)


def packed(arrays: Mapping[str, NDArray[Any]]) -> bytes:
    require("learn", "A checkpoint", "safetensors")
    from safetensors.numpy import save

    return save({name: np.array(array, order="C") for name, array in arrays.items()})


def unpacked(data: bytes, path: Path) -> Arrays:
    require("learn", "A checkpoint", "safetensors")
    from safetensors import SafetensorError
    from safetensors.numpy import load

    try:
        return {name: array.copy() for name, array in load(data).items()}
    except (SafetensorError, KeyError):  # The second is for a type of number that numpy lacks.
        raise InputError("This isn't a safetensors file of ours. Copy it again.").at(path) from None


def _name_for(data: bytes) -> str:
    return f"weights-{hashlib.sha256(data).hexdigest()[:12]}.safetensors"
