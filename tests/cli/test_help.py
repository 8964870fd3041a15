"""Every command's help, read as one product."""

import re
import shlex
import subprocess
import sys

import pytest
import typer

from otherminds.cli import app


def below(command, path=()):
    yield " ".join(path), command
    for name, each in getattr(command, "commands", {}).items():
        yield from below(each, (*path, name))


COMMANDS = dict(below(typer.main.get_command(app)))


def test_each_shows_no_python_types_and_an_example_that_its_flags_accept(command):
    for path in COMMANDS:
        code, words, _ = command(f"{path} --help")
        assert code == 0
        assert not re.search(r"<\w|<=|\w\.\.\.\n", words), words
        [example] = re.findall(rf"Example: otherminds ({path}.*)", words)
        name = max((name for name in COMMANDS if f"{example} ".startswith(f"{name} ")), key=len)
        COMMANDS[name].make_context(name, shlex.split(example.removeprefix(name)))


def test_with_no_command_it_lists_them(command):
    assert command("") == command("--help")
    assert command("bench") == command("bench -h")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rn", "Did you mean 'run'?"),
        ("run", "See `otherminds run --help`."),
        ("run construction/pair --sed 1", "--seed"),
        ("run construction/pair --episodes 0", "--episodes"),
        ("generate stories --evidence film", "'recording'"),
    ],
)
def test_a_bad_command_line_gets_one_line(command, line, words):
    code, out, err = command(line)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_no_help_loads_a_heavy_library():
    script = f"""
import sys
from otherminds.cli import app, exit_code
assert not any(exit_code(app, [*path.split(), "--help"]) for path in {list(COMMANDS)})
print(*sys.modules, file=sys.stderr)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stderr
    heavy = "numba numpy scipy gymnasium pettingzoo pyarrow matplotlib pygame torch transformers ray"
    assert not set(heavy.split()) & set(loaded.split())
