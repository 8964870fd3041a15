"""`otherminds play`."""

import random
import re
from pathlib import Path
from typing import Annotated

import typer

from otherminds.cli import options
from otherminds.cli.output import printer
from otherminds.errors import InputError

_FIRST_SCENARIO, _FIRST_HOUSEHOLD = "construction/gather", "household/chores"
_SEEDS, _LARGEST = 10_000, 8192


def play(
    scenario: Annotated[
        str | None, typer.Argument(help="A name, a YAML file or file.py:Object. Without one you get a menu.")
    ] = None,
    role: Annotated[str, typer.Option(help="person, assistant, opponent, spectator or duo.")] = "person",
    assistant: Annotated[
        str | None, typer.Option(help="The simulated assistant. [default: helper, or hinderer]")
    ] = None,
    person: Annotated[
        str | None, typer.Option(help="The simulated person. [default: the scenario's]")
    ] = None,
    tom: options.Tom = "bayes",
    lm: options.Lm = None,
    seed: Annotated[int | None, typer.Option(min=0, max=2**61, help="Which task. [default: any]")] = None,
    body: options.Body = None,
    choose_goal: Annotated[bool, typer.Option("--choose-goal", help="Choose your goal, in secret.")] = False,
    real_time: Annotated[bool, typer.Option("--real-time", help="The others don't wait for you.")] = False,
    pace: Annotated[float, typer.Option(min=0.1, max=10, help="Seconds to a step, in real time.")] = 0.5,
    record: Annotated[
        Path | None, typer.Option(help="Add the games to this recording. [default: in your data folder]")
    ] = None,
    remember: Annotated[
        str | None, typer.Option(metavar="NAME", help="Let the assistant remember you, by this name.")
    ] = None,
    size: Annotated[str | None, typer.Option(metavar="WxH", help="The window's size, from 800x600.")] = None,
) -> None:
    """Play in a window, and watch the assistant read your mind.

    Example: otherminds play household/chores --role assistant
    """
    from otherminds.play.display import require_pygame_ce

    require_pygame_ce()
    from otherminds.cli.models import check_takers, counting
    from otherminds.play.app import App
    from otherminds.play.checks import check
    from otherminds.play.setup import Setup
    from otherminds.play.window import Window

    role = role.strip().lower()
    if assistant and role in ("assistant", "duo"):
        raise InputError(f"With --role {role} a human is the assistant. Leave out --assistant.")
    setup = Setup(
        scenario or (_FIRST_HOUSEHOLD if body else _FIRST_SCENARIO),
        random.randrange(_SEEDS) if seed is None else seed,
        role,
        person=person,
        assistant=assistant,
        tom=tom,
        lm=lm,
        real_time=real_time,
        pace=pace,
        record=record,
        remember=remember,
        body=body,
    )
    check(setup, choose_goal)
    if scenario:  # The menu offers every module.
        check_takers(lm, [tom], assistant)
    window = Window(_size(size) if size else None)
    app = App(window, setup, choose_goal)
    with printer() as out, counting(lm):
        try:
            with window:
                app.start(setup, choose_goal) if scenario else app.menu()
                window.run()
        finally:  # After Ctrl-C too.
            recordings, problem = app.saved()
            for path in recordings:
                out.remark(f"Saved in {path}")
    if problem:
        raise InputError(f"Not every step was saved. {problem}")


def _size(text: str) -> tuple[int, int]:
    from otherminds.play.display import SMALLEST

    if found := re.fullmatch(r"\s*([0-9]{1,5})\s*[x×]\s*([0-9]{1,5})\s*", text.lower()):
        across, down = map(int, found.groups())
        if SMALLEST[0] <= across <= _LARGEST and SMALLEST[1] <= down <= _LARGEST:
            return across, down
    raise InputError(f"--size {text[:40]!r} won't do. Give one from 800x600 to {_LARGEST}x{_LARGEST}.")
