"""A question in words, as a space of models. Each filters desire × belief × the state asked about."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.stories.prose import Passage, Prose
from otherminds.tom.auto.concluding import Verdict
from otherminds.tom.auto.models import BELIEF, STATE, AgentModel
from otherminds.tom.auto.prose.judge import Judge, Values
from otherminds.tom.auto.prose.variables import ASKED, CONDUCT, DESIRE
from otherminds.tom.auto.stories.explaining import MOST_EVIDENCE, WORTH_SAYING
from otherminds.tom.auto.stories.inquiry import GROWTH
from otherminds.tom.auto.stories.tracking import UNMODELLED

_MOVES_ON = 0.5
"""The chance that the state asked about is another one, from one deed or utterance to the next."""
_ABSENT = ("",)


@dataclass(frozen=True)
class Mused(Verdict):
    hypotheses: list[tuple[str, float]]
    shifts: list[tuple[Passage, float]]
    """How far each timestep moved the posterior."""


class Musing:
    """Of speech and the person's own deeds, only the latest `horizon` count: each costs model calls."""

    def __init__(self, prose: Prose, judge: Judge, beliefs: bool, planning: bool, horizon: int) -> None:
        self._prose, self._judge, self._beliefs, self._planning = prose, judge, beliefs, planning
        self._chain, self._asked = prose.chain, ASKED[prose.topic]
        self._who = prose.chain[-1] if prose.chain else ""
        self._derived = prose.topic in ("desire", "intention", "emotion")
        """Whether the world bears on it only by way of a belief."""
        private = [p for p in prose.passages if p.kind in ("thinks", "wants")]
        own = [p for p in private if (p.who,) == self._chain]
        self._stated = [p for p in own if p.kind == "wants" and self._asked != DESIRE]
        conduct = [p for p in prose.passages if p not in private and not self._is_news(p)]
        left_out = {*map(id, [*private, *conduct[:-horizon]])} - {id(p) for p in own if p not in self._stated}
        self._passages = [p for p in prose.passages if id(p) not in left_out]

    @property
    def evaluations(self) -> int:
        return self._judge.evaluations

    def smallest(self) -> AgentModel:
        return AgentModel(window=min(1, len(self._passages))).adding(STATE, self._asked)

    def complete(self, window: int | None = None) -> AgentModel:
        model = replace(self.smallest(), window=len(self._passages) if window is None else window)
        while larger := self.additions(model):
            model = larger[0]
        return model

    def additions(self, model: AgentModel) -> list[AgentModel]:
        window = self._window(model)
        variables = [CONDUCT[p.kind] for p in window if self._planning and self._shows(p, model)]
        if self._derived and any(map(self._is_news, window)) and self._believed:
            variables.append(BELIEF)
        caused = (self._derived and BELIEF in model) or any(v in model for v in CONDUCT.values())
        if caused and DESIRE not in model and self._desired:
            variables.append(DESIRE)
        deeper = [replace(model, depth=model.depth + 1)] if model.depth < len(self._chain) else []
        return deeper + [model.adding(v) for v in dict.fromkeys(variables) if v not in model]

    def earlier(self, model: AgentModel) -> AgentModel | None:
        window = min(model.window * GROWTH, len(self._passages))
        return replace(model, window=window) if window > model.window else None

    def fit(self, model: AgentModel) -> Mused:
        values = self._prose.choices
        desires: Values = self._desired if DESIRE in model and self._asked != DESIRE else _ABSENT
        beliefs: Values = self._believed if BELIEF in model and self._derived else _ABSENT
        follows = np.full((len(desires), 1, len(values)), 1 / len(values))
        if beliefs is not _ABSENT:
            follows = self._judge.consequence(desires, beliefs, values)
        joint, shifts, busy = follows / follows.sum(), [], False
        for passage in self._window(model):
            if (conduct := passage.kind in CONDUCT and not self._is_news(passage)) and busy:
                joint = _mixed(joint, follows, _MOVES_ON)
            before, busy = joint.sum(axis=(0, 1)), conduct
            if self._shows(passage, model) and CONDUCT[passage.kind] in model:
                joint = joint * self._judge.conduct(passage, desires, beliefs, values)
                joint /= joint.sum()
            elif self._shows(passage, model):
                joint = _mixed(joint, follows, UNMODELLED * self._planning)
            elif not self._is_own(passage):
                joint = self._perceiving(model, passage, joint, beliefs, follows)
            elif model.depth < len(self._chain):
                joint = _mixed(joint, follows, UNMODELLED)
            shifts.append((passage, float(np.abs(joint.sum(axis=(0, 1)) - before).sum())))
        guesses = [
            (value, float(p))
            for axis, own in enumerate((desires, beliefs, values))
            for value, p in sorted(
                zip(own, np.einsum(joint, [0, 1, 2], [axis]), strict=True), key=lambda g: -g[1]
            )
            if value and p > WORTH_SAYING
        ]
        chances = joint.sum(axis=(0, 1)) ** (-1 if self._prose.least else 1)
        return Mused(chances / chances.sum(), guesses, shifts)

    def explain(self, model: AgentModel, verdict: Mused) -> tuple[list[tuple[str, float]], list[str]]:
        """What moved the posterior, and what would have had it not been missed."""
        largest = sorted(shift for _, shift in verdict.shifts)[-MOST_EVIDENCE:]
        least = max(min(largest, default=0.0), WORTH_SAYING)
        mattered = (p for p, s in verdict.shifts if s >= least or not p.missed_by.isdisjoint(self._chain))
        return verdict.hypotheses, list(dict.fromkeys(t for p in mattered for t in (p.text, *p.remarks)))

    def _perceiving(
        self, model: AgentModel, passage: Passage, joint: Array, beliefs: Values, follows: Array
    ) -> Array:
        """As in the world, a chain of minds takes in what all of them perceived."""
        if not (chance := self._witnessed(passage, self._chain[: model.depth])):
            return joint
        if model.depth < len(self._chain):
            chance *= UNMODELLED
        if beliefs is not _ABSENT:
            revised = chance * self._judge.revision(passage, beliefs)
            joint = (1 - revised.sum()) * joint + joint.sum((1, 2), keepdims=True) * revised[
                :, None
            ] * follows
        if self._derived and self._is_news(passage):
            return joint if BELIEF in model else _mixed(joint, follows, UNMODELLED)
        revised = chance * self._judge.revision(passage, self._prose.choices)
        return (1 - revised.sum()) * joint + joint.sum(axis=2, keepdims=True) * revised

    def _witnessed(self, passage: Passage, minds: tuple[str, ...]) -> float:
        return float(np.prod([self._judge.observation(passage, who) for who in set(minds) if self._beliefs]))

    def _is_news(self, passage: Passage) -> bool:
        """It is something in the world, which the person may or may not have perceived."""
        return passage.kind == "happens" or (passage.kind == "does" and passage.who != self._who)

    def _is_own(self, passage: Passage) -> bool:
        return passage.kind in CONDUCT and passage.who == self._who

    def _shows(self, passage: Passage, model: AgentModel) -> bool:
        """Whether it is conduct that comes of the state asked about.

        That is the person's own, if the minds around theirs didn't miss it, and the outermost mind's at the
        moment in question.
        """
        if passage.kind not in CONDUCT or passage.who not in self._chain:
            return False
        if self._is_own(passage):
            watched = not self._beliefs or passage.missed_by.isdisjoint(self._chain)
            return watched and model.depth >= len(self._chain)
        return (
            passage.who == self._chain[0] and passage is self._prose.passages[-1] and passage.kind == "says"
        )

    def _window(self, model: AgentModel) -> list[Passage]:
        return self._passages[len(self._passages) - model.window :]

    @cached_property
    def _believed(self) -> list[str]:
        return self._judge.propose("belief", self._who, [*filter(self._is_news, self._passages)])

    @cached_property
    def _desired(self) -> list[str]:
        if self._stated:
            return [self._stated[-1].text]
        return self._judge.propose(
            "desire", self._who, [*filter(self._is_own, self._passages)] or self._passages
        )


def _mixed(joint: Array, follows: Array, chance: float) -> Array:
    """With that chance, the state asked about is drawn afresh."""
    return (1 - chance) * joint + chance * joint.sum(axis=2, keepdims=True) * follows
