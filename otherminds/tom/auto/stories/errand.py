"""Which of a person's deeds were choices on the way to their present goal."""

from collections.abc import Sequence
from typing import NamedTuple

from otherminds.sim.stories.claims import Chain, Wants
from otherminds.sim.stories.events import (
    Approaches,
    Closes,
    Enters,
    Given,
    Leaves,
    Opens,
    Puts,
    Returns,
    SetsOff,
    Takes,
)
from otherminds.sim.stories.timeline import Moment


class Errand(NamedTuple):
    choices: frozenset[int]
    """As timesteps."""
    got: dict[str, int]
    """When they first laid hands on each kind of thing."""
    stated: str | None
    """The goal, if the narrator gives it."""


def errand_of(moments: Sequence[Moment], chain: Chain) -> Errand:
    """That of the last of the chain, as far as the rest were there to watch it."""
    choices, got, stated, last = set[int](), dict[str, int](), None, None
    *watchers, who = chain
    for time, (event, _, _, present, origin) in enumerate(moments):
        if isinstance(event, Given) and isinstance(event.claim, Wants) and event.claim.who == who:
            choices, got, stated = set(), {}, event.claim.thing
        if getattr(event, "who", None) != who:
            continue
        match event:
            case SetsOff():
                choices, got, stated, chosen = set(), {}, None, False
            case Enters():
                chosen = event.chosen and event.room != origin
            case Approaches() | Opens():  # To open what one has walked up to is the same choice, carried on.
                chosen = not (isinstance(last, Approaches) and last.place == event.place)
            case Closes():
                chosen = not isinstance(last, Puts)
            case _:
                chosen = isinstance(event, Returns | Leaves | Takes)
        if chosen and present.issuperset(watchers):
            choices.add(time)
        if isinstance(event, Takes | Puts):
            got.setdefault(event.thing, time)
        last = event
    return Errand(frozenset(choices), got, stated)
