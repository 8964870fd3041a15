"""`otherminds experiment`."""

import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from otherminds.cli import options
from otherminds.cli.output import Printer, meter, printer, table, warn_of_compiling
from otherminds.errors import InputError

if TYPE_CHECKING:
    from otherminds.experiments.batch.plan import Plan
    from otherminds.experiments.batch.running import Tally


def experiment(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A YAML file, or the suite 'standard'.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The results' folder. The same command resumes it.")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(help="How many Ray workers, or 0 to run here. [default: one a core]")
    ] = None,
    address: options.Address = None,
    tom: Annotated[
        list[str] | None, typer.Option(help="A ToM module to run beside the file's own. Repeat it for more.")
    ] = None,
    lm: options.Lm = None,
    seeds: Annotated[int | None, typer.Option(help="How many seeds. [default: the file's]")] = None,
    retry_failed: Annotated[
        bool, typer.Option("--retry-failed", help="Run again the simulated episodes that raised or hung.")
    ] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the job's size, and run nothing.")] = False,
    json: options.Json = False,
) -> None:
    """Run a grid of scenarios, people, assistants and ToM modules on Ray.

    Example: otherminds experiment standard --seeds 2 --out results
    """
    from otherminds.cli.models import report
    from otherminds.experiments.batch.plan import Plan
    from otherminds.experiments.batch.running import run_plan
    from otherminds.experiments.results.reading import usage_of
    from otherminds.experiments.workers.pool import Pool

    if out is None and not dry_run:
        raise InputError("Say where the results go, with --out DIR.")
    with printer(json) as shown:
        warn_of_compiling()  # Checking a scenario makes one of its tasks.
        plan = Plan(file, tom or (), seeds, lm)
        if dry_run or out is None:
            return _show_size(shown, plan, out)
        pool = Pool(workers, address, plan.design.threads, plan.design.timeout)
        try:
            with meter("Running") as show:
                tally = run_plan(plan, out, pool, retry_failed, _follower(show, out))
        except KeyboardInterrupt:
            print(f"Stopped. What is done is in {out}, and the same command goes on.", file=sys.stderr)
            raise typer.Exit(130) from None
        earlier = f", beside {tally.earlier:,} that were there" if tally.earlier else ""
        usage, words = usage_of(out), f"Ran {tally.ran:,} episodes into {out}{earlier}."
        shown.result(tally._asdict() | {"out": str(out)} | usage.as_keys(), words)
        report(usage, lm or plan.design.lm)
        if tally.failed:
            _show_failure(out, tally.failed)
        shown.remark(f"For tables and plots: otherminds report {shlex.quote(str(out))}")
    return None


def _follower(show: Callable[[int, int], None], out: Path) -> "Callable[[Tally], None]":
    """It tells of the first failure at once, or a broken plug-in would be found out only hours later."""
    told = False

    def follow(now: "Tally") -> None:
        nonlocal told
        done = now.earlier + now.ran
        show(done, now.episodes)
        if now.failed and not told and done < now.episodes:
            told, command = True, f"otherminds report {shlex.quote(str(out))}"
            print(
                f"An episode has failed, and the rest go on. To see why meanwhile: {command}", file=sys.stderr
            )

    return follow


def _show_size(shown: Printer, plan: "Plan", out: Path | None) -> None:
    from otherminds.experiments.batch.running import finished
    from otherminds.experiments.results.writing import earlier

    manifest = plan.manifest()
    done = finished(plan, out)[0] if out and earlier(out, manifest) else {}
    lines, left = [["Cell", "Episodes", "To run"]], 0
    for cell in plan.setups:
        to_run = plan.size(cell) - (int(done[cell].sum()) if done else 0)
        shown.result(
            cell._asdict() | {"episodes": plan.size(cell), "to_run": to_run, "gpus": plan.gpus[cell]}
        )
        lines.append([str(cell), f"{plan.size(cell):,}", f"{to_run:,}"])
        left += to_run
    shown.remark(table(lines))
    shown.remark(
        f"\n{manifest.suite or manifest.name}: {manifest.episodes:,} episodes in {len(plan.setups):,} cells, "
        f"with {left:,} to run."
    )


def _show_failure(out: Path, count: int) -> None:
    from otherminds.experiments.results.reading import parts, read_part

    failures = (read_part(part, ("error", "command")).drop_null().to_pylist() for part in parts(out))
    first = next(rows[0] for rows in failures if rows)
    print(
        f"{count:,} of the episodes failed. The report has their tracebacks. One of them:\n"
        f"  {first['error']}\n  {first['command']}",
        file=sys.stderr,
    )
