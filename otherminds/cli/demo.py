"""`otherminds demo`."""

import sys
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from otherminds.cli import options
from otherminds.cli.output import printer, progress, table

if TYPE_CHECKING:
    from otherminds.renderers.snapshot import Snapshot

SCENARIO, COMPARED = "construction/blueprint", 10
_ROWS = {"none": "alone", "helper": "helped", "oracle": "oracle"}


def demo(
    seed: Annotated[int, typer.Option(min=0, max=2**61, help="Which episode to show.")] = 5,
    gif: Annotated[Path | None, typer.Option(help="Where to write the GIF. [default: demo.gif]")] = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Watch an assistant work out what a simulated person is building, and help.

    Example: otherminds demo --seed 7
    """
    from otherminds.agents.lineup import Lineup
    from otherminds.cli.films import Films
    from otherminds.experiments.metrics import assistance
    from otherminds.experiments.watching import live_snapshots
    from otherminds.renderers.text import ansi
    from otherminds.scenarios import load_scenario
    from otherminds.tom.bayes import Bayes

    path = gif or _unused_name(overwrite)
    films = Films(path, overwrite=overwrite)
    scenario, mind = load_scenario(SCENARIO), Bayes()
    lineups = {name: Lineup(scenario, assistant=name, tom=mind) for name in _ROWS}
    with printer() as out:
        [episode] = progress(map(lineups["helper"].episode, [seed]), "Setting up")
        draw = partial(ansi, episode.world) if sys.stdout.isatty() else episode.world.describe
        out.remark(f"A simulated person (0) wants one of {len(episode.task.goals)} things built:")
        out.remark(f"{episode.goal}. The assistant (1) isn't told which.\n\n{draw(episode.state)}\n")
        snapshots = list(progress(live_snapshots(episode, mind), "Watching"))
        out.remark("\n".join(_commentary(snapshots)))
        out.remark(f"\n{draw(episode.state)}\n")

        steps: dict[str, list[int]] = {name: [] for name in _ROWS}
        for number, name in progress(product(range(seed, seed + COMPARED), _ROWS), "Comparing", 3 * COMPARED):
            steps[name].append(lineups[name].episode(number).run().tick)
        rows = [["", "steps here", f"mean of {COMPARED} seeds", "speed-up"]]
        for name, label in _ROWS.items():
            figures = assistance(steps["none"], steps[name], steps["oracle"])
            speed_up = "" if name == "none" else f"{figures.speed_up.value:+.0%}"
            rows.append([label, str(steps[name][0]), f"{figures.steps.value:.1f}", speed_up])
        out.remark(f"{table(rows)}\n\nThe oracle is the same assistant, told the person's goal.")
        films.save(episode.world, snapshots, SCENARIO)
        out.remark(f"Wrote {path}.")


def _commentary(snapshots: Sequence["Snapshot"]) -> Iterator[str]:
    yield "step  belief in the true goal    the assistant's errand"
    every = max(1, round(len(snapshots) / 12))
    for snapshot in [*snapshots[:-1:every], snapshots[-1]]:
        truth = snapshot.truth or 0.0
        bar = ("#" * round(18 * truth)).ljust(18, ".")
        yield f"{snapshot.tick:4}  {bar} {truth:6.1%}  {snapshot.errand or ('done' if snapshot.done else '')}"


def _unused_name(overwrite: bool) -> Path:
    names = (Path("demo.gif" if number == 1 else f"demo-{number}.gif") for number in count(1))
    return next(name for name in names if overwrite or not name.exists())
