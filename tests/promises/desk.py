"""A folder of samples, and commands run in it."""

import io
import json
import shlex
import shutil
import sys
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from otherminds.cli import main

SAMPLES = Path(__file__).parent / "samples"
PARROT = "typed/mine.py:Parrot,cache=none"


def releases():
    """Oldest first."""
    return sorted(SAMPLES.glob("[0-9]*"), key=lambda folder: tuple(map(int, folder.name.split("."))))


@contextmanager
def working_in(folder):
    """Its `written/home` is the data folder, and `mine` is its module."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        patch.setenv("OTHERMINDS_HOME", str(folder / "written" / "home"))
        patch.setattr(sys, "path", [str(folder / "typed"), *sys.path])
        patch.setattr(sys, "dont_write_bytecode", True)
        try:
            yield
        finally:
            sys.modules.pop("mine", None)


def copy_of(release, parent):
    return shutil.copytree(release, Path(parent, release.name))


def run(line, code=0):
    """The lines of JSON that a command prints."""
    out, err = io.StringIO(), io.StringIO()
    with pytest.MonkeyPatch.context() as patch, redirect_stdout(out), redirect_stderr(err):
        patch.setattr(sys, "argv", ["otherminds", *shlex.split(line), "--json"])
        with pytest.raises(SystemExit) as ending:
            main()
    assert ending.value.code == code, f"otherminds {line}\n{err.getvalue()}"
    return [json.loads(row) for row in out.getvalue().splitlines()]
