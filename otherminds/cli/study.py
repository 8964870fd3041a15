"""`otherminds study`."""

import sys
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from otherminds.cli import options
from otherminds.cli.output import Printer, printer, progress, table, warn_of_compiling
from otherminds.errors import InputError

if TYPE_CHECKING:
    from otherminds.play.study.export import Export
    from otherminds.play.study.study import Study


def study(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The study's design, in YAML.")],
    participant: Annotated[
        str | None, typer.Option(metavar="ID", help="Run this participant, or resume them.")
    ] = None,
    machine: Annotated[
        str | None, typer.Option(metavar="M/N", help="Which of the lab's machines this is, such as 2/3.")
    ] = None,
    plan: Annotated[int | None, typer.Option(help="Give the participant this plan, not the next.")] = None,
    pilot: Annotated[
        int | None, typer.Option(min=1, max=999, metavar="N", help="Run N simulated participants.")
    ] = None,
    withdraw: Annotated[
        str | None, typer.Option(metavar="ID", help="Delete this participant's data.")
    ] = None,
    merge: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="Bring in another machine's folder. Repeatable.")
    ] = None,
    export: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the data and a summary as CSV.")
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="The study's folder. [default: in your data folder]")
    ] = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Run a study with people. With no options, check the design and show who has taken part.

    Example: otherminds study examples/study.yaml --participant P01
    """
    from otherminds.cli.models import counting
    from otherminds.play.study.export import Export
    from otherminds.play.study.study import Study

    jobs = {"--participant": participant, "--pilot": pilot, "--withdraw": withdraw, "--merge": merge or None}
    asked = [name for name, value in jobs.items() if value is not None]
    asked += ["--export"] if export and participant is not None else []
    if len(asked) > 1:
        raise InputError(f"{asked[0]} and {asked[1]} don't go together. Run them one after the other.")
    if participant is None and (machine, plan) != (None, None):
        raise InputError("--machine and --plan are for running someone. Add --participant ID.")
    with printer(json) as out, counting(None):
        tables = Export(export, pilot is not None, overwrite) if export else None
        opened = Study(file, data, simulated=pilot is not None)
        if participant is not None:
            _run(out, opened, participant, machine, plan)
        elif pilot is not None:
            _pilot(out, opened, pilot)
        elif withdraw is not None:
            _withdraw(out, opened, withdraw)
        elif merge:
            _merge(out, opened, merge)
        elif not tables:
            _status(out, opened)
        if tables or pilot:
            _report(out, opened, tables)


def _run(out: Printer, study: "Study", participant: str, machine: str | None, plan: int | None) -> None:
    from otherminds.play.display import require_pygame_ce
    from otherminds.play.study.plans import Machine

    seat = Machine() if machine is None else Machine.parse(machine)
    require_pygame_ce()
    from otherminds.play.study.visit import Visit
    from otherminds.play.window import Window

    warn_of_compiling()
    visit, window = Visit(study, participant, seat, plan), Window()
    try:
        with window:
            visit.start(window)
            window.run()
    finally:  # After Ctrl-C or a fault too, the researcher must know where this participant stands.
        visit.close()
        words = {
            "finished": f"finished. Their data is in {study.folder.path}.",
            "stopped": "stopped before the end. Run the same command to resume.",
            "declined": "didn't give consent. Nothing was stored.",
            "withdrawing": "asked to withdraw, but their data may not be deleted yet. Use --withdraw.",
            "withdrew": "withdrew. Their data is deleted.",
            "mistaken": "is someone else's ID, this participant says. Give them a new one.",
        }
        row = {"participant": participant, "outcome": visit.outcome}
        out.result(row, f"{participant!r} {words[visit.outcome]}")


def _pilot(out: Printer, study: "Study", count: int) -> None:
    from otherminds.play.display import require_pygame_ce

    require_pygame_ce()
    from otherminds.play.study.pilot import pilot, unasked

    done = list(progress(pilot(study, count), "Simulating participants", count))
    out.remark(f"{len(done)} simulated participants, kept apart in {study.folder.path}.")
    out.remark("Their ratings are random, and their answers are drawn from the ToM module's estimate.")
    if missed := unasked(study):
        _warn(f"{missed} questions were never asked, since their games ended first. Pause earlier.")


def _withdraw(out: Printer, study: "Study", participant: str) -> None:
    from otherminds.files.names import checked_name

    participant = checked_name(participant)
    if study.folder.named(participant) and sys.stdin.isatty():
        typer.confirm(f"Delete all the data of {participant!r}, for good?", abort=True, err=True)
    count = study.folder.withdraw(participant)
    words = (
        f"Deleted {participant!r}{f' ({count} people with that ID)' if count > 1 else ''} from "
        f"{study.folder.path}. Do the same wherever the folder was copied or merged, and export again."
    )
    out.result({"participant": participant, "deleted": count}, words)


def _merge(out: Printer, study: "Study", sources: list[Path]) -> None:
    from otherminds.play.study.folder import Folder
    from otherminds.play.study.merge import merge

    added, updated, deleted, stale = merge([*map(Folder, sources)], study.folder, study.design.name)
    words = f"{study.folder.path}: {added} added, {updated} brought up to date, {deleted} withdrawn."
    out.result({"added": added, "updated": updated, "deleted": deleted}, words)
    for folder in stale:
        _warn(f"{folder.path} still holds someone who withdrew. Merge this folder into it to delete them.")
    _warn_of_shared_ids(study)


def _status(out: Printer, study: "Study") -> None:
    from otherminds.play.study.schedule import schedule

    warn_of_compiling()
    protocol, participants = study.protocol, study.folder.participants()
    out.remark(f"{study.design.name}: the design is in order. Its fingerprint is {protocol.fingerprint}.")
    out.remark(f"Data: {study.folder.path}\n\nTask sets, with the steps that a simulated person takes alone:")
    for number, (seeds, steps) in enumerate(
        zip(protocol.tasks.sets, protocol.tasks.steps_alone, strict=True), 1
    ):
        out.remark(f"  {number}: " + ", ".join(map("seed {} ({:g})".format, seeds, steps)))
    out.remark("\nPlans, with each condition's task set:")
    used = Counter(one.enrolment.plan for one in participants)
    for number, (order, sets) in enumerate(study.plans, 1):
        parts = ", ".join(f"{study.design.conditions[i].name} ({sets[i] + 1})" for i in order)
        out.remark(f"  {number:2}: {parts}{f'; given to {used[number]}' if used[number] else ''}")
    out.remark(f"\nParticipants: {len(participants)}")
    for one in participants:
        total = len(schedule(protocol, one.enrolment.plan))
        state = "finished" if one.done >= total else f"{one.done} of {total} screens done"
        row = {"participant": one.id, "plan": one.enrolment.plan, "finished": one.done >= total}
        out.result(row, f"  {one.id}: plan {one.enrolment.plan}, {state}")


def _report(out: Printer, study: "Study", export: "Export | None") -> None:
    from otherminds.play.study.summary import summary
    from otherminds.play.study.tables import tables

    made, protocol = tables(study.folder), study.folder.protocol()
    assert protocol is not None
    made["summary"] = rows = summary(protocol.design, made)
    if export:
        export.write(made)
    cells = [["Simulated participants" if study.simulated else "Participants", "n", "mean", "95% interval"]]
    for row in rows:
        label = " − ".join(filter(None, (row["condition"] or "whole study", row["minus"])))
        interval = "" if row["low"] is None else f"{row['low']:.2f} to {row['high']:.2f}"
        cells.append([f"{row['measure']}: {label}", str(row["participants"]), f"{row['mean']:.2f}", interval])
    header, *lines = table(cells).splitlines()
    out.remark(header if rows else "Nobody has finished yet, so the summary is empty.")
    for row, line in zip(rows, lines, strict=True):
        out.result(row, line)
    if unfinished := sum(not row["finished"] for row in made["participants"]):
        out.remark(f"The summary leaves out the {unfinished} who didn't finish. The other tables have them.")
    if export:
        out.remark(f"Wrote {', '.join(file.name for file in export.files.values())} to {export.folder}.")
    _warn_of_shared_ids(study)


def _warn_of_shared_ids(study: "Study") -> None:
    from otherminds.play.study.tables import shared_ids

    if shared := shared_ids(study.folder.participants()):
        _warn(
            f"More than one machine gave out {', '.join(map(repr, shared))}. They count as different people."
        )


def _warn(words: str) -> None:
    print(f"Warning: {words}", file=sys.stderr)
