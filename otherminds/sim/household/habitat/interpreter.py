"""Finding a Python that has Habitat-Sim."""

import importlib.util
import os
import re
import shutil
import sys
from pathlib import Path

from otherminds.errors import InputError

VARIABLE, GPU = "OTHERMINDS_HABITAT_PYTHON", "OTHERMINDS_HABITAT_GPU"
INSTALL = (
    "Install it in an environment of its own, with: conda create -n habitat python=3.9 habitat-sim "
    f"withbullet headless -c conda-forge -c aihabitat. Then set {VARIABLE} to that environment's python."
)


def find() -> str:
    """This one if it can, and otherwise the one that the user names."""
    if importlib.util.find_spec("habitat_sim") is not None:
        return sys.executable
    if not (named := os.environ.get(VARIABLE, "").strip()):
        raise InputError(f"Habitat-Sim isn't installed. {INSTALL}")
    if (program := shutil.which(os.path.expanduser(named))) is None:  # noqa: PTH111 (Path's may raise.)
        raise InputError(
            f"{VARIABLE} is {named!r}, which isn't a program. Set it to the python of the environment "
            "that has Habitat-Sim, such as ~/miniconda3/envs/habitat/bin/python."
        )
    return str(Path(program).absolute())


def remedy() -> str:
    """For a Habitat-Sim that ends its process as it starts."""
    if gpu := os.environ.get(GPU, "").strip():
        return f"{GPU} asks for CUDA device {gpu}. Unset it to render on EGL's first device, or on the CPU."
    return (
        "It needs EGL: a GPU's driver, or else Mesa (on Debian: apt install libegl1 libgl1-mesa-dri). "
        "With no display, use its headless build."
    )


def environment(python: str) -> dict[str, str]:
    """Another interpreter mustn't meet this one's packages."""
    if (gpu := os.environ.get(GPU, "").strip()) and not re.fullmatch("[0-9]{1,3}", gpu):
        raise InputError(f"{GPU} is {gpu!r}. Set it to the number of a CUDA device, such as 0, or unset it.")
    ours = () if python == sys.executable else ("PYTHONPATH", "PYTHONHOME")
    variables = {name: value for name, value in os.environ.items() if name not in ours}
    if paths := variables.get("PYTHONPATH"):  # The child starts in another folder.
        variables["PYTHONPATH"] = os.pathsep.join(str(Path(p).absolute()) for p in paths.split(os.pathsep))
    return {"HABITAT_SIM_LOG": "quiet", "MAGNUM_LOG": "quiet"} | variables
