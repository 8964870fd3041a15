"""The names that a file gives to things, and by which it refers to them."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from otherminds.errors import InputError, unknown
from otherminds.files.models import Fault, fold, shown
from otherminds.files.yaml_tree import Rejoined

MAX_NAME = 80
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def checked_name(name: str) -> str:
    """With its accents composed, so that it is the same from whichever system it was typed on."""
    name = unicodedata.normalize("NFC", name)
    if not 0 < len(name.strip()) <= MAX_NAME or _UNPRINTABLE.search(name):
        raise InputError(f"{shown(name)} won't do as a name. Use 1 to {MAX_NAME} printable characters.")
    return name.strip()


def _without_options(text: Any) -> Any:
    if isinstance(text, Rejoined):
        raise InputError(f"{shown(text)} has an '='. For a key, write ': ' instead. For text, add quotes.")
    return text


NoOptions = BeforeValidator(_without_options)
"""Marks text that names no plug-in, so that `{name: a, games=3}` is a slip and not one long name."""
Name = Annotated[str, AfterValidator(checked_name), NoOptions]


class Names:
    """The names in one list of a file, which must differ in more than letter case.

    `taken` says what else goes by some folded names, which this list therefore can't use.
    """

    def __init__(
        self, noun: str, key: str, names: Iterable[str], taken: Mapping[str, str] | None = None
    ) -> None:
        self._noun, self._spellings = noun, dict[str, str]()
        for i, name in enumerate(names):
            if fold(name) in self._spellings:
                raise Fault(f"The name {name!r} is given twice in {key!r}. Rename one.", key, i, "name")
            if taken and fold(name) in taken:
                raise Fault(f"{name!r} is the name of {taken[fold(name)]}. Choose another.", key, i, "name")
            self._spellings[fold(name)] = name

    def find(self, name: str, about: str, *where: str | int) -> str:
        """The name as its own entry spells it. `about` says what refers to it, at `where`."""
        if fold(name) not in self._spellings:
            raise Fault(f"{about}: {unknown(self._noun, name, self._spellings.values())}", *where)
        return self._spellings[fold(name)]
