"""A closed pipe, a full disk and Ctrl-C, as commands meet them."""

import errno
import io
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from otherminds import load_results

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell and limits")
ALONE = "run construction/pair --assistant none"


def shell(line, **streams):
    """`$0` is the command."""
    done = subprocess.run(
        ["sh", "-c", f'"$0" -m otherminds {line}', sys.executable],
        text=True,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams,
    )
    return done.returncode, done.stdout, done.stderr


@contextmanager
def room_for(size):
    """No file can grow past so many bytes."""
    import resource

    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def broken(name, number=errno.EPIPE):
    class Broken(io.StringIO):
        def write(self, text):
            raise OSError(number, os.strerror(number))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, name, Broken())
        yield


def plan(tom):
    Path("mine.py").write_text(
        f"from otherminds.tom.bayes import Bayes\nclass Mine(Bayes):\n{tom}", encoding="utf-8"
    )
    Path("plan.yaml").write_text(
        "scenarios: construction/pair\nassistants: helper,budget=100\ntoms: mine.py:Mine\nseeds: 2\n",
        encoding="utf-8",
    )
    return "experiment plan.yaml --out out --workers 0"


@posix
def test_a_closed_pipe_ends_a_real_process_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    assert shell("list --json", stdout=writer) == (141, None, "")
    os.close(writer)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_full_standard_output_gets_one_line():
    code, _, err = shell("--help >/dev/full")
    assert (code, err.count("\n")) == (2, 1)
    assert "No space left" in err


@posix
def test_with_standard_error_closed_a_message_does_not_land_among_the_results():
    assert shell("run --json 2>&-") == (2, "", "")


def test_a_broken_standard_error_stops_no_work(command):
    line = plan("    print('loaded')\n")
    with broken("stderr", errno.ENOSPC):
        assert command(f"{line} --json").rows[0]["ran"] == 6


def test_a_closed_pipe_leaves_a_whole_recording(command):
    with broken("stdout"):
        assert command(f"{ALONE} --episodes 9 --record e.jsonl") == (141, "", "")
    assert len(command("replay e.jsonl --json").rows) == 1


@pytest.mark.parametrize(
    ("fault", "code"),
    [("print('hello')", 141), ("try: raise KeyboardInterrupt\n        finally: raise SystemError", 130)],
)
def test_an_ending_that_lands_in_a_plug_in_is_not_saved_as_its_failure(command, fault, code):
    line = plan(f"    def observe(self, view):\n        {fault}\n")
    with broken("stdout"):
        assert command(line).code == code
    assert load_results("out", columns=["error"])["error"].to_pylist() == [None, None]


@posix
def test_a_full_disk_keeps_the_old_file_or_the_whole_episodes(command):
    command(f"{ALONE} --episodes 3 --record e.jsonl")
    whole = Path("e.jsonl").read_bytes()
    first = whole.index(b"\n") + 1
    for name, room, left in (
        ("new.jsonl", 9, whole),
        ("e.jsonl", 9, whole),
        ("e.jsonl", first + 9, whole[:first]),
    ):
        with room_for(room):
            code, _, err = command(f"{ALONE} --episodes 3 --overwrite --record {name}")
        assert (code, err.count("\n")) == (2, 1)
        assert (os.listdir(), Path("e.jsonl").read_bytes()) == (["e.jsonl"], left)  # noqa: PTH208


@pytest.mark.parametrize("call", ["write()", "(thread := Thread(target=write)).start(); thread.join()"])
def test_a_full_disk_under_a_library_gets_one_line(command, call):
    Path("mine.py").write_text(
        "from threading import Thread\n"
        "from otherminds import load_scenario\n"
        f"def write(): raise OSError({errno.ENOSPC}, 'No space', 'cache')\n"
        f"def scenario(): {call}; return load_scenario('construction/pair,limit=1')\n",
        encoding="utf-8",
    )
    code, _, err = command("run mine.py:scenario")
    assert (code, err.count("\n")) == (2, 1)
    assert "Can't write cache: No space" in err


def test_letters_that_the_console_lacks_are_replaced(command, monkeypatch):
    Path("mine.py").write_text("print('α')\n", encoding="utf-8")
    console = io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\n")
    monkeypatch.setattr(sys, "stdout", console)
    command("run mine.py:scenario")
    assert console.buffer.getvalue() == b"?\n"
