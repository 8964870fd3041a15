"""Real signals, in programs that are small enough to be sure of where they land."""

import signal
import subprocess
import sys
import textwrap

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

START = """
import signal, time
from otherminds import _interrupts
def press(number=signal.SIGINT):
    signal.raise_signal(number)
with _interrupts.interruptible():
"""


def ending(body, sigint=signal.SIG_DFL):
    done = subprocess.run(
        [sys.executable, "-c", START + textwrap.indent(textwrap.dedent(body), "    ")],
        capture_output=True,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, sigint),
    )
    assert done.stderr == ""
    return done.returncode, done.stdout.split()


@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 143)])
def test_a_second_signal_lets_the_clearing_up_finish(name, code):
    body = f"""
    try:
        press(signal.{name})
    finally:
        press()
        print("saved")
    """
    assert ending(body) == (code, ["saved"])


def test_clearing_up_that_takes_too_long_can_be_interrupted():
    body = """
    _interrupts._GRACE = 0
    try:
        press()
    finally:
        press()
        print("saved")
    """
    assert ending(body) == (130, [])


def test_an_interruption_that_becomes_another_error_has_no_traceback():
    body = """
    try:
        press()
    except KeyboardInterrupt:
        pass
    raise ImportError("As a half-loaded extension would.")
    """
    assert ending(body) == (130, [])


def test_one_that_lands_in_a_finaliser_is_not_lost():
    body = """
    type("Doomed", (), {"__del__": lambda self: press()})()
    for _ in range(3000):
        time.sleep(0.01)
    """
    assert ending(body) == (130, [])


def test_one_that_lands_in_the_compiler_waits_until_it_is_out():
    body = """
    exec("press(); print('compiled')", {"__name__": "llvmlite.binding.executionengine", "press": press})
    for _ in range(3000):
        time.sleep(0.01)
    """
    assert ending(body) == (130, ["compiled"])


def test_a_background_job_goes_on():
    assert ending("press(); print('done')", signal.SIG_IGN) == (0, ["done"])
