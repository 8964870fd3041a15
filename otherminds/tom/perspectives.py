"""Who knows what, nested to any depth, from sightings over arbitrary names.

There is one rule. "A thinks that B thinks that ... X is at P" if the last time that all of them
saw or heard of X together it was at P, and they haven't together found P without it since. Only the
latest sighting is kept for each group of witnesses, so the record doesn't grow with the episode.
"""

from collections.abc import Hashable, Iterable
from typing import Self

from otherminds.sim.view import Sighting

Witnesses = frozenset[Hashable]


class Perspectives:
    """All that it holds was witnessed by its owner, so every answer is "as far as I know"."""

    def __init__(self) -> None:
        self._time = 0
        self._places: dict[tuple[Hashable, Witnesses], tuple[int, Hashable]] = {}
        self._looks: dict[tuple[Hashable, Witnesses], int] = {}
        self._groups: set[Witnesses] = set()

    def note(self, sightings: Iterable[Sighting]) -> None:
        """Take in the sightings of one moment."""
        self._time += 1
        for place, things, witnesses, complete in sightings:
            self._groups.add(witnesses)
            self._places |= {(thing, witnesses): (self._time, place) for thing in things}
            if complete:
                self._looks[place, witnesses] = self._time

    def thinks(self, thing: Hashable, *chain: Hashable) -> Hashable | None:
        """Where the first of the chain thinks that the next thinks, and so on, that the thing is.

        None if they have nothing to go on. With no chain, it is where the owner thinks it is.
        """
        groups = [group for group in self._groups if group.issuperset(chain)]
        known = (self._places[thing, group] for group in groups if (thing, group) in self._places)
        time, place = max(known, key=lambda fact: fact[0], default=(0, None))
        return None if any(self._looks.get((place, group), 0) > time for group in groups) else place

    def seen_by(self, *chain: Hashable) -> dict[Hashable, Hashable]:
        """Each thing that `thinks` can place for this chain, with its place."""
        things = dict.fromkeys(thing for thing, _ in self._places)
        return {thing: place for thing in things if (place := self.thinks(thing, *chain)) is not None}

    def common_ground(self, *agents: Hashable) -> dict[Hashable, Hashable]:
        """What they have learnt together, and none of them has since learnt to be otherwise."""
        together = self.seen_by(*agents).items()
        return {
            thing: place for thing, place in together if all(self.thinks(thing, a) == place for a in agents)
        }

    def copy(self) -> Self:
        twin = type(self)()
        twin._time, twin._groups = self._time, set(self._groups)
        twin._places, twin._looks = dict(self._places), dict(self._looks)
        return twin
