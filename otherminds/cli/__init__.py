"""The `otherminds` command. Each subcommand is one thin file, and imports what it needs when it runs."""

import sys
from typing import Annotated

import typer

import otherminds
from otherminds.cli import (
    answer,
    bench,
    demo,
    doctor,
    experiment,
    generate,
    infer,
    listing,
    memory,
    play,
    replay,
    report,
    run,
    scene,
    study,
    train,
)
from otherminds.cli.endings import exit_code
from otherminds.cli.help import lay_out

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command("demo")(demo.demo)
app.command("list")(listing.listing)
app.command("doctor")(doctor.doctor)
app.command("run")(run.run)
app.command("replay")(replay.replay)
app.command("infer")(infer.infer)
app.command("answer")(answer.answer)
app.command("play")(play.play)
app.command("study")(study.study)
app.command("experiment")(experiment.experiment)
app.command("report")(report.report)
app.command("train")(train.train)
app.add_typer(bench.app, name="bench")
app.add_typer(generate.app, name="generate")
app.command("memory")(memory.memory)
app.command("scene")(scene.scene)
lay_out(app)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"otherminds {otherminds.__version__}", flush=True)
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Assistants that work out what a person wants, and then help.

    Example: otherminds demo
    """


def main() -> None:
    sys.exit(exit_code(app, sys.argv[1:]))
