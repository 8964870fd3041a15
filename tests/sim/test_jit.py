import errno
import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import ModuleType

import pytest
from numba.extending import is_jitted

from otherminds.sim.jit import keys, store

STEP = """
from otherminds.sim.construction import rules
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.world import Construction
board = Board.parse(["0."])
print(Construction.around(board).step(board, [1], None).agents, len(rules.step.stats.cache_hits))
"""

PARTS = """
from typing import NamedTuple
import numpy as np
from otherminds.sim.jit import inlined, kernel, portable

class Pair(NamedTuple):
    first: int
    second: int

SCALE, STEPS, TABLE = 2, ((1, 2), (3, 4)), np.arange(2000)

@portable
def plain(x, more=10):
    return x + more + TABLE[1000]

@inlined
def pasted(x):
    return plain(x) * SCALE

@kernel
def inner(x):
    return pasted(x) + STEPS[1][0]
"""
WHOLE = """
import toy_parts
from otherminds.sim.jit import kernel

@kernel
def outer(pair):
    return toy_parts.inner(pair.first)
"""
ANSWER = (1 + 10 + 1000) * 2 + 3


@pytest.fixture
def toy(monkeypatch, tmp_path):
    """Makes two modules afresh, as a new process would, with a cache of their own."""
    monkeypatch.setattr(store, "_folder", lambda: tmp_path)
    monkeypatch.setattr(store.Store, "saving", True)

    def make(old="", new=""):
        for name, source in (("toy_parts", PARTS.replace(old, new)), ("toy_whole", WHOLE)):
            monkeypatch.setitem(sys.modules, name, module := ModuleType(name))
            exec(source, vars(module))
        return sys.modules["toy_parts"], module.outer

    return make


def run(parts, outer):
    """The answer, and whether it took no compiling."""
    return outer(parts.Pair(1, 5)), bool(outer.stats.cache_hits)


def test_a_kernel_is_compiled_again_only_when_something_that_it_uses_has_changed(toy):
    assert run(*toy()) == (ANSWER, False)
    assert run(*toy("SCALE, STEPS", "UNUSED = 1\n\n\nSCALE, STEPS")) == (ANSWER, True)
    for old, new, answer in (
        ("= 2, ", "= 3, ", 1011 * 3 + 3),
        ("(3, 4)", "(7, 4)", ANSWER + 4),
        ("np.arange(2000)", "np.where(np.arange(2000) == 1000, 0, np.arange(2000))", 11 * 2 + 3),
        ("more=10", "more=11", ANSWER + 2),
        ("x + more", "x - more", ANSWER - 40),
    ):
        assert run(*toy(old, new)) == (answer, False)


def test_the_order_of_an_arguments_fields_is_part_of_the_key(toy):
    swapped = "first: int\n    second: int", "second: int\n    first: int"
    made = (toy(), toy(), toy(*swapped))
    first, same, other = (keys.key(outer, [outer.typeof_pyval(parts.Pair(1, 5))]) for parts, outer in made)
    assert first == same != other


def test_a_constant_that_is_patched_while_running_never_reaches_the_cache(toy):
    parts, outer = toy()
    parts.inner(1)
    parts.SCALE = 3
    assert run(parts, outer) == (ANSWER, False)
    assert run(*toy("= 2, ", "= 3, ")) == (1011 * 3 + 3, False)


def test_damaged_files_are_replaced_and_long_unused_ones_deleted(toy, tmp_path):
    for name in ("old.kernel", "notes.txt"):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (0, 0))
    run(*toy())
    assert [path.name for path in tmp_path.iterdir() if not path.stat().st_size] == ["notes.txt"]
    for path in tmp_path.glob("*.kernel"):
        path.write_bytes(path.read_bytes()[:-100])
    assert [run(*toy()), run(*toy())] == [(ANSWER, False), (ANSWER, True)]


def test_a_full_disk_costs_one_warning_and_leaves_nothing(toy, tmp_path, monkeypatch, caplog):
    def fill(path, data):
        path.touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", fill)
    assert run(*toy()) == (ANSWER, False)
    assert ["Set NUMBA_CACHE_DIR" in message for message in caplog.messages] == [True]
    assert not any(tmp_path.iterdir())


def test_with_nowhere_to_keep_kernels_it_says_so_and_works(toy, tmp_path, monkeypatch, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setattr(store, "_folder", lambda: tmp_path / "file" / "cache")
    assert run(*toy()) == (ANSWER, False)
    assert "Set NUMBA_CACHE_DIR" in caplog.text
    assert (store.cache_folder(), store.compiled_before()) == (None, False)


def test_no_kernels_key_holds_an_address(root, monkeypatch):
    """It would differ from one process to the next, and the kernel would never be found again."""
    texts, digest = [], keys._digest
    monkeypatch.setattr(keys, "_digest", lambda value: texts.append(repr(value)) or digest(value))
    outlines = {}
    for path in (root / "otherminds").rglob("*.py"):
        if "\n@kernel\n" in path.read_text(encoding="utf-8"):
            parts = path.relative_to(root).with_suffix("").parts
            module = importlib.import_module(".".join(parts).removesuffix(".__init__"))
            for kernel in filter(is_jitted, vars(module).values()):
                keys.key(kernel, [], lambda f: outlines.get(f) or outlines.setdefault(f, keys.outline(f)))
    assert len(outlines) > 200
    assert not [text for text in texts if " at 0x" in text]


def start(folder, cache):
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache), "PYTHONDONTWRITEBYTECODE": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", STEP], cwd=folder, env=environment, **pipes)


def test_two_processes_start_at_once_and_another_install_finds_their_kernels(root, tmp_path):
    install = tmp_path / "install"
    shutil.copytree(root / "otherminds", install / "otherminds", ignore=shutil.ignore_patterns("__pycache__"))
    files = sorted(install.rglob("*"))
    for racer in [start(install, tmp_path / "cache") for _ in range(2)]:
        output, errors = racer.communicate()
        assert output.startswith("[(1, 0)]") and not errors
    assert sorted(install.rglob("*")) == files
    assert start(root, tmp_path / "cache").communicate() == ("[(1, 0)] 1\n", "")
