"""What a written program may do, and how it is stopped."""

import builtins
import runpy

import pytest

from otherminds.errors import InputError
from otherminds.programs import PythonProgram, sandboxed
from otherminds.sim.agent import fork
from otherminds.sim.primers import primer_of
from otherminds.tom.programs.written import sandbox
from otherminds.tom.programs.written.dialect import MOST_STEPS
from otherminds.tom.programs.written.outline import Fault
from otherminds.tom.programs.written.person import Listing
from otherminds.tom.programs.written.program import describe, log_prior
from otherminds.tom.programs.written.replies import programs_in
from tests.routines import acted, foreseen, room, spelt, watched
from tests.written import REPLIES, writing

pytest.importorskip("pydantic_monty")

PRIMER = primer_of(room(["0.."]).world)


def doing(*lines):
    return "def act(obs):\n" + "".join(f"    {line}\n" for line in lines)


def moves(source, count=1):
    turns, _ = sandbox.resume(sandbox.begin(PythonProgram(source=source), PRIMER), [{}] * count, PRIMER)
    return spelt(turn.action for turn in turns)


def cause(source):
    with pytest.raises(Fault) as caught:
        moves(source)
    return caught.value.cause


def test_failing_programs_are_dropped_and_counted_and_inference_goes_on(tmp_path):
    (secret := tmp_path / "secret.txt").write_text("left", encoding="utf-8")
    failing = {
        "steps": doing("while True:", "    pass"),
        "memory": doing("return [0] * 10**10"),
        "file": doing(f"return open({str(secret)!r}).read()"),
        "import": "import os\n" + doing("return 'left'"),
        "syntax": doing("yield 'left'"),
        "action": doing("return 'jump'"),
        "error": "n = 8\n" + doing("global n", "n -= 1", "return 'left' if 1 / n else 'up'"),
        "no program": "I am not sure.",
    }
    mind = writing(*failing.values(), REPLIES["left_right"], calls=9)
    watcher = watched(["....0"], "LLLLRRRRLL", mind)
    assert foreseen(watcher, 6) == "LLRRRR"
    assert len(watcher.estimate().hypotheses) == 2  # The one that works, and chance.
    [writer] = mind._proposers
    assert writer.counts == dict.fromkeys(failing, 1) | {"replies": 9}
    assert writer._lm.usage.unusable == 8


@pytest.mark.parametrize(
    "source",
    [
        doing("while 1: pass"),
        doing(
            "while True:", "    try:", "        while True: pass", "    except BaseException:", "        pass"
        ),
        doing("return [0 for a in range(999) for b in range(999) if a < 0]"),
        doing("return act(obs)"),
        "f = lambda n: n and f(n - 1) + f(n - 1)\n" + doing("return f(99)"),
        doing("return sum(range(10**12))"),
        "while True:\n    pass\n" + doing("return 0"),
    ],
)
def test_endless_work_is_stopped_by_the_count_and_not_the_clock(source):
    assert cause(source) == "steps"


@pytest.mark.parametrize("value", ["None", "True", "6", "-1", "10**4000", "['left']", "act"])
def test_what_is_no_action_is_a_fault(value):
    assert cause(doing(f"return {value}")) == "action"


def test_the_limit_on_steps_is_exact_and_begins_afresh_at_each_choice():
    def looping(turns):
        return doing(f"for _ in range({turns}): pass", "return 'up'")

    assert moves(looping(MOST_STEPS - 1), 2) == "UU"  # The call itself is a step.
    assert cause(looping(MOST_STEPS)) == "steps"


def test_the_clock_stops_what_takes_long_within_one_step(monkeypatch):
    monkeypatch.setattr(sandbox, "MOST_SECONDS", 0.1)
    assert cause(doing("zeros = [0] * 300_000", "while 1 not in zeros: pass")) == "time"


@pytest.mark.parametrize(
    "line",
    ["import time", "from os import path", "import math, sys", "if obs: import sys", "import math as m"],
)
def test_no_import_is_run(line):
    assert cause(doing(line, "return 0")) == "import"


def test_a_program_can_neither_run_text_nor_reach_its_own_count():
    assert cause(doing("exec('import time')", "return 0")) == "error"
    assert cause(doing("global _sandbox_left", "_sandbox_left = 9", "return 0")) == "syntax"
    assert cause(doing("return 0") + "#" * 20_000) == "syntax"


def test_no_reply_reaches_pythons_compiler(monkeypatch):
    texts = []

    def noting(real):
        return lambda text, *more, **options: texts.append(str(text)) or real(text, *more, **options)

    for name in ("exec", "eval", "compile"):  # `ast.parse` goes by way of the last.
        monkeypatch.setattr(builtins, name, noting(getattr(builtins, name)))
    memory = watched(["..0"], "LLRRLLRR", writing(*REPLIES.values())).mind.memory()
    assert foreseen(watched(["...0"], "", writing(""), memory), 6) == "LLLRRR"
    assert not [text for text in texts if "def act" in text or "self.heading" in text]


def test_copies_of_a_person_go_their_own_ways_from_where_they_parted():
    person = sandboxed("n = 0\n" + doing("global n", "n += 1", "return n % 5"))()
    task = room(["0.."])
    assert acted(task, person, 40) == [n % 5 for n in range(1, 41)]
    twin, view = fork(person, None), task.world.view(task.start, 0, 41)
    assert [each.act(view) for each in (person, person, twin, person, twin)] == [1, 2, 1, 3, 2]


def test_the_path_finder_crosses_the_largest_map_within_the_limit():
    rows = ["0" + "." * 61, *["." * 62] * 59, "." * 60 + "##", "." * 60 + "#."]
    assert spelt(acted(room(rows), sandboxed(doing("return step_toward(obs, corners(obs)[2])"))(), 1)) == "."


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (doing("return 'Move_Left '"), "LL"),
        (doing("print('hm')", "return 3"), "DD"),
        (doing("return 'wait'"), ".."),
        ("```\n" + doing("return 'up'"), "UU"),
        ("```python\r\ndef act(obs):\r\n    return 'up'\r\n```", "UU"),
        ("1. So:\n   ```python\n   def act(obs):\n       return 'up'\n   ```", "UU"),
        (
            "```json\n{1: 2}\n```\n```python\ndef up(): return 4\ndef routine(obs): return up()\n```",
            "UU",
        ),
        ("```python\nact = lambda obs: 'down'\n```", "DD"),
        ("def act(obs, state=None):\n    return 'up'\n\n# Example\nobs = {}\naction = act(obs['x'])", "UU"),
        (
            "class A:\n    n = 0\n    def __call__(self, obs):\n        self.n += 1\n        return self.n",
            "RL",
        ),
        ("from collections import (\n  deque,\n)\nq = deque([1, 2])\n" + doing("return q.popleft()"), "RL"),
        (
            "import math\n"
            + doing("é = {k: [j for j in (1, 2) if j > k] for k in (0,)}", "return math.floor(é[0][1])"),
            "LL",
        ),
    ],
)
def test_it_reads_replies_as_models_give_them(reply, expected):
    [program] = programs_in(reply)
    assert moves(program.source, 2) == expected


@pytest.mark.parametrize(
    "reply", ["", "They walk left.", "```python\n```", "```python\ndef act(obs):\n  return (1,"]
)
def test_a_reply_may_hold_no_program(reply):
    assert programs_in(reply) == []


def test_the_prior_favours_short_programs_over_long_ones_and_over_tables():
    def prior(source):
        return log_prior(PythonProgram(source=source))

    pacing, plain = programs_in(REPLIES["left_right"])[0].source, doing("return 'left'")
    table = doing(f"return {['left', 'right'] * 4}[obs['n']]")
    assert prior(plain) > prior(pacing) > prior(table)
    assert prior(doing('"""Goes left."""', "return 'left'  # Always.")) == prior(plain)


def test_a_description_is_the_programs_own_and_holds_no_control_characters():
    program = PythonProgram(source=doing('"""Goes \x1b[2Jleft. Always."""', "return 2"))
    assert describe(program) == "runs a program: Goes [2Jleft"
    assert describe(PythonProgram(source=doing("return 2"))) == "runs a program of 2 lines"


def test_a_listing_is_a_file_whose_program_still_runs_only_in_the_sandbox(tmp_path):
    touched = tmp_path / "touched"
    quoting = doing("'''It has ''quotes'', and \\\\.'''", "return '''right''' if len('\\n') == 1 else 0")
    for source, file in ((quoting, "a.py"), (f"open({str(touched)!r}, 'w')\n{quoting}", "b.py")):
        (tmp_path / file).write_text(Listing(tuple(source.splitlines()), None).source, encoding="utf-8")
    harmless, writes = (runpy.run_path(str(tmp_path / file))["routine"]() for file in ("a.py", "b.py"))
    assert spelt(acted(room(["0.."]), harmless, 2)) == "RR"
    with pytest.raises(InputError, match="may not call on the system"):
        acted(room(["0.."]), writes, 1)
    assert not touched.exists()
