"""Meshes as GLB files, in the user's cache folder and named for what they hold."""

import hashlib
import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from otherminds.errors import InputError, require
from otherminds.files import caches
from otherminds.sim.household.habitat.shapes import Part

_KEPT = 500
"""Houses. An experiment makes one for each seed, so the least lately used are thrown away."""


def folder() -> Path:
    return user_cache_path("otherminds") / "scenes"


def mesh_file(content: object, parts: Callable[[], Sequence[Part]], shelf: str = "models") -> Path:
    """A file with a node for each part. They are made only if no file has that `content` yet."""
    path = folder() / shelf / f"{_digest(content)}.glb"
    if not _touched(path):
        _write(path, _glb(parts()))
    return path


def house_file(content: object, parts: Callable[[], Sequence[Part]]) -> Path:
    """The configuration of a stage."""

    def making() -> Sequence[Part]:
        _thin_out(folder() / "houses")
        return parts()

    mesh = mesh_file(content, making, "houses")
    return _configuration(mesh.with_suffix(".stage_config.json"), mesh, "y", "flat")


def stage_file(mesh: Path, up: str) -> Path:
    """A configuration for a user's bare mesh."""
    return _configuration(folder() / "models" / f"{_digest((mesh, up))}.stage_config.json", mesh, up, "phong")


def _configuration(path: Path, mesh: Path, up: str, shader: str) -> Path:
    if not _touched(path):
        axes = {"up": [0, 1, 0], "front": [0, 0, -1]} if up == "y" else {"up": [0, 0, 1], "front": [0, 1, 0]}
        asset = os.path.relpath(mesh.resolve(), path.parent.resolve())
        _write(path, json.dumps({"render_asset": asset, "margin": 0, "shader_type": shader, **axes}).encode())
    return path


def _glb(parts: Sequence[Part]) -> bytes:
    require("habitat", "A Habitat scene", "trimesh")
    import trimesh

    meshes = []
    for vertices, colours in parts:
        faces = (np.arange(0, len(vertices), 4)[:, None] + [0, 1, 2, 0, 2, 3]).reshape(-1, 3)
        paint = np.column_stack([np.clip(colours, 0, 255), np.full(len(colours), 255)]).astype(np.uint8)
        meshes.append(trimesh.Trimesh(vertices, faces, vertex_colors=paint, process=False))
    return trimesh.exchange.gltf.export_glb(
        trimesh.Scene(meshes), include_normals=False, tree_postprocessor=_unlit
    )


def _unlit(tree: dict[str, Any]) -> None:
    """With no material at all, Habitat would dim the colours."""
    white = {"pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 1]}}
    tree["materials"] = [{**white, "extensions": {"KHR_materials_unlit": {}}}]
    tree["extensionsUsed"] = ["KHR_materials_unlit"]
    for mesh in tree["meshes"]:
        for primitive in mesh["primitives"]:
            primitive["material"] = 0


def _touched(path: Path) -> bool:
    """Mark a file as in use, if it is there."""
    with suppress(OSError):
        os.utime(path)
        return True
    return False


def _write(path: Path, data: bytes) -> None:
    try:
        caches.prune(folder(), "*/*.*")
        caches.write(path, data)
    except OSError as error:
        raise InputError(
            f"Can't keep Habitat's scenes in {folder()}: {error.strerror}. "
            "Make room there, or set XDG_CACHE_HOME to a writable folder."
        ) from None


def _thin_out(houses: Path) -> None:
    meshes = list(houses.glob("*.glb"))
    if len(meshes) >= _KEPT:
        with suppress(FileNotFoundError):  # Another process is pruning too.
            for mesh in sorted(meshes, key=lambda path: path.stat().st_mtime)[: _KEPT // 5]:
                mesh.with_suffix(".stage_config.json").unlink(missing_ok=True)
                mesh.unlink()


def _digest(content: object) -> str:
    return hashlib.sha256(_source_digest() + repr(content).encode()).hexdigest()[:20]


@cache
def _source_digest() -> bytes:
    """So that an upgrade never meets a stale mesh."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
