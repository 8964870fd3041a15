"""A household episode in plain English: who went where, and what they opened, moved and said."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

from otherminds.scenarios.household.tales.minds import statements
from otherminds.scenarios.household.tales.tale import Tale
from otherminds.sim.household.dynamics.menu import CLOSE, OPEN
from otherminds.sim.household.dynamics.scene import AGENTS, AJAR, HELD, NOTHING, TRUTH, WHEN, at
from otherminds.sim.household.words import at_place
from otherminds.sim.view import IDLE, PERSON

_WORDINGS = {
    "enter": ("went to the {room}", "entered the {room}", "walked into the {room}"),
    "approach": ("walked to the {place}", "went over to the {place}"),
    "open": ("opened the {place}",),
    "close": ("closed the {place}", "shut the {place}"),
    "take": ("took the {thing} from the {place}",),
    "put": ("put the {thing} {at}",),
    "tell": ("told {listeners} that the {thing} is {at}",),
    "say": ("said aloud that the {thing} is {at}",),
    "seek": ("set off to fetch something",),
}
_AFTER_OPENING = {
    "close": ("closed it again", "shut it again"),
    "take": ("took out the {thing}", "picked up the {thing}"),
    "put": ("put the {thing} inside", "placed the {thing} inside"),
}
_ENDS = ("close", "tell", "say", "seek")
"""Each ends its sentence."""
_LINKS, _MOST_CLAUSES = ("", "", "Then ", "Later, ", "After that, "), 4


class Clause(NamedTuple):
    agent: int
    verb: str
    spot: int
    thing: int = NOTHING
    listeners: tuple[int, ...] = ()


def furnishing(tale: Tale) -> list[str]:
    """The containers of each room, and those of its surfaces that play a part."""
    world, things, sentences = tale.world, range(len(tale.world.roster.things)), []
    used = {tale.place(thing, tick=tick) for tick in (0, -1) for thing in things}
    used |= {tale.spot(agent, tick) for agent in range(len(tale.people)) for tick in range(tale.tick + 1)}
    for room in world.house.rooms:
        pieces = (p for n, p in world.pieces.items() if p.room == room.name and (p.container or n in used))
        if names := [f"{'an' if piece.name[0] in 'aeiou' else 'a'} {piece.name}" for piece in pieces]:
            sentences.append(f"The {room.name} has {_listed(names)}.")
    return sentences


def setting(tale: Tale) -> list[str]:
    """How things stand at the start."""
    world, start, sentences = tale.world, tale.states[0].array, furnishing(tale)
    roster, things = world.roster, range(len(world.roster.things))
    for number in world.rooms:
        if names := [tale.people[agent] for agent in tale.company(number, 0)]:
            sentences.append(f"{_listed(names)} {_are(names)} in the {roster.rooms[number]}.")
    # By the order of the furniture, which says nothing of which thing matters.
    for number, piece in world.pieces.items():
        if names := sorted(f"the {roster.things[t]}" for t in things if tale.place(t, tick=0) == number):
            hidden = "shut away " if piece.container and not start[TRUTH, AJAR, number] else ""
            sentences.append(f"T{_listed(names)[1:]} {_are(names)} {hidden}{at_place(world, number)}.")
    for agent, name in enumerate(tale.people):
        for thing in things:
            if (place := tale.place(thing, agent, 0)) >= 0 and start[agent, WHEN, thing] < 0:
                sentences.append(
                    f"{name} thinks that the {roster.things[thing]} is {at_place(world, place)}."
                )
    return sentences


def course(tale: Tale, rng: Random, since: int = 0) -> list[str]:
    """What happens from a tick on. Told from midway, it doesn't say who hears, which would place them."""
    clauses, sentences, link = _clauses(tale, since), list[str](), ""
    for agent, own in groupby(clauses, lambda clause: clause.agent):
        for sentence in _batches(list(own)):
            phrases = [_phrase(tale, rng, sentence[:i], clause) for i, clause in enumerate(sentence)]
            link = rng.choice(_LINKS) if sentences and not link else ""
            sentences.append(f"{link}{tale.people[agent]} {_listed(phrases)}.")
    return sentences


def prospect(tale: Tale) -> list[str]:
    """A tale with a search in it stops just before the person opens something."""
    if tale.opening is None:
        return []
    return [f"{tale.people[PERSON]} is about to open the {tale.world.pieces[tale.spot(PERSON)].name}."]


def _clauses(tale: Tale, since: int) -> list[Clause]:
    said = defaultdict[int, list[Clause]](list)
    for tick, speaker, listeners, thing, place, _ in statements(tale):
        said[tick].append(Clause(speaker, "say" if since else "tell", place, thing, listeners))
    clauses: list[Clause] = []
    for tick in range(since, tale.tick):
        clauses += [Clause(PERSON, "seek", NOTHING)] * (tick == tale.opening) + said[tick]
        for clause in _deeds(tale, tick):
            if clauses and clauses[-1] == Clause(clause.agent, "approach", clause.spot):
                clauses.pop()  # It goes without saying.
            clauses.append(clause)
    return clauses


def _deeds(tale: Tale, tick: int) -> Iterator[Clause]:
    """Read from what changed, so an attempt that failed is left out."""
    before, after = (state.array[TRUTH] for state in tale.states[tick : tick + 2])
    for agent, action in enumerate(tale.actions[tick]):
        if action == IDLE:
            continue
        was, spot = tale.spot(agent, tick), tale.spot(agent, tick + 1)
        held, holds = (int(sheet[AGENTS, at(agent, HELD)]) for sheet in (before, after))
        if tale.room(was) != tale.room(spot):
            yield Clause(agent, "enter", spot)
        if was != spot and spot in tale.world.pieces:
            yield Clause(agent, "approach", spot)
        if action in (OPEN, CLOSE) and spot in tale.world.pieces and before[AJAR, spot] != after[AJAR, spot]:
            yield Clause(agent, "open" if action == OPEN else "close", spot)
        if held != holds:
            yield Clause(agent, "take" if held == NOTHING else "put", spot, max(held, holds))


def _batches(clauses: Sequence[Clause]) -> Iterator[list[Clause]]:
    """One person's clauses, a sentence at a time. What is done at one container stays together."""
    sentence: list[Clause] = []
    for clause in clauses:
        full = len(sentence) >= (2 if clause.verb == "open" else _MOST_CLAUSES)
        if sentence and (full or sentence[-1].verb in _ENDS or clause.verb == "seek"):
            yield sentence
            sentence = []
        sentence.append(clause)
    yield sentence


def _phrase(tale: Tale, rng: Random, earlier: Sequence[Clause], clause: Clause) -> str:
    world, (agent, verb, spot, thing, listeners) = tale.world, clause
    opened = Clause(agent, "open", spot) in earlier[-1:]
    wording = rng.choice((opened and _AFTER_OPENING.get(verb)) or _WORDINGS[verb])
    piece = world.pieces.get(spot)
    return wording.format(
        room=world.roster.rooms[tale.room(spot)],
        place=piece and piece.name,
        at=piece and at_place(world, spot),
        thing=world.roster.things[thing],
        listeners=_listed([tale.people[listener] for listener in listeners]),
    )


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _are(subjects: Sequence[str]) -> str:
    return "are" if len(subjects) > 1 else "is"
