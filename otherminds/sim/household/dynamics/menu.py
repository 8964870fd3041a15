"""The actions of a household: a verb and what it applies to."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from otherminds.sim.household.houses.house import Roster
from otherminds.sim.jit import Array

WAIT, OPEN, CLOSE, PLACE, WASH, FILL, WALK, PICK, SWITCH, FORGO, TELL, ASK, ANSWER, MISLEAD = range(14)
"""Up to FILL, a verb applies to what is at hand, and its number is the action's. Speech starts at TELL."""
VERB, OBJECT = range(2)


@lru_cache(maxsize=16)
def menu(
    roster: Roster, goals: Sequence[str], forgoing: bool, lying: bool
) -> tuple[tuple[str, ...], Array, Array]:
    """The actions' names, their verbs and objects, and the first action of each verb.

    A walk's object is a spot: a piece of furniture to navigate to, or a room to explore.
    """
    groups = [
        *([name] for name in ("wait", "open", "close", "place", "clean", "fill")),
        [*(f"navigate {name}" for name in roster.furniture), *(f"explore {name}" for name in roster.rooms)],
        *([f"{verb} {name}" for name in roster.things] for verb in ("pick", "switch")),
        ["go without"] * forgoing,
        [f"tell {name}" for name in roster.things],
        *([f"{verb} {goal}" for goal in goals] for verb in ("ask", "answer")),
        [f"lie about {name}" for name in roster.things] * lying,
    ]
    parts = [(verb, index) for verb, group in enumerate(groups) for index in range(len(group))]
    firsts = np.cumsum([0, *map(len, groups)], dtype=np.int32)
    return tuple(name for group in groups for name in group), np.array(parts, np.int32), firsts
