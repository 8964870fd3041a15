"""What can happen in a story. People, things, places and rooms are any names at all.

A place is a container or a surface in a room.
"""

from dataclasses import dataclass, field

from otherminds.sim.stories.claims import Claim, Query


@dataclass(frozen=True, kw_only=True)
class Happening:
    """Those in the room witness it, unless it says otherwise."""

    sentence: str = field(default="", compare=False)
    """The words that it came from, which explanations quote."""
    secret: bool = False
    """No one witnesses it but whoever does it."""
    missed_by: frozenset[str] = frozenset()
    spied_by: frozenset[str] = frozenset()
    """They witness it, and no one knows that they do."""


@dataclass(frozen=True)
class Stands(Happening):
    """The place is in the room, for the whole story."""

    place: str
    room: str


@dataclass(frozen=True)
class Lies(Happening):
    """The narrator says where a thing is."""

    thing: str
    place: str
    on: bool = False
    """The place is a surface."""
    another: bool = False
    """It is "an apple", one more of its kind, and not "the apple", which can be in only one place."""


@dataclass(frozen=True)
class Empty(Happening):
    place: str


@dataclass(frozen=True)
class Given(Happening):
    """The narrator says what someone wants or thinks."""

    claim: Claim


@dataclass(frozen=True)
class Deed(Happening):
    """On its own, it is an aside that changes nothing: "Ana likes figs"."""

    who: str


@dataclass(frozen=True)
class Enters(Deed):
    room: str
    chosen: bool = True
    """False if they are only said to be there."""


@dataclass(frozen=True)
class Returns(Deed):
    room: str | None = None
    """By default, it is where things were last handled."""


@dataclass(frozen=True)
class SetsOff(Deed):
    """They start on a new errand, so what they did before says nothing of its goal."""


@dataclass(frozen=True)
class Leaves(Deed):
    room: str | None = None


@dataclass(frozen=True)
class Approaches(Deed):
    place: str


@dataclass(frozen=True)
class Opens(Deed):
    """They open the place, or look in it or on it."""

    place: str


@dataclass(frozen=True)
class Closes(Deed):
    place: str


@dataclass(frozen=True)
class Takes(Deed):
    thing: str
    place: str | None = None


@dataclass(frozen=True)
class Puts(Deed):
    """They move the thing to the place, or hand it to a person, from wherever it was."""

    thing: str
    place: str
    on: bool = False


@dataclass(frozen=True)
class Sees(Deed):
    thing: str
    place: str


@dataclass(frozen=True)
class Tells(Deed):
    """They say that the thing is in the place, truly or not."""

    thing: str
    place: str
    listeners: tuple[str, ...] = ()
    """Those who hear it together. By default, that is whoever is in the room."""
    broadcast: bool = False
    """It is given out to everyone, wherever they are, so that no one sees how another takes it."""


@dataclass(frozen=True)
class Reading:
    """What a reader makes of a question."""

    events: tuple[Happening, ...]
    query: Query
    unread: tuple[str, ...] = ()
    """The sentences that it could make nothing of, or not all of."""


class UnreadableError(Exception):
    """A reader can't read the story or its question. The message is the reason."""

    def __init__(self, reason: str, unread: tuple[str, ...] = ()) -> None:
        super().__init__(reason)
        self.unread = unread
