"""The protocol, and the ways in which a child can end. None of it needs Habitat."""

import ast
import copy
import importlib.machinery
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from otherminds.errors import InputError, TransientError
from otherminds.sim.household.habitat import interpreter, process

STAND_IN = [str(Path(__file__).with_name("stand_in.py"))]
PARENT = f"""
import sys
from otherminds.sim.household.habitat.process import Child
child = Child(sys.executable, {STAND_IN!r})
print(child.pid, flush=True)
child.call("hang", note=sys.argv[1])
"""

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Habitat-Sim doesn't run on Windows")


@pytest.fixture
def child():
    made = process.Child(sys.executable, STAND_IN)
    yield made
    made.close()


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def gone(pid):
    """An orphan that nobody has waited for still has an entry."""
    try:
        return Path(f"/proc/{pid}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()[0] == "Z"
    except OSError:
        return True


def test_a_frame_comes_through_shared_memory_and_outlasts_the_next(child):
    first, second = (child.frame(*child.call("paint", value=value)) for value in (0, 100))
    assert first.tolist() == [[[0, 1, 2], [3, 4, 5]], [[6, 7, 8], [9, 10, 11]]]
    assert (second == first + 100).all()


def test_a_refusal_is_bad_input_and_a_slip_is_a_bug_and_the_child_survives_both(child):
    with pytest.raises(InputError, match="No such scene"):
        child.call("refuse")
    with pytest.raises(RuntimeError, match="ZeroDivisionError") as caught:
        child.call("slip")
    assert not isinstance(caught.value, TransientError)
    assert not [name for name in child.call("start")["modules"] if name.partition(".")[0] == "otherminds"]


def test_a_crash_is_transient_and_gives_the_last_words(child):
    for request in ("crash", "start"):
        with pytest.raises(TransientError, match=r"died at 'crash' \(abort.*unable to find CUDA device 0"):
            child.call(request)
    assert not child.alive


def test_a_hung_child_is_ended(child):
    child.call("start")
    with pytest.raises(TransientError, match=r"hung for 0\.2 s at 'hang'"):
        child.call("hang", patience=0.2)
    with pytest.raises(ProcessLookupError):
        os.kill(child.pid, 0)


@pytest.mark.parametrize("duplicate", [pickle.dumps, copy.deepcopy])
def test_it_cant_be_pickled(child, duplicate):
    with pytest.raises(TypeError, match="Send the scenario's name and the seed"):
        duplicate(child)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ends a child that is hung")
def test_even_a_hung_child_goes_with_a_killed_parent(tmp_path):
    with subprocess.Popen(
        [sys.executable, "-c", PARENT, tmp_path / "hung"], stdout=subprocess.PIPE
    ) as parent:
        try:
            pid = int(parent.stdout.readline())
            assert eventually((tmp_path / "hung").exists) and not gone(pid)
        finally:
            parent.kill()
    assert eventually(lambda: gone(pid))


def test_a_child_outlives_the_thread_that_asked_for_it():
    made = []
    thread = threading.Thread(
        target=lambda: (made.append(process.Child(sys.executable, STAND_IN)), made[0].call("start"))
    )
    thread.start()
    thread.join()
    time.sleep(0.1)
    assert made[0].call("paint", value=0)
    made[0].close()


def test_one_child_is_kept_until_it_dies(monkeypatch):
    monkeypatch.setattr(process, "_shared", None)
    monkeypatch.setattr(process, "start", lambda: (process.Child(sys.executable, STAND_IN), {}))
    first = process.shared()
    assert process.shared() is first
    os.kill(first.pid, signal.SIGKILL)
    with pytest.raises(TransientError, match="killed"):
        first.call("start")
    assert process.shared().pid != first.pid
    assert process.shared().call("start")
    process.shared().close()


@pytest.mark.parametrize(
    ("python", "message"),
    [
        (None, "isn't installed.*conda create.*OTHERMINDS_HABITAT_PYTHON"),
        ("/no/such/python", "isn't a program"),
        ("~no-such-user/bin/python", "isn't a program"),
        (sys.executable, "can't import Habitat-Sim: No module named 'habitat_sim'.*conda create"),
        ("false", "can't start under .*false.*exit code 1"),
    ],
)
def test_without_habitat_it_says_how_to_get_it(no_habitat, monkeypatch, python, message):
    if python == sys.executable and importlib.machinery.PathFinder.find_spec("habitat_sim"):
        pytest.skip("needs a Python without Habitat-Sim")
    if python:
        monkeypatch.setenv(interpreter.VARIABLE, python)
    with pytest.raises(InputError, match=message):
        process.start()


def test_the_child_is_python_3_9_and_imports_only_what_habitat_brings():
    for path in (Path(process.__file__).parent / "child").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"), feature_version=(3, 9))):
            if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
                name = getattr(node, "module", None) or node.names[0].name
                assert name.partition(".")[0] in {*sys.stdlib_module_names, "habitat_sim", "magnum", "numpy"}


def test_a_failure_to_start_on_a_chosen_gpu_names_the_variable(no_habitat, monkeypatch):
    monkeypatch.setenv(interpreter.VARIABLE, "false")
    monkeypatch.setenv(interpreter.GPU, "3")
    with pytest.raises(InputError, match="OTHERMINDS_HABITAT_GPU asks for CUDA device 3"):
        process.start()


def test_a_gpu_that_isnt_a_number_is_refused(monkeypatch):
    monkeypatch.setenv(interpreter.GPU, "first")
    with pytest.raises(InputError, match="number of a CUDA device"):
        process.Child(sys.executable, STAND_IN)
