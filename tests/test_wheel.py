"""The wheel, built from the sdist as pip builds it, and run with nothing but its dependencies."""

import os
import subprocess
import sys
import tarfile
import zipfile
from importlib import metadata
from pathlib import Path

import pytest
import yaml
from packaging.requirements import Requirement

build = pytest.importorskip("hatchling.build")

SESSION = """
import sys
from importlib.metadata import distribution
from importlib.util import find_spec

import otherminds, otherminds.cli.demo, otherminds.lm, otherminds.programs, otherminds.testing

assert otherminds.__file__.startswith(sys.argv[1]) and not find_spec("torch")
assert all(getattr(otherminds, name) for name in otherminds.__all__)
otherminds.cli.demo.COMPARED = 2
[script] = distribution("otherminds").entry_points
for line in ("demo", "list", "experiment standard --dry-run"):
    sys.argv = ["otherminds", *line.split()]
    try:
        script.load()()
    except SystemExit as ending:
        assert not ending.code, line
"""


@pytest.fixture(scope="module")
def wheel(root, tmp_path_factory):
    """Unpacked, which is all that installing it does."""
    folder = tmp_path_factory.mktemp("built")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(root)
        sdist = folder / build.build_sdist(folder)
        with tarfile.open(sdist) as archive:
            archive.extractall(folder, filter="data")
        patch.chdir(folder / sdist.name.removesuffix(".tar.gz"))
        with zipfile.ZipFile(folder / build.build_wheel(folder)) as archive:
            archive.extractall(folder / "wheel")
    return folder / "wheel"


def distribution(wheel):
    [found] = metadata.distributions(path=[str(wheel)])
    return found


def files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def dependencies(of, extras=()):
    """With theirs in turn."""
    for requirement in map(Requirement, of.requires or ()):
        marker = requirement.marker
        if marker is None or any(marker.evaluate({"extra": extra}) for extra in ("", *extras)):
            yield (installed := metadata.distribution(requirement.name))
            yield from dependencies(installed, requirement.extras)


def test_it_holds_the_whole_package_its_licence_and_nothing_else(wheel, root):
    source = {path for path in files(root / "otherminds") if path.suffix != ".pyc" and path.name[0] != "."}
    assert files(wheel / "otherminds") == source
    assert Path("py.typed") in source
    [info] = set(wheel.iterdir()) - {wheel / "otherminds"}
    assert (info / "licenses" / "LICENSE").read_bytes() == (root / "LICENSE").read_bytes()


def test_the_citation_is_of_this_version(wheel, root):
    assert yaml.safe_load((root / "CITATION.cff").read_bytes())["version"] == distribution(wheel).version


def test_no_extra_would_fetch_the_project_by_its_name(wheel):
    assert "otherminds" not in {Requirement(line).name for line in distribution(wheel).requires}


@pytest.mark.skipif(
    sys.platform == "win32", reason="links to the installed packages, which takes a privilege"
)
def test_it_runs_the_demo_from_another_folder_with_no_extras(wheel, tmp_path):
    core, elsewhere = tmp_path / "core", tmp_path / "else where"
    core.mkdir(), elsewhere.mkdir()
    for installed in {one.name: one for one in dependencies(distribution(wheel))}.values():
        paths = installed.read_text("RECORD").splitlines()
        for name in {line.split(",")[0].split("/")[0] for line in paths} - {"..", "__pycache__"}:
            if not (core / name).exists():
                (core / name).symlink_to(installed.locate_file(name))
    path = filter(None, (wheel, core, os.environ.get("PYTHONPATH")))
    done = subprocess.run(
        [sys.executable, "-S", "-c", SESSION, wheel],
        cwd=elsewhere,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, path))},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stderr
    assert "speed-up" in done.stdout
    assert (elsewhere / "demo.gif").read_bytes().startswith(b"GIF")
