"""The factors that a story's world knows exactly. Each is evaluated once for a timestep, and counted."""

from bisect import bisect_left
from collections.abc import Hashable, Iterable
from typing import TypeVar

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.stories.claims import Not, Thinks
from otherminds.sim.stories.events import (
    Approaches,
    Closes,
    Deed,
    Enters,
    Given,
    Leaves,
    Opens,
    Returns,
    Sees,
    Takes,
    Tells,
)
from otherminds.sim.stories.limits import within_limit
from otherminds.sim.stories.timeline import AWAY, Moment, Thing, Timeline, kinds_in
from otherminds.sim.view import Sighting
from otherminds.tom.person_model import LAPSE
from otherminds.tom.softmax import noisily_optimal

_Value = TypeVar("_Value")

ONESELF = ("oneself",)
"""Among a sighting's witnesses, it marks what the owner takes as true, and not just as others' belief."""

_RATIONALITY = np.array([2.0])
_ACROSS, _NEXT_ROOM, _LOOK = 1.0, 3.0, 2.0
"""The steps that it takes to cross a room, to reach another, and to open and close a container."""
_TRIP = _LOOK + _NEXT_ROOM
"""The steps that are lost on a wrong place."""
_USUAL_PLACE, _USUAL_ROOM, _ODD_PLACE, _IN_HAND = 2.0, 1.5, 0.3, 1e-3
"""The odds of a guess, against 1 for any piece of furniture. People half know their own homes."""
_UNHEARD_OF = 0.1
"""The odds of wanting a thing that the story doesn't hold."""


class Factors:
    """A belief is a place where the thing is taken to be. Arrays run over `places`."""

    def __init__(self, timeline: Timeline, asked: Iterable[str]) -> None:
        self.timeline, self.evaluations = timeline, 0
        people = sorted(timeline.setting.people)
        self.places = list(dict.fromkeys([*timeline.rooms, *people, AWAY, *sorted(asked)]))
        within_limit(len(self.places), "places and people")
        self.index = {place: i for i, place in enumerate(self.places)}
        rooms = timeline.rooms | timeline.whereabouts
        self.rooms = np.array([rooms.get(place, AWAY) for place in self.places])
        self._policies: dict[str, Array] = {}
        self._observed: dict[tuple[int, str | None], tuple[Sighting, ...]] = {}
        self._heard: dict[tuple[int, str], tuple[Sighting, ...]] = {}
        self._acted: dict[tuple[int, str | None], Array] = {}
        self._sights: dict[tuple[str, str], list[int]] = {}
        self._apart: dict[tuple[str, str, str], list[int]] = {}
        """When one person was in a room without another."""

    def goal(self, kind: str | None) -> float:
        """P(g), unnormalised. None is some other thing."""
        return 1.0 if kind is None or self.timeline.things.get(kind) else _UNHEARD_OF

    def guess(self, kind: str | None) -> Array:
        """P(b₀), unnormalised: where someone who hasn't seen the thing supposes that it is."""
        timeline = self.timeline
        odds = np.array([_ODD_PLACE if timeline.rooms.get(p, p) == p else 1.0 for p in self.places])
        odds[[self.index[who] for who in timeline.setting.people]] = _IN_HAND
        usual = [self.index[timeline.first[thing]] for thing in timeline.things.get(kind or "", ())]
        odds[np.isin(self.rooms, self.rooms[usual])] *= _USUAL_ROOM
        odds[usual] *= _USUAL_PLACE
        return odds

    def observation(self, time: int, owner: str | None) -> tuple[Sighting, ...]:
        """P(o | s): what the owner perceives, and with whom. With no owner, it is the truth."""
        if (time, owner) not in self._observed:
            moment = self.timeline.moments[time]
            seen = moment.shown if owner is None else _perceived(moment, owner)
            self._observed[time, owner] = self._counted(tuple(seen))
        return self._observed[time, owner]

    def utterance(self, time: int, owner: str) -> tuple[Sighting, ...]:
        """What the owner makes of speech. Speakers expect to be believed, and don't believe themselves.

        A listener who is convinced takes the speaker to mean it, and those who listen together see who is.
        """
        if (time, owner) not in self._heard:
            told = self.timeline.moments[time].event
            assert isinstance(told, Tells)
            listeners, groups = self.audience(time), list[set[Hashable]]()
            if owner == told.who:
                groups = [{listener} for listener in listeners] if told.broadcast else [{*listeners}]
            elif owner in listeners and self._convinced(time, told, owner):
                company = () if told.broadcast else listeners
                groups = [{ONESELF, owner, *(who for who in company if self._convinced(time, told, who))}]
            heard = (
                Sighting(told.place, (Thing(told.thing),), frozenset({told.who, *g}), False) for g in groups
            )
            self._heard[time, owner] = self._counted(tuple(heard))
        return self._heard[time, owner]

    def audience(self, time: int) -> frozenset[str]:
        told, _, _, present, _ = self.timeline.moments[time]
        assert isinstance(told, Tells)
        hearers = self.timeline.setting.people if told.broadcast else frozenset(told.listeners) or present
        return (hearers | told.spied_by) - {told.who} - told.missed_by

    def action(self, time: int, goal: str | None, done: bool) -> Array:
        """P(a | b, g) for each belief about where the goal is. Once it is got, it explains nothing."""
        if (time, goal) not in self._acted:
            self._acted[time, goal] = self._counted(self._likelihood(self.timeline.moments[time], goal, done))
        return self._acted[time, goal]

    def policy(self, room: str) -> Array:
        """π(where they head | where they think it is), from a room. A wrong place costs a detour."""
        if room not in self._policies:
            walks = np.where(self.rooms[:, None] == self.rooms, _ACROSS, _NEXT_ROOM)
            detours = (_LOOK + walks) * (1 - np.eye(len(walks)))
            costs = np.where(self.rooms == room, _ACROSS, _NEXT_ROOM)[:, None] + detours
            self._policies[room] = noisily_optimal(costs, _RATIONALITY, LAPSE)[:, :, 0]
        return self._policies[room]

    def _likelihood(self, moment: Moment, goal: str | None, done: bool) -> Array:
        deed, policy, count = moment.event, self.policy(moment.origin), len(self.places)
        if isinstance(deed, Takes | Closes):
            # The choice is to take or to leave. Leaving the goal, or taking anything else, wastes a trip.
            there = np.arange(count) == self.index[deed.place or ""]
            wrong = np.full(count, deed.thing != goal) if isinstance(deed, Takes) else there
            costs = np.array([wrong, ~wrong]) * _TRIP * (not done)
            return noisily_optimal(costs, _RATIONALITY, LAPSE)[0, :, 0]
        if isinstance(deed, Approaches | Opens):
            headings = np.arange(count) == self.index[deed.place]
        elif isinstance(deed, Enters | Returns) and deed.room is not None:
            headings = self.rooms == deed.room
        else:
            assert isinstance(deed, Leaves | Returns)
            headings = self.rooms != moment.origin
        if done or not headings.any():
            return np.full(count, max(headings.sum(), 1) / count)
        return headings @ policy

    def _convinced(self, time: int, told: Tells, listener: str) -> bool:
        """Unless they know better: they have seen the thing, and the speaker has had no later chance to."""
        moments, seen = self.timeline.moments, self._last_sight(listener, told.thing, time)
        # A speaker who hasn't seen it must have it from someone else, who may know better.
        if seen < 0 or not 0 <= self._last_sight(told.who, told.thing, time) <= seen:
            return True
        if (key := (told.who, listener, moments[seen].room)) not in self._apart:
            there = ((t, m.present) for t, m in enumerate(moments) if m.room == key[2])
            self._apart[key] = [t for t, present in there if told.who in present and listener not in present]
        return _last_before(self._apart[key], time) > seen

    def _last_sight(self, who: str, kind: str, time: int) -> int:
        if (who, kind) not in self._sights:
            views = enumerate(_perceived(moment, who) for moment in self.timeline.moments)
            self._sights[who, kind] = [t for t, sightings in views if kind in kinds_in(sightings)]
        return _last_before(self._sights[who, kind], time)

    def _counted(self, value: _Value) -> _Value:
        self.evaluations += 1
        return value


def _last_before(times: list[int], time: int) -> int:
    """Or else -1."""
    return times[count - 1] if (count := bisect_left(times, time)) else -1


def _perceived(moment: Moment, owner: str) -> list[Sighting]:
    event = moment.event
    if isinstance(event, Given):
        claim = event.claim.claim if isinstance(event.claim, Not) else event.claim
        if not isinstance(claim, Thinks) or claim.chain[:1] != (owner,):
            return []
        holders, denied = frozenset(claim.chain[1:] or [ONESELF]), claim is not event.claim
        return [Sighting(claim.place, () if denied else (Thing(claim.thing),), holders, denied)]
    doer = {event.who} if isinstance(event, Deed) else set()
    sightings = []
    for shown in moment.shown:
        onlookers = shown.witnesses & doer if event.secret or isinstance(event, Sees) else shown.witnesses
        if owner in event.spied_by or owner in onlookers - event.missed_by:
            sightings.append(shown._replace(witnesses=onlookers - event.missed_by | {ONESELF}))
    return sightings
