"""What happens in a tale: events drawn at random, and then perhaps a search of the person's own choosing."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from otherminds.scenarios.household.tales.tale import FOCUS, PEOPLE, Tale
from otherminds.sim.agent import Briefing
from otherminds.sim.household.dynamics.menu import OPEN, PICK, VERB
from otherminds.sim.household.dynamics.scene import CONDITION, HEARSAY, HOUSEMATE, WHEN
from otherminds.sim.seeker import Seeker, Traits
from otherminds.sim.view import PERSON

_AGAIN, _REJOIN, _LONGEST_SEARCH = 0.25, 0.6, 80
"""The weight of a place that a thing has been in, the chance to walk to where the plot is, and ticks."""


class Taste(NamedTuple):
    """How often each kind of event is tried."""

    move: float = 5.0
    walk: float = 4.0
    peek: float = 1.0
    tell: float = 1.0
    lie: float = 1.0
    focus: float = 0.7
    """The chance that an event is about the thing in focus."""
    nearby: float = 0.85
    """The chance that a thing which is moved stays in its room."""


class Director:
    """Those who are `walking` may change rooms, and those who are `handling` may do anything else."""

    def __init__(self, rng: Random, taste: Taste, walking: Sequence[int], handling: Sequence[int]) -> None:
        self._rng, self._taste, self._walking, self._handling = rng, taste, walking, handling

    def add(self, tale: Tale, events: int) -> None:
        """Every container is shut again by the end of each event."""
        kinds: list[Callable[[Tale], bool]] = [self._move, self._walk, self._peek, self._tell, self._lie]
        while events > 0:
            [kind] = self._rng.choices(kinds, self._taste[: len(kinds)])
            events -= kind(tale)

    def _thing(self, tale: Tale) -> int:
        things = range(len(tale.world.roster.things))
        return FOCUS if self._rng.random() < self._taste.focus else self._rng.choice(things[FOCUS + 1 :])

    def _someone(self, tale: Tale, piece: int) -> int:
        near = [agent for agent in tale.company(tale.room(piece)) if agent in self._handling]
        return self._rng.choice(near or self._handling)

    def _move(self, tale: Tale) -> bool:
        thing = self._thing(tale)
        source = tale.place(thing)
        others = [piece for piece in tale.containers if piece != source]
        near = [piece for piece in others if tale.room(piece) == tale.room(source)]
        targets, haunts = (
            near if near and self._rng.random() < self._taste.nearby else others,
            tale.haunts(thing),
        )
        [target] = self._rng.choices(targets, [_AGAIN if piece in haunts else 1 for piece in targets])
        agent = self._someone(tale, source)
        tale.walk(agent, source)
        tale.do(agent, "open", f"pick {tale.world.roster.things[thing]}", "close")
        tale.walk(agent, target)
        tale.do(agent, "open", "place", "close")
        return True

    def _walk(self, tale: Tale) -> bool:
        agent = self._rng.choice(self._walking)
        here, busy = tale.room(tale.spot(agent)), tale.room(tale.place(FOCUS))
        rooms = tale.world.roster.rooms
        doors = (door.rooms for door in tale.world.house.doors if rooms[here] in door.rooms)
        beside = [rooms.index(name) for pair in doors for name in pair if name != rooms[here]]
        tale.enter(agent, busy if here != busy and self._rng.random() < _REJOIN else self._rng.choice(beside))
        return True

    def _peek(self, tale: Tale) -> bool:
        room = tale.room(tale.place(self._thing(tale)))
        piece = self._rng.choice([piece for piece in tale.containers if tale.room(piece) == room])
        if tale.spot(agent := self._someone(tale, piece)) == piece:  # They have only just had it open.
            return False
        tale.walk(agent, piece)
        tale.do(agent, "open", "close")
        return True

    def _tell(self, tale: Tale) -> bool:
        return self._speak(tale, "tell", self._handling)

    def _lie(self, tale: Tale) -> bool:
        return self._speak(tale, "lie about", [agent for agent in self._handling if agent >= HOUSEMATE])

    def _speak(self, tale: Tale, verb: str, able: Sequence[int]) -> bool:
        """Only where all who hear have older news and are convinced, since a story can't show a doubt."""
        thing = self._thing(tale)
        for agent in self._rng.sample(able, len(able)):
            memories, room = tale.states[-1].array, tale.room(tale.spot(agent))
            listeners = [other for other in tale.company(room) if other != agent]
            first_hand = tale.place(thing, agent) >= 0 and not memories[agent, CONDITION, thing] & HEARSAY
            if not (first_hand and listeners):
                continue
            if memories[listeners, WHEN, thing].max() >= memories[agent, WHEN, thing]:
                continue
            trial = tale.copy()
            trial.do(agent, f"{verb} {tale.world.roster.things[thing]}", "wait")
            heard = {trial.place(thing, other) for other in listeners}
            convinced = (trial.states[-1].array[listeners, CONDITION, thing] & HEARSAY).all()
            news = all(tale.place(thing, other) not in heard for other in listeners)
            if convinced and news and len(heard) == 1 and heard <= set(tale.containers):
                tale.states, tale.actions = trial.states, trial.actions
                return True
        return False


def search(tale: Tale, thing: int) -> Iterator[Tale]:
    """A rational person goes for the thing. Gives the tale whenever they are about to open something."""
    tale, world, person = tale.copy(), tale.world, Seeker(Traits(rationality=100))
    tale.opening, prior = tale.tick, np.full(len(world.goals), 1 / len(world.goals))
    briefing = Briefing(world, world.goals, prior, PERSON, goal=world.goals[thing])
    person.reset(briefing, np.random.default_rng(0))
    for _ in range(_LONGEST_SEARCH):
        action = person.act(world.view(tale.states[-1], PERSON, tale.tick))
        verb = world.tables.actions[action, VERB]
        if verb == PICK:
            return
        if verb == OPEN:
            yield tale.copy()
        tale.step(PERSON, action)


def all_but(one: int | None) -> list[int]:
    return [agent for agent in PEOPLE if agent != one]
