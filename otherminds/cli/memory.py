"""`otherminds memory`."""

from typing import TYPE_CHECKING, Annotated

import typer

from otherminds.cli import options
from otherminds.cli.output import Printer, complain, printer
from otherminds.errors import InputError, unknown

if TYPE_CHECKING:
    from otherminds.agents.memory import Memory


def memory(
    name: Annotated[str | None, typer.Argument(help="The person. Without one, everyone is listed.")] = None,
    edit: Annotated[int | None, typer.Option(metavar="N", help="Change fact N, with --to.")] = None,
    to: Annotated[
        str | None, typer.Option(metavar="VALUE", help="Its new value, such as a count of episodes.")
    ] = None,
    delete: Annotated[int | None, typer.Option(metavar="N", help="Delete fact N.")] = None,
    delete_all: Annotated[bool, typer.Option("--delete-all", help="Forget the person altogether.")] = False,
    json: options.Json = False,
) -> None:
    """See, edit and delete what the assistant has kept of people, with --remember.

    Example: otherminds memory me --delete 2
    """
    from otherminds.agents.memory import Memory, people

    changes = (edit is not None) + (delete is not None) + delete_all
    if (edit is None) != (to is None):
        raise InputError("--edit and --to go together, as in: --edit 2 --to 5")
    if changes > 1:
        raise InputError("Give only one of --edit, --delete and --delete-all.")
    if changes and name is None:
        raise InputError("Say whose memory to change. `otherminds memory` lists everyone.")
    with printer(json) as out:
        if name is None:
            _list(out)
            return
        kept = Memory(name)
        if not kept.path.exists():
            raise unknown("person", kept.name, people()[0])
        if delete_all:
            kept.delete_all()
        elif delete is not None:
            out.remark(f"Deleted: {kept.delete(delete)}")
        elif edit is not None and to is not None:
            out.remark(f"Changed to: {kept.edit(edit, to)}")
        _show(kept, out)


def _list(out: Printer) -> None:
    from otherminds.agents.memory import Memory, people

    names, problems = people()
    for name in names:
        count = len(Memory(name).facts())
        out.result({"person": name, "facts": count}, f"{name}: {count} fact{'s' * (count != 1)}")
    for problem in problems:
        complain(str(problem))
    if problems:
        raise typer.Exit(2)
    if not names:
        out.remark("Nobody is remembered. To start, give --remember NAME to `play` or `run`.")


def _show(kept: "Memory", out: Printer) -> None:
    facts, tom = kept.facts(), None
    for number, fact in enumerate(facts, 1):
        if fact.tom != tom:
            out.remark(f"What {fact.tom} remembers of {kept.name}:")
        row = {"person": kept.name, "number": number, "tom": fact.tom, "fact": str(fact), "value": fact.value}
        out.result(row, f"{number:4}. {fact}")
        tom = fact.tom
    if not facts:
        out.remark(f"Nothing is remembered of {kept.name}.")
