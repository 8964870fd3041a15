"""What things are called in tables, figures and file names."""

import re
from collections import Counter
from collections.abc import Iterable

from otherminds.experiments.report.results import setting_of
from otherminds.experiments.report.table import printable
from otherminds.experiments.results import Cell

_SOURCE = re.compile(r"^[^,]*:(?=\w+(,|$))")


class Labels:
    """`lab/mine.py:MyMind` goes by `MyMind`, unless something else then would too."""

    def __init__(self, cells: Iterable[Cell]) -> None:
        names = {name for cell in cells for name in (cell.assistant, cell.tom, cell.person) if name}
        shorter = {name: _SOURCE.sub("", name) for name in names}
        uses = Counter(shorter.values())
        self._short = {
            name: printable(short if uses[short] == 1 else name) for name, short in shorter.items()
        }

    def name(self, name: str) -> str:
        return self._short[name]

    def setting(self, cell: Cell) -> str:
        return printable(setting_of(cell))

    def person(self, cell: Cell) -> str:
        return self._short[cell.person] if cell.person else "recorded"

    def assistant(self, cell: Cell) -> str:
        return " + ".join(self._short[name] for name in (cell.assistant, cell.tom) if name)

    def module(self, cell: Cell) -> str:
        """The usual assistant goes without saying."""
        return self.assistant(
            cell._replace(assistant=None) if cell.tom and cell.assistant == "helper" else cell
        )


def is_library_name(cell: Cell) -> bool:
    """Sort by this, and the user's own modules come first where there is no room for all."""
    return ":" not in (cell.tom or "")


def slugs(names: Iterable[str]) -> dict[str, str]:
    """For each name, another that is safe in a file's name and a LaTeX label. No two are the same."""
    found: dict[str, str] = {}
    taken: set[str] = set()
    for name in dict.fromkeys(names):
        slug = stem = re.sub(r"[^a-z0-9]+", "-", name.lower())[-60:].strip("-") or "unnamed"
        number = 1
        while slug in taken:
            number += 1
            slug = f"{stem}-{number}"
        found[name] = slug
        taken.add(slug)
    return found
