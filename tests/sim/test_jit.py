import os
import shutil
import subprocess
import sys

STEP = """
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.world import Construction
board = Board.parse(["0."])
print(Construction.around(board).step(board, [1], None).agents)
"""


def start(folder, cache):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", STEP], cwd=folder, env=environment, **pipes)


def test_two_processes_start_at_once_and_write_nothing_to_the_install(root, tmp_path):
    install = tmp_path / "install"
    shutil.copytree(root / "otherminds", install / "otherminds", ignore=shutil.ignore_patterns("__pycache__"))
    files = sorted(install.rglob("*"))
    racers = [start(install, tmp_path / "cache") for _ in range(2)]
    assert [racer.communicate() for racer in racers] == [("[(1, 0)]\n", "")] * 2
    assert start(install, tmp_path / "cache").communicate() == ("[(1, 0)]\n", "")
    assert sorted(install.rglob("*")) == files
    assert any((tmp_path / "cache").rglob("*.nbc"))


def test_with_nowhere_to_keep_kernels_it_says_so_and_works(root, tmp_path):
    (tmp_path / "file").touch()
    output, warnings = start(root, tmp_path / "file" / "cache").communicate()
    assert output == "[(1, 0)]\n"
    assert "Set NUMBA_CACHE_DIR" in warnings
