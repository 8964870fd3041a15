"""Opening a text file, however an editor or a shell saved it."""

import codecs
import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO, TypeAlias

from otherminds.errors import InputError

FilePath: TypeAlias = str | os.PathLike[str]

# Text is decoded a chunk at a time, so bad bytes are marked, and reported once their line is known.
codecs.register_error("otherminds.mark", lambda error: ("\udcff", getattr(error, "end", 0)))
_NOT_TEXT = re.compile("[\0\udcff]")


def as_path(path: FilePath) -> Path:
    if "\0" in str(path):
        raise InputError(f"{str(path)!r} can't be the name of a file. Check the path.")
    return Path(path)


@contextmanager
def open_text(path: FilePath) -> Iterator[TextIO]:
    """The file as UTF-8, UTF-16 or UTF-32, with every line ending in a bare newline. A pipe works too."""
    try:
        with as_path(path).open("rb") as raw:
            encoding = _encoding(raw.peek(4)[:4])
            with io.TextIOWrapper(raw, encoding, errors="otherminds.mark") as file:
                yield file
    except FileNotFoundError:
        raise InputError("There is no such file. Give its path from the current folder.").at(path) from None
    except OSError as error:
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a path that can't be looked up.)
            raise InputError("This is a folder. Name a file in it.").at(path) from None
        problem = InputError(f"Can't read it: {error.strerror}. Check the path and its permissions.")
        raise problem.at(path) from None


def check_text(text: str, path: FilePath, first_line: int = 1) -> None:
    """Refuse what `open_text` couldn't decode."""
    if found := _NOT_TEXT.search(text):
        problem = InputError(
            "This line isn't UTF-8 text, or is cut off inside a character. Save the file as UTF-8, unzipped."
        )
        raise problem.at(path, first_line + text.count("\n", 0, found.start()))


def _encoding(head: bytes) -> str:
    if head in (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE):
        return "utf-32"
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no mark, UTF-16 shows in the zero byte of the first character, which is ASCII in our formats.
    return {0: "utf-16-be", 1: "utf-16-le"}.get(head.find(0), "utf-8-sig")
