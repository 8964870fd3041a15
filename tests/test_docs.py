"""The manual's examples run, use only what is public, and its links lead somewhere.

A page's blocks run in order, in a folder with the examples. `python` blocks and the `otherminds` lines of
`sh` blocks are run. One that begins `# name.py` or `# name.yaml` is saved under that name instead. In any
other block, only a command's flags are checked.
"""

import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest
import typer

from otherminds import cli
from tests.promises.python_api import MODULES, exported

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)


def each(paths):
    return pytest.mark.parametrize("page", paths, ids=lambda path: path.name)


def blocks(page):
    return BLOCK.findall(page.read_text(encoding="utf-8"))


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def commands(block):
    lines = re.findall(r"^(?:\$ )?(otherminds .*)", block.replace("\\\n", " "), re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def anchors(page):
    """As GitHub makes them."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    words = (re.sub(r"\]\(.*?\)", "", heading).lower() for heading in headings)
    slugs = [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in words]
    return {f"{slug}-{n}" if (n := slugs[:i].count(slug)) else slug for i, slug in enumerate(slugs)}


def run(words, monkeypatch):
    if words[1] == "experiment" and "--workers" not in words:
        words = [*words, "--workers", "0"]  # Ray takes long to start, and has tests of its own.
    if words[1] == "train":
        pytest.importorskip("torch")
    monkeypatch.setattr(sys, "argv", words)
    with pytest.raises(SystemExit) as ending:
        cli.main()
    assert ending.value.code == 0, shlex.join(words)


@each([page for page in PAGES if {"python", "sh"} & dict(blocks(page)).keys()])
def test_the_examples_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for number, (language, block) in enumerate(blocks(page), 1):
        if saved := re.match(r"# ([\w-]+\.(?:py|yaml))\n", block):
            Path(saved[1]).write_text(block, encoding="utf-8")
        elif language == "python":
            (file := tmp_path / f"block_{number}.py").write_text(block, encoding="utf-8")
            exec(compile(block, file, "exec"), names)
        elif language == "sh":
            for words in commands(block):
                run(words, monkeypatch)


@each(PAGES)
def test_every_command_and_flag_exists(page):
    top = typer.main.get_command(cli.app)
    for _, *words in (words for _, block in blocks(page) for words in commands(block)):
        command = top
        while hasattr(command, "commands") and words and words[0][0] != "-":
            command = command.commands[words.pop(0)]
        flags = {word.partition("=")[0] for word in words if word.startswith("--")}
        assert flags <= {"--help", *(flag for option in command.params for flag in option.opts)}


@each([*PAGES, *sorted(ROOT.glob("examples/**/*.py"))])
def test_only_public_names_are_shown(page):
    text, public = page.read_text(encoding="utf-8"), exported()
    imports = re.findall(r"from (otherminds[\w.]*) import (\(.*?\)|[\w, ]+)", text, re.DOTALL)
    used = [(module, name) for module, names in imports for name in re.findall(r"\w+", names)]
    used += re.findall(r"\b(otherminds(?:\.\w+)*)\.(\w+)\(", text)
    assert [name for module, name in used if name not in public or public[name].__name__ != module] == []
    assert set(re.findall(r"^ *import (otherminds[\w.]*)", text, re.MULTILINE)) <= set(MODULES)


@each(PAGES)
def test_nothing_installs_the_project_by_its_name(page):
    assert not re.findall(r"install (?:-\S+ )*['\"]?otherminds(?:\[|['\"`]|$)", page.read_text("utf-8"), re.M)


@each(PAGES)
def test_the_links_lead_somewhere(page):
    dead = []
    for path, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose(page))
    ):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            dead.append(f"{path}#{anchor}")
    assert dead == []
