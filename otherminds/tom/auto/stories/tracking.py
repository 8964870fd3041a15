"""The filter over one belief: P(b | history), with the likelihood of the believer's actions.

What they know comes from `Perspectives`, as it does for the assistant. Where it knows of nothing, they act
on a guess, and guess again when that place turns out not to hold the thing.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.stories.claims import Chain
from otherminds.sim.stories.events import Given, Tells
from otherminds.sim.stories.limits import within_limit
from otherminds.sim.stories.timeline import Thing
from otherminds.sim.view import Sighting
from otherminds.tom.auto.stories.errand import Errand
from otherminds.tom.auto.stories.factors import ONESELF, Factors
from otherminds.tom.perspectives import Perspectives

_NOTICED = 0.99
"""The chance that someone takes in what is before their eyes."""
UNMODELLED = 0.5
"""The chance of whatever a model leaves out: that another mind shared a sighting, or that speech convinced.

So a model that is too small is unsure, and not wrong, which is what lets entropy guide the search.
"""


class Matter(NamedTuple):
    """Where a chain of minds takes a kind of thing to be. The kind None is some other thing."""

    chain: Chain
    kind: str | None
    by_sight: bool = False
    """It is where they last saw it, whatever they have since heard, or found to be without it."""


class Track(NamedTuple):
    belief: Array
    known: bool
    """Whether it rests on a sighting or a report, and not on a guess."""
    history: list[Array]
    """The belief before each timestep, and after the last."""
    log_likelihoods: Array
    """Of the action at each timestep."""


def track(
    factors: Factors,
    matter: Matter,
    times: Sequence[int],
    prior: Array,
    depth: int,
    speech: bool,
    errand: Errand | None,
) -> Track:
    """Follow the belief through the first `depth` minds of its chain. With an errand, it is of the goal."""
    within_limit(factors.evaluations + len(times), "factor evaluations")
    belief = _Belief(factors, matter, prior, depth)
    history, log_likelihoods = [belief.chances], np.zeros(len(times))
    for step, time in enumerate(times):
        if errand is not None and time in errand.choices:
            done = errand.got.get(matter.kind or "", time) < time
            joint = belief.chances * factors.action(time, matter.kind, done)
            belief.chances, log_likelihoods[step] = joint / joint.sum(), np.log(joint.sum())
        event, owner = factors.timeline.moments[time].event, belief.owner
        if matter.by_sight:
            seen = () if isinstance(event, Given) else factors.observation(time, owner)
            belief.update([sighting._replace(complete=False) for sighting in seen])
        elif not (isinstance(event, Tells) and event.thing == matter.kind and owner):
            belief.update(factors.observation(time, owner))
        elif speech:
            belief.update(factors.utterance(time, owner))
        elif owner == event.who or owner in factors.audience(time):
            belief.lean({event.place}, UNMODELLED, belief.chances)
        factors.evaluations += 1
        history.append(belief.chances)
    return Track(belief.chances, bool(belief.known), history, log_likelihoods)


class _Belief:
    def __init__(self, factors: Factors, matter: Matter, prior: Array, depth: int) -> None:
        self.chances, self.owner = prior / prior.sum(), matter.chain[0] if matter.chain else None
        self.known: set[Hashable] = set()
        self._index, self._record, self._guess = factors.index, Perspectives(), factors.guess(matter.kind)
        self._others: Sequence[Hashable] = matter.chain[1:depth] or ([ONESELF] if matter.chain else [])
        self._missing = len(matter.chain[depth:])
        self._things = {Thing(matter.kind or ""), *factors.timeline.things.get(matter.kind or "", ())}
        self._open = np.ones(len(prior), bool)
        """The places that haven't been found to be without it."""

    def update(self, sightings: Sequence[Sighting]) -> None:
        """P(b | b', o)."""
        self._record.note(sightings)
        shared = [sighting for sighting in sightings if sighting.witnesses.issuperset(self._others)]
        found = {sighting.place for sighting in shared if not self._things.isdisjoint(sighting.things)}
        searched = {sighting.place for sighting in shared if sighting.complete} - found
        if not (found or searched):
            return
        before, self.known = (
            self.known,
            {self._record.thinks(t, *self._others) for t in self._things} - {None},
        )
        if before and not self.known:  # Someone has moved it, so it may now be where it once wasn't.
            self._open[:] = True
        self._open[[self._index[str(place)] for place in searched]] = False
        self._open[[self._index[str(place)] for place in found]] = True
        chance = UNMODELLED**self._missing if self._missing else _NOTICED if self.owner else 1.0
        if searched:
            shift = chance if self._missing else 1.0
            self.chances = shift * self._without(searched) + (1 - shift) * self.chances
        # Those who are left out may have missed every repeat of a sighting as easily as the first.
        if self.known and (self.known != before or (found and not self._missing)):
            self.lean(self.known, chance, self._without(self.known))

    def lean(self, places: set[Hashable], chance: float, otherwise: Array) -> None:
        self.chances = (1 - chance) * otherwise
        self.chances[[self._index[str(place)] for place in places]] += chance / len(places)

    def _without(self, places: set[Hashable]) -> Array:
        """The belief if those places were found empty, so that whoever counted on them guesses again."""
        indices, chances = sorted(self._index[str(place)] for place in places), self.chances.copy()
        guess = self._guess * np.where(self._open, 1.0, 1e-6)
        lost, chances[indices], guess[indices] = chances[indices].sum(), 0, 1e-12
        return chances + lost * guess / guess.sum()
