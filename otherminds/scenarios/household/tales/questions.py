"""A drawn tale, with all the questions of one type that it settles."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import permutations
from typing import NamedTuple

from otherminds.scenarios.household.base import TaskRandom
from otherminds.scenarios.household.tales.minds import last_seen, nested, statements
from otherminds.scenarios.household.tales.plot import Director, Taste, all_but, search
from otherminds.scenarios.household.tales.tale import FOCUS, PEOPLE, Tale, blank_tale
from otherminds.sim.household.dynamics.scene import IN_HAND
from otherminds.sim.view import PERSON

CHOICES = 4
_ORDERS = {"second-order": 2, "third-order": 3, "fourth-order": 4}
TYPES = ("goal", "perception", "true-belief", "false-belief", *_ORDERS, "deception")
_TASTES = {
    "goal": Taste(move=3, walk=1, peek=4, focus=0.2),
    "perception": Taste(lie=12),
    "deception": Taste(lie=20),
}
_SCATTERING = Taste(move=3, walk=6, peek=0, focus=1)
_ASIDES, _ENDING, _ENDINGS = Taste(walk=1, peek=3, focus=0.1), 2, 12

Chain = tuple[int, ...]
Opinion = Callable[[Chain, int], int]
"""Where a chain of minds has the thing in focus, at a tick."""


class Draft(NamedTuple):
    tale: Tale
    cut: int
    """The tick up to which only the recording holds the tale."""
    question: str
    answer: str
    rivals: list[str]
    """What may serve as a wrong choice."""
    lure: str | None = None
    """One of those that has to be among the choices."""


def drafts(rng: TaskRandom, kind: str, length: int, split: bool) -> Iterator[Draft]:
    """In random order, and perhaps none. With `split`, each needs what comes before its cut and after."""
    tale = blank_tale(rng)
    return (_of_goals if kind == "goal" else _of_places)(rng, tale, kind, length, split)


def _of_goals(rng: TaskRandom, tale: Tale, kind: str, length: int, split: bool) -> Iterator[Draft]:
    """The person only looks on, and then searches. Each rival is a thing that they think is elsewhere."""
    Director(rng, _TASTES[kind], PEOPLE, all_but(PERSON)).add(tale, length - 1)
    names = tale.world.roster.things
    for wanted in rng.sample(range(len(names)), len(names)):
        for sought in search(tale, wanted):
            here, thought = sought.spot(PERSON), nested(sought, [PERSON], sought.tick)
            rivals = [name for name, place in zip(names, thought, strict=True) if 0 <= place != here]
            # A split's recording holds what they know, which a blind search would make needless.
            known = thought[wanted] == here
            if sought.tick > tale.tick and (known or (not split and IN_HAND < thought[wanted] < 0)):
                question = f"What is {tale.people[PERSON]} looking for?"
                yield Draft(sought, tale.tick * split, question, names[wanted], rivals)


def _of_places(rng: TaskRandom, tale: Tale, kind: str, length: int, split: bool) -> Iterator[Draft]:
    """A plot that raises a question is given many endings, which are mostly about other things."""
    taste, still, cut = _TASTES.get(kind, Taste()), None, 0
    if split:
        Director(rng, _SCATTERING, PEOPLE, PEOPLE).add(tale, length // 3)
        taste = taste._replace(tell=6, lie=20, nearby=0.6)  # News has to reach one who keeps still.
        still, cut, length = rng.choice(PEOPLE), tale.tick, length - length // 3
    cast = all_but(still)
    Director(rng, taste, cast, cast).add(tale, length - _ENDING)
    if any(_asked(rng, tale, kind, cut, still)):
        for _ in range(_ENDINGS):
            Director(rng, _ASIDES, cast, cast).add(ended := tale.copy(), _ENDING)
            yield from _asked(rng, ended, kind, cut, still)


def _asked(rng: TaskRandom, tale: Tale, kind: str, cut: int, still: int | None) -> Iterator[Draft]:
    """Each rival is a place where the thing has been, or has been said to be."""
    said = [statement for statement in statements(tale) if statement.thing == FOCUS]
    places = sorted(tale.haunts(FOCUS) | {statement.place for statement in said})
    if len(places) < CHOICES:
        return
    opinion = _sight(tale) if kind == "perception" else _belief(tale)
    lures: dict[Chain, int | None] = dict.fromkeys(permutations(PEOPLE, _ORDERS.get(kind, 1)))
    if kind == "deception":
        pairs = ((each.speaker, dupe, each.place) for each in said if each.lie for dupe in each.listeners)
        lures = {chain: place for a, b, place in pairs for chain in ((a,), (b,), (a, b), (b, a))}
    names = tale.world.roster.furniture
    for chain in rng.sample(list(lures), len(lures)):
        # Only the recording shows where one who keeps still is, and only the text what changed their mind.
        if cut and (still not in chain or opinion(chain, cut) == opinion(chain, tale.tick)):
            continue
        if (answer := opinion(chain, tale.tick)) >= 0 and _is_of_type(tale, kind, chain, answer):
            rivals, lure = [names[place] for place in places if place != answer], lures[chain]
            wrong = None if lure is None or lure == answer else names[lure]
            yield Draft(tale, cut, _question(tale, kind, chain), names[answer], rivals, wrong)


def _sight(tale: Tale) -> Opinion:
    return lambda chain, tick: last_seen(tale, chain[0], FOCUS, tick)


def _belief(tale: Tale) -> Opinion:
    of_group = cache(lambda group, tick: nested(tale, group, tick)[FOCUS])
    return lambda chain, tick: of_group(tuple(sorted(chain)), tick)


def _is_of_type(tale: Tale, kind: str, chain: Sequence[int], answer: int) -> bool:
    truth, own = tale.place(FOCUS), [tale.place(FOCUS, agent) for agent in (chain[0], chain[-1])]
    if kind in _ORDERS:
        return answer not in own  # Else a first-order belief would do.
    return kind in ("perception", "deception") or (answer == truth) == (kind == "true-belief")


def _question(tale: Tale, kind: str, chain: Sequence[int]) -> str:
    thing, (first, *rest) = tale.world.roster.things[FOCUS], (tale.people[agent] for agent in chain)
    if kind == "perception":
        return f"Where did {first} last see the {thing}?"
    return f"Where does {first} think{''.join(f' that {name} thinks' for name in rest)} the {thing} is?"
