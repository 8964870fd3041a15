"""`otherminds train`."""

import math
import sys
from pathlib import Path
from typing import Annotated

import typer

from otherminds.cli import options
from otherminds.cli.output import meter, printer, warn_of_compiling
from otherminds.errors import InputError


def train(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A YAML file that says what to train.")],
    out: Annotated[
        Path, typer.Option(metavar="DIR", help="The checkpoint's folder. The same command resumes it.")
    ],
    seed: Annotated[
        int | None, typer.Option(min=0, max=2**32 - 1, help="The training seed. [default: the file's]")
    ] = None,
    device: Annotated[str, typer.Option(help="cpu, cuda, cuda:N or mps; auto takes a CUDA GPU.")] = "auto",
    threads: Annotated[
        int | None, typer.Option(min=1, max=1024, help="How many threads torch uses. [default: one a core]")
    ] = None,
    workers: Annotated[
        int,
        typer.Option(min=0, help="How many Ray workers collect a policy's rollouts, or 0 to collect here."),
    ] = 0,
    address: options.Address = None,
    json: options.Json = False,
) -> None:
    """Train a policy, a neural ToM module or a likelihood model.

    Example: otherminds train examples/training/gather.yaml --out learned
    """
    from otherminds.training import run as runs
    from otherminds.training.kinds import read_trainer

    with printer(json) as shown:
        warn_of_compiling()
        trainer = read_trainer(file, seed)
        if (workers or address) and trainer.identity.get("kind") != "policy":
            raise InputError("Only PPO has rollouts for Ray to collect. Leave out --workers and --address.")
        try:
            with meter(f"Training, in {trainer.unit}") as show:
                run = runs.train(trainer, out, runs.Means(device, threads, workers, address, show))
        except KeyboardInterrupt:
            print(f"Stopped. The same command goes on from the last save in {out}.", file=sys.stderr)
            raise typer.Exit(130) from None
        last = {name: value for row in run.rows for name, value in row.items() if math.isfinite(value)}
        shown.result(
            last | {"out": str(out)}, f"Trained for {last.get('step', 0):,} {trainer.unit} into {out}."
        )
        for name, title in trainer.curves.items():
            if name in last:
                shown.remark(f"  {title}: {last[name]:.3g}")
        shown.remark(f"The learning curve is {out / runs.CURVE}, and TensorBoard reads {out / runs.BOARD}.")
