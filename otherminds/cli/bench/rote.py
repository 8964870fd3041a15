"""`otherminds bench rote`."""

import sys
from collections.abc import Collection, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from otherminds import plugins
from otherminds.cli import options
from otherminds.cli.output import Printer, meter, printer, table
from otherminds.errors import InputError

if TYPE_CHECKING:
    from otherminds.experiments.rote.results import Row
    from otherminds.lm.usage import Usage
    from otherminds.tom.watcher import Watcher

_EPISODES = 60
_HEADINGS = {"lively": "Lively episodes", "idle": "Idle episodes", "all": "Whole episodes"}


def rote(
    tom: Annotated[
        list[str] | None, typer.Option(help="A ToM module. Repeat it for more. [default: all that can run]")
    ] = None,
    lm: options.Lm = None,
    file: Annotated[
        Path | None, typer.Option(help="A recording to score, in place of generated episodes.")
    ] = None,
    scripts: Annotated[
        list[str] | None,
        typer.Option(help="'paper', 'unseen', 'household' or a person. Repeat it for more. [default: paper]"),
    ] = None,
    episodes: Annotated[
        int | None, typer.Option(min=1, max=10_000, help=f"How many to generate. [default: {_EPISODES}]")
    ] = None,
    seed: Annotated[int | None, typer.Option(min=0, max=2**61, help="The first seed. [default: 0]")] = None,
    slips: Annotated[
        float | None, typer.Option(help="The share of actions to replace at random. [default: 0]")
    ] = None,
    carrying: Annotated[
        bool, typer.Option("--carrying", help="Keep only episodes with a pick-up or a drop to predict.")
    ] = False,
    context: Annotated[int, typer.Option(min=0, max=1000, help="The steps to watch first.")] = 20,
    horizon: Annotated[int, typer.Option(min=1, max=1000, help="The steps to predict.")] = 10,
    by_script: Annotated[bool, typer.Option("--by-script", help="Report on each script too.")] = False,
    world: options.World = None,
    workers: options.BenchWorkers = None,
    address: options.Address = None,
    json: options.Json = False,
) -> None:
    """Score ToM modules on predicting a person's next actions.

    Example: otherminds bench rote --tom ngram --tom bayes --slips 0.1
    """
    from otherminds.cli.models import check_takers, report
    from otherminds.experiments.rote import cases, measures, results, running
    from otherminds.experiments.workers.pool import Pool
    from otherminds.lm.usage import Usage

    generating = {"scripts": scripts, "episodes": episodes, "seed": seed, "slips": slips}
    if file and (clash := [name for name, given in generating.items() if given is not None]):
        raise InputError(f"--{clash[0]} is for generated episodes. Leave out either it or --file.")
    if world and not file:
        raise InputError("--world is for a recording. Name one with --file, or leave it out.")
    if slips is not None and not 0 <= slips <= 1:
        raise InputError(f"--slips is {slips}. Give a share from 0 to 1.")
    spans, wanted = cases.Spans(context, horizon), episodes or _EPISODES
    source = running.Source(
        spans,
        carrying,
        str(file) if file else None,
        world,
        scripts or ["paper"],
        wanted,
        seed or 0,
        slips or 0,
    )
    pool = Pool.on_request(workers, address)
    with printer(json) as out:
        if tom:
            check_takers(lm, tom)
        watchers, chosen = _watchers(tom, lm), source.cases()
        if carrying and not chosen:
            raise InputError("No episode has a pick-up or a drop to predict. Leave out --carrying.")
        if not file and len(chosen) < wanted:
            print(f"Found only {len(chosen)} episodes with a pick-up or a drop to predict.", file=sys.stderr)
        with meter("Predicting") as show:
            scores, usage = running.scores(source, chosen, watchers, pool, show, lm)
        if not (rows := list(results.rows(chosen, scores, by_script))):
            raise InputError(f"No episode has {spans.end} steps to score. Lower --context or --horizon.")
        if short := sum(len(case.episode.actions) < spans.end for case in chosen):
            print(f"{short} of {len(chosen)} episodes are too short for {spans.end} steps.", file=sys.stderr)
        _show(out, rows, [name for name, watcher in watchers.items() if not measures.freezes(watcher)], usage)
        _show_paper(out)
        report(sum(usage.values(), Usage()), lm)


def _watchers(names: Sequence[str] | None, lm: str | None) -> "dict[str, Watcher]":
    from otherminds.lm import load
    from otherminds.tom.making import make_mind
    from otherminds.tom.watcher import Watcher

    watchers, model = {}, None if lm is None else load(lm)
    for name in names or plugins.MIND.built_in:
        try:
            watchers[name] = Watcher(make_mind(name, model))
        except InputError as error:
            if names:
                raise
            print(f"Leaving out {name}: {error}", file=sys.stderr)
    return watchers


def _show(
    out: Printer, rows: "Sequence[Row]", unfrozen: Collection[str], usage: "Mapping[str, Usage]"
) -> None:
    from otherminds.experiments.rote.measures import FROZEN

    for group, grouped in groupby(rows, lambda row: row.group):
        lines = [[_HEADINGS[group], "Episodes", *(f"{tom} " for tom in rows[0].accuracy)]]
        for row in grouped:
            name = f"{row.script}: {row.measure}" if row.script else row.measure
            lines.append([name, str(row.episodes)])
            for tom, (value, low, high) in row.accuracy.items():
                frozen = tom not in unfrozen if row.measure in FROZEN else None
                keys = {"tom": tom, "measure": row.measure, "group": group, "script": row.script}
                figures = {"episodes": row.episodes, "accuracy": value, "low": low, "high": high}
                out.result(keys | figures | {"frozen": frozen} | usage[tom].as_keys())
                lines[-1].append(f"{value:.2f} ({low:.2f}–{high:.2f}){'*' if frozen is False else ' '}")
        out.remark(f"{table(lines)}\n")
    out.remark("Accuracy, with 95% intervals over episodes. In an idle one, one action fills 9 steps in 10.")
    if unfrozen and any(row.measure in FROZEN for row in rows):
        out.remark("* It has no method `freeze`, so it went on learning from the true steps.")


def _show_paper(out: Printer) -> None:
    from otherminds.experiments.rote.results import CAVEAT, PAPER, PAPER_METHODS

    lines = [["The paper (arXiv 2510.01272)", *PAPER_METHODS]]
    lines += [[name, *("" if p is None else f"~{p:.2f}" for p in row)] for name, row in PAPER.items()]
    out.remark(f"\n{table(lines)}\n\n{CAVEAT}")
