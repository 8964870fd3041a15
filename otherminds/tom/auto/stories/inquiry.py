"""One question about one story, as a space of models: which could matter, and the posterior under each."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.stories.claims import Claim, Knows, Saw, Seeks, Thinks, Wants, bare
from otherminds.sim.stories.events import Enters, Given, Lies, Opens, Puts, Reading, Sees, Tells
from otherminds.sim.stories.timeline import AWAY, Moment, Timeline, kinds_in
from otherminds.tom.auto.models import ACTION, BELIEF, GOAL, STATE, UTTERANCE, AgentModel
from otherminds.tom.auto.stories.errand import errand_of
from otherminds.tom.auto.stories.explaining import Posterior, evidence, hypotheses
from otherminds.tom.auto.stories.factors import Factors
from otherminds.tom.auto.stories.tracking import Matter, Track, track

GROWTH = 3
"""A window grows by this factor, so that the search stays linear in the story's length."""

Located = Thinks | Seeks | Saw
Placing = Lies | Puts | Sees | Tells


class Inquiry:
    """Without `beliefs`, everyone knows the truth. Without `planning`, actions are no evidence."""

    def __init__(self, reading: Reading, beliefs: bool = True, planning: bool = True) -> None:
        events, query = reading.events, reading.query
        self.query, self._beliefs, self._planning = query, beliefs, planning
        self._claims = claims = [bare(claim) for claim in (*query.choices, *query.premises)]
        timeline = Timeline(events[: query.until])
        given = [bare(event.claim) for event in events if isinstance(event, Given)]
        self.factors = Factors(timeline, {c.place for c in claims + given if isinstance(c, Located)})
        chains = [(claim.who,) if isinstance(claim, Wants) else _chain(claim) for claim in claims]
        self.subject = max(chains, key=len)
        """The chain whose last member's actions are explained."""
        self._errand = errand_of(timeline.moments, self.subject) if self.subject else None
        self._kinds = list(dict.fromkeys(c.thing for c in claims if isinstance(c, Located | Knows | Wants)))
        candidates = {claim.place for claim in claims if isinstance(claim, Located)}
        candidates |= {
            event.place for event in events if isinstance(event, Placing) and event.thing in self._kinds
        }
        self._relevant = [
            t for t, moment in enumerate(timeline.moments) if self._bears(t, moment, candidates)
        ]
        self._masks = {claim: self._mask(claim) for claim in claims if isinstance(claim, Located)}
        self._tracks: dict[object, Track] = {}

    @property
    def evaluations(self) -> int:
        return self.factors.evaluations

    def smallest(self) -> AgentModel:
        """The queried variables, at the last timestep that bears on them."""
        wanted = [GOAL if isinstance(c, Wants) else BELIEF if _chain(c) else STATE for c in self._claims]
        return AgentModel(window=min(1, len(self._relevant))).adding(STATE, *wanted)

    def complete(self, window: int | None = None) -> AgentModel:
        minds = [BELIEF, GOAL, UTTERANCE, *([ACTION] if self._planning else [])] if self.subject else []
        window = len(self.factors.timeline.moments) if window is None else window
        return AgentModel(window=window, depth=max(len(self.subject), 1)).adding(STATE, *minds)

    def additions(self, model: AgentModel) -> list[AgentModel]:
        larger = []
        if model.depth < len(self.subject):
            larger.append(replace(model, depth=model.depth + 1))
        elif self._planning and self._errand and not self._errand.choices.isdisjoint(self._times(model)):
            larger.append(model.adding(ACTION, BELIEF))
        if self.subject and self._spoken(model):
            larger.append(model.adding(UTTERANCE))
        return [candidate for candidate in larger if candidate != model]

    def earlier(self, model: AgentModel) -> AgentModel | None:
        window = min(model.window * GROWTH, len(self._relevant))
        return replace(model, window=window) if window > model.window else None

    def fit(self, model: AgentModel) -> Posterior:
        """P(choice | premises, story) ∝ Σ P(g) P(actions | g) P(choice, premises | g), over goals g."""
        goals, premises = self._goals(model), self.query.premises
        tracks: dict[str | None, dict[Matter, Track]] = {goal: {} for goal in goals}
        log_weights = np.log([self.factors.goal(goal) for goal in goals])
        if ACTION in model:
            acting = (self._track(model, g, Matter(self.subject, g), tracks[g]) for g in goals)
            log_weights += [track.log_likelihoods.sum() for track in acting]
        weights = np.exp(log_weights - log_weights.max())
        supposed = weights * [self._chance(model, goal, premises, tracks[goal]) for goal in goals] + 1e-300
        joint = [
            [self._chance(model, g, (c, *premises), tracks[g]) for g in goals] for c in self.query.choices
        ]
        chances = np.array(joint) @ weights / supposed.sum() + 1e-9
        if self.query.least:
            chances = 1 / chances
        shares = dict(zip(goals, (supposed / supposed.sum()).tolist(), strict=True))
        return Posterior(chances / chances.sum(), shares, tracks, self._times(model))

    def explain(self, model: AgentModel, verdict: Posterior) -> tuple[list[tuple[str, float]], list[str]]:
        wanters = self.subject if GOAL in model else ()
        return hypotheses(self.factors, verdict, wanters), evidence(self.factors.timeline, verdict)

    def _goals(self, model: AgentModel) -> list[str | None]:
        """The hypotheses: what the question speaks of, and unless it names the rivals, anything else."""
        if GOAL not in model or self._errand is None:
            return [None]
        stated = [claim.thing for claim in self.query.premises if isinstance(claim, Wants)]
        if stated or self._errand.stated:
            return [stated[-1] if stated else self._errand.stated]
        if all(isinstance(choice, Wants) for choice in self.query.choices):
            return [*self._kinds]
        return [*self._kinds, None]

    def _chance(
        self, model: AgentModel, goal: str | None, claims: Sequence[Claim], tracks: dict[Matter, Track]
    ) -> float:
        """That all the claims hold. Given the goal, beliefs about different matters are independent."""
        masks: dict[Matter, Array] = {}
        for claim in claims:
            plain = bare(claim)
            denied = plain is not claim
            if isinstance(plain, Wants):
                if (plain.thing == goal) == denied:
                    return 0.0
                continue
            assert isinstance(plain, Located | Knows)
            matter = Matter(plain.chain, plain.thing, isinstance(plain, Saw))
            if isinstance(plain, Knows):
                truth = self._track(model, goal, Matter(plain.chain[:-1], plain.thing), tracks).belief
                unsure = 0.0 if model.window >= len(self._relevant) else 1.0
                mask = truth / truth.max() * (self._track(model, goal, matter, tracks).known or unsure)
            else:
                mask = self._masks[plain]
            masks[matter] = masks.get(matter, 1.0) * (1 - mask if denied else mask)
        return float(
            np.prod([self._track(model, goal, m, tracks).belief @ mask for m, mask in masks.items()])
        )

    def _mask(self, claim: Located) -> Array:
        """The chance that the claim holds, for each place that might be believed in."""
        factors = self.factors
        named = factors.rooms == claim.place if claim.place not in factors.timeline.setting.rooms else False
        named = named | (np.arange(len(factors.places)) == factors.index[claim.place])
        if isinstance(claim, Seeks):
            return named @ factors.policy(factors.timeline.whereabouts.get(claim.chain[-1], AWAY))
        return named.astype(float)

    def _track(
        self, model: AgentModel, goal: str | None, matter: Matter, tracks: dict[Matter, Track]
    ) -> Track:
        acts = ACTION in model and matter[:2] == (self.subject, goal)
        speech = UTTERANCE in model and self._spoken(model)
        key = (matter, model.window, model.depth, speech, acts)
        if key not in self._tracks:
            followed = matter if self._beliefs else matter._replace(chain=())
            prior, errand = self._prior(model, matter), self._errand if acts else None
            self._tracks[key] = track(
                self.factors, followed, self._times(model), prior, model.depth, speech, errand
            )
        tracks[matter] = self._tracks[key]
        return tracks[matter]

    def _prior(self, model: AgentModel, matter: Matter) -> Array:
        """Anything may have happened before the window, so there the places asked about start level."""
        guess = self.factors.guess(matter.kind)
        if model.window >= len(self._relevant):
            return guess
        asked = [c for c in map(bare, self.query.choices) if isinstance(c, Located | Knows)]
        masks = [self._masks[claim] * guess for claim in asked if isinstance(claim, Located)]
        level = sum((mask / mask.sum() for mask in masks), np.zeros(len(guess))) / max(len(masks), 1)
        return level + guess / guess.sum() * (1 if len(set(asked)) < 2 else 0.1)

    def _times(self, model: AgentModel) -> Sequence[int]:
        if model.window > len(self._relevant):
            return range(len(self.factors.timeline.moments))
        return self._relevant[len(self._relevant) - model.window :]

    def _spoken(self, model: AgentModel) -> bool:
        moments = self.factors.timeline.moments
        return any(isinstance(moments[time].event, Tells) for time in self._times(model))

    def _bears(self, time: int, moment: Moment, candidates: set[str]) -> bool:
        """Whether the timestep could matter, from what happens in it and before any factor is evaluated."""
        event, kinds = moment.event, self._kinds
        if isinstance(event, Tells | Given):
            return isinstance(event, Given) or event.thing in kinds
        if not kinds_in(moment.shown).isdisjoint(kinds) or (self._errand and time in self._errand.choices):
            return True
        # Finding a place without it matters if it was a candidate, and any place is one for a searcher.
        searched = {shown.place for shown in moment.shown if shown.complete}
        searching = isinstance(event, Opens) or (isinstance(event, Enters) and not event.chosen)
        there = bool(self.subject) and self.subject[0] in moment.present | event.spied_by
        return there and (searching or not searched.isdisjoint(candidates))


def _chain(claim: Claim) -> tuple[str, ...]:
    return claim.chain if isinstance(claim, Located | Knows) else ()
