"""A question about helping and hindering, as a space of models. The simulator knows all of its factors.

The attitudes and their likelihood are those of the household's housemates. There `bayes` sums over what a
housemate may believe by particles. A story has few enough beliefs to list.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from otherminds.sim.attitudes import ATTITUDES, weigh_dealing
from otherminds.sim.jit import Array
from otherminds.sim.stories.claims import Claim, Thinks, Wants, bare
from otherminds.sim.stories.dealings import Ascribes, Aware, Regards, parts
from otherminds.sim.stories.events import Given, Opens, Puts, Reading, Takes, Tells, UnreadableError
from otherminds.sim.stories.timeline import Timeline
from otherminds.tom.auto.concluding import Verdict
from otherminds.tom.auto.models import BELIEF, GOAL, STATE, AgentModel, Variable
from otherminds.tom.auto.stories.explaining import WORTH_SAYING, where
from otherminds.tom.auto.stories.factors import Factors
from otherminds.tom.auto.stories.inquiry import GROWTH
from otherminds.tom.auto.stories.tracking import UNMODELLED, Matter, track
from otherminds.tom.person_model import LAPSE

SOCIAL_GOAL = Variable("social goal", "P(h)")
DEALING = Variable("action or utterance", "P(a | b, h)", (STATE, SOCIAL_GOAL), latent=False)

Issue = tuple[bool, str]
"""Whether it is where the other wants a thing, as against where it is, and the thing."""


@dataclass(frozen=True)
class Regarded(Verdict):
    attitudes: Array
    places: dict[Issue, Array]


class Dealings:
    """A timestep is a dealing: to say where a thing is, or to move one that the other cares about."""

    def __init__(self, reading: Reading, beliefs: bool = True, planning: bool = True) -> None:
        self._query, self._beliefs, self._planning = reading.query, beliefs, planning
        claims = [bare(claim) for claim in parts(*self._query.choices, *self._query.premises)]
        regards = next(claim for claim in claims if isinstance(claim, Regards))
        self._who, self._other = regards.who, regards.other
        self._timeline = timeline = Timeline(reading.events)
        placed = [claim for claim in claims if isinstance(claim, Thinks | Ascribes | Aware)]
        self._factors = Factors(timeline, {self._other, *(claim.place for claim in placed)})
        self._asked = [_issue(claim) for claim in placed if not isinstance(claim, Aware)]
        end = len(Timeline(reading.events[: self._query.until]).moments)
        self._times = [time for time in range(end) if self._is_dealing(time)]
        if not self._times:
            raise UnreadableError(f"Nothing that was read has {self._who} help or hinder {self._other}.")

    @property
    def evaluations(self) -> int:
        return self._factors.evaluations

    def smallest(self) -> AgentModel:
        return AgentModel().adding(DEALING if self._planning else SOCIAL_GOAL)

    def complete(self, window: int | None = None) -> AgentModel:
        return replace(self.smallest().adding(BELIEF, GOAL), window=window or len(self._times))

    def additions(self, model: AgentModel) -> list[AgentModel]:
        return [model.adding(variable) for variable in (BELIEF, GOAL) if variable not in model]

    def earlier(self, model: AgentModel) -> AgentModel | None:
        window = min(model.window * GROWTH, len(self._times))
        return replace(model, window=window) if window > model.window else None

    def fit(self, model: AgentModel) -> Regarded:
        """P(h, b | dealings) ∝ P(h) ∏ P(b) P(a | b, h). A claim is about its thing's last dealing."""
        weights, tables = np.ones(len(ATTITUDES)), dict[Issue, Array]()
        for time in self._times[-model.window :]:
            deed = self._timeline.moments[time].event
            assert isinstance(deed, Tells | Puts)
            if (issue := (isinstance(deed, Puts), deed.thing)) in tables:
                weights = weights * tables[issue].sum(axis=1)
            likelihood = self._likelihood(deed, time) if DEALING in model else np.ones((len(ATTITUDES), 1))
            tables[issue] = self._prior(model, issue, time) * likelihood
        for issue in self._asked:
            if issue not in tables:
                tables[issue] = np.tile(self._prior(model, issue, self._times[-1]), (len(ATTITUDES), 1))
        premises = self._query.premises
        attitudes = self._given(weights, tables, premises) + 1e-300
        chances = np.array([self._given(weights, tables, (c, *premises)).sum() for c in self._query.choices])
        chances = (chances / attitudes.sum() + 1e-9) ** (-1 if self._query.least else 1)
        attitudes /= attitudes.sum()
        places = {issue: attitudes @ (t / t.sum(axis=1, keepdims=True)) for issue, t in tables.items()}
        return Regarded(chances / chances.sum(), attitudes, places)

    def explain(self, model: AgentModel, verdict: Regarded) -> tuple[list[tuple[str, float]], list[str]]:
        ranked = sorted(zip(ATTITUDES, verdict.attitudes.tolist(), strict=True), key=lambda pair: -pair[1])
        guesses = [(f"{self._who} is {attitude}, toward {self._other}", p) for attitude, p in ranked]
        for (wanted, thing), chances in verdict.places.items():
            place = where(self._timeline, self._factors.places[chances.argmax()])
            state = f"{self._other} wants the {thing}" if wanted else f"the {thing} is"
            guesses.append((f"{self._who} thinks that {state} {place}", float(chances.max())))
        sentences = (self._timeline.moments[time].event.sentence for time in self._times[-model.window :])
        return [guess for guess in guesses if guess[1] > WORTH_SAYING], list(dict.fromkeys(sentences))

    def _given(self, weights: Array, tables: dict[Issue, Array], claims: Sequence[Claim]) -> Array:
        """For each attitude, the weight with which all the claims hold."""
        tables = dict(tables)
        for claim in parts(*claims):
            if isinstance(plain := bare(claim), Regards):
                weights = weights * (np.array(ATTITUDES) == plain.attitude)
            elif isinstance(plain, Thinks | Ascribes):
                tables[_issue(plain)] = tables[_issue(plain)] * (self._only(plain.place) == (plain is claim))
        return weights * np.prod([table.sum(axis=1) for table in tables.values()], axis=0)

    def _likelihood(self, deed: Tells | Puts, time: int) -> Array:
        """As attitudes × the places where they may think that the thing is, or is wanted."""
        index, count = self._factors.index, len(self._factors.places)
        lay = self._lay(deed.thing, time) if isinstance(deed, Puts) else None
        chances = np.empty((len(ATTITUDES), count))
        weigh_dealing(index[deed.place], index[lay] if lay else -1, LAPSE, np.empty(count + 1), chances)
        self._factors.evaluations += 1
        return chances

    def _prior(self, model: AgentModel, issue: Issue, time: int) -> Array:
        (wanted, thing), count = issue, len(self._factors.places)
        chances = np.full(count, 1 / count)
        if wanted:
            return self._ascribed(thing, time, chances) if GOAL in model else chances
        lay = self._lay(thing, time)
        if BELIEF in model and not self._beliefs and lay:
            chances = (1 - LAPSE) * self._only(lay) + LAPSE * chances
        elif BELIEF in model:
            matter, guess = Matter((self._who,), thing), self._factors.guess(thing)
            chances = track(self._factors, matter, range(time), guess, 1, True, None).belief + 1e-9
        opened = {m.event.place for m in self._timeline.moments if isinstance(m.event, Opens)}
        for known in (claim for claim in parts(*self._query.premises) if isinstance(claim, Aware)):
            # The story may not show what the place holds.
            if lay or (known.place in opened and not self._timeline.things.get(thing)):
                chances = chances * (self._only(known.place) == (known.place == lay))
        return chances / chances.sum()

    def _ascribed(self, thing: str, time: int, chances: Array) -> Array:
        """People want a thing where they put it. One who wasn't there may or may not make that out."""
        for event, _, _, present, _ in self._timeline.moments[:time]:
            if isinstance(event, Puts) and (event.who, event.thing) == (self._other, thing):
                place = event.place
            elif event == Given(Wants(self._other, thing)):
                place = self._other
            else:
                continue
            seen = isinstance(event, Given) or self._who in present - event.missed_by or not self._beliefs
            chance = 1 - LAPSE if seen else UNMODELLED
            chances = (1 - chance) * chances + chance * self._only(place)
            self._factors.evaluations += 1
        return chances

    def _lay(self, thing: str, time: int) -> str | None:
        """Where it last lay before then, or else where it later turned out to have been."""
        for moment in reversed(self._timeline.moments[:time]):
            for shown in moment.shown:
                if shown.place != self._who and any(getattr(t, "kind", None) == thing for t in shown.things):
                    return str(shown.place)
        firsts = (self._timeline.first[own] for own in self._timeline.things.get(thing, ()))
        return next((place for place in firsts if place not in self._timeline.setting.people), None)

    def _is_dealing(self, time: int) -> bool:
        deed, before = self._timeline.moments[time].event, self._timeline.moments[:time]
        if not isinstance(deed, Tells | Puts) or deed.who != self._who:
            return False
        handled = (
            m.event for m in before if isinstance(m.event, Takes | Puts) and m.event.who == self._other
        )
        asked_for = Given(Wants(self._other, deed.thing)) in (moment.event for moment in before)
        return isinstance(deed, Tells) or asked_for or any(event.thing == deed.thing for event in handled)

    def _only(self, place: str | None) -> Array:
        return np.array([other == place for other in self._factors.places])


def is_social(reading: Reading) -> bool:
    return any(isinstance(c, Regards) for c in parts(*reading.query.choices, *reading.query.premises))


def _issue(claim: Thinks | Ascribes) -> Issue:
    return isinstance(claim, Ascribes), claim.thing
