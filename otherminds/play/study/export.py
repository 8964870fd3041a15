"""Writing a study's tables to a folder."""

from collections.abc import Mapping
from pathlib import Path

from otherminds.errors import InputError
from otherminds.files.csv_file import csv_bytes
from otherminds.files.output import replace_all, writing
from otherminds.play.study import summary, tables

_COLUMNS = tables.COLUMNS | {"summary": summary.COLUMNS}


class Export:
    """Files that exist are refused at once. A pilot's have their own names, and replace no real ones."""

    def __init__(self, folder: Path, simulated: bool, overwrite: bool = False) -> None:
        prefix = "simulated_" if simulated else ""
        self.folder, self.files = folder, {table: folder / f"{prefix}{table}.csv" for table in _COLUMNS}
        with writing(folder):
            if folder.is_file():
                raise InputError("This is a file. Name a folder for the tables.").at(folder)
            if not overwrite and (there := [file for file in self.files.values() if file.exists()]):
                problem = InputError("The file already exists. Pass --overwrite, or choose another folder.")
                raise problem.at(there[0])

    def write(self, rows: Mapping[str, list[tables.Row]]) -> None:
        with writing(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
        replace_all({path: csv_bytes(_COLUMNS[table], rows[table]) for table, path in self.files.items()})
