"""`otherminds doctor`."""

import importlib.metadata
import re
import shutil
import subprocess
from collections.abc import Callable
from functools import partial

from otherminds.cli import options
from otherminds.cli.output import printer
from otherminds.errors import InputError, TransientError, install_command

_SOFTWARE = ("llvmpipe", "softpipe", "swiftshader", "software")


def doctor(json: options.Json = False) -> None:
    """Say what works on this machine, and how to get the rest.

    Example: otherminds doctor --json
    """
    checks: dict[str, Callable[[], str]] = {"kernels": _kernels, "display": _display, "gpu": _gpu}
    checks |= {f"{extra} extra": partial(_extra, extra, needs) for extra, needs in _extras().items()}
    with printer(json) as out:
        for name, check in (checks | {"habitat": _habitat}).items():
            try:
                works, detail = True, check()
            except (InputError, TransientError) as error:
                works, detail = False, str(error)
            row = {"check": name, "works": works, "detail": detail}
            out.result(row, f"{'yes' if works else 'no':5}{name:15}{detail}")


def _extras() -> dict[str, list[str]]:
    """The packages of each that is meant for users."""
    extras: dict[str, list[str]] = {}
    try:
        requirements = importlib.metadata.requires("otherminds") or []
    except importlib.metadata.PackageNotFoundError:  # It is run from its source.
        return extras
    for requirement in requirements:
        found = re.match(r"([\w.-]+).*extra == .(\w+)", requirement)
        if found and found[2] not in ("dev", "peers"):
            extras.setdefault(found[2], []).append(found[1])
    return extras


def _extra(name: str, packages: list[str]) -> str:
    try:
        return ", ".join(f"{package} {importlib.metadata.version(package)}" for package in packages)
    except importlib.metadata.PackageNotFoundError as error:
        raise InputError(f"{error.name} is missing. Install it with: {install_command(name)}") from None


def _kernels() -> str:
    from otherminds.sim.jit import cache_folder, compiled_before

    if (folder := cache_folder()) is None:
        raise InputError("They compile again at every start. Set NUMBA_CACHE_DIR to a writable folder.")
    return f"Kept in {folder}" if compiled_before() else f"They will compile on first use, into {folder}"


def _display() -> str:
    from otherminds.play.display import display_driver

    return f"Windows open through {display_driver()}"


def _gpu() -> str:
    """Asking the driver is far quicker than importing torch."""
    if program := shutil.which("nvidia-smi"):
        try:
            asked = [program, "--query-gpu=name", "--format=csv,noheader"]
            names = subprocess.run(asked, capture_output=True, text=True, timeout=20, check=True).stdout
        except (OSError, subprocess.SubprocessError):
            raise InputError("NVIDIA's driver doesn't answer. Run nvidia-smi to see why.") from None
        return ", ".join(names.splitlines())
    raise InputError(
        "No NVIDIA driver was found. Nothing needs one, but Habitat and training are faster with it."
    )


def _habitat() -> str:
    from otherminds.sim.household.habitat import process

    child, about = process.start()
    child.close()
    on = "the CPU" if any(word in about["renderer"].lower() for word in _SOFTWARE) else "a GPU"
    return (
        f"Habitat-Sim {about['version']}, under Python {about['python']} ({child.python}). "
        f"It renders on {on}: {about['renderer']}"
    )
