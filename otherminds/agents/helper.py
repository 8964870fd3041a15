"""The assistant: one planner for every world and every ToM module.

At each tick it draws hypotheses from the estimate, rolls each forward under each errand, and takes
the first step of the errand that is expected to leave the person the fewest steps. It plans on
learning the goal after watching a little longer, which is why it waits when acting is a gamble.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

import numpy as np
from pydantic import Field

from otherminds.agents.draws import MOST_TRIALS, draw, foregone, sureness
from otherminds.agents.manners import Manners, Talk
from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.rollout import Helping, Trial
from otherminds.sim.solver import Errand
from otherminds.sim.streams import MAX_SEED
from otherminds.sim.view import IDLE, Goal, State, View
from otherminds.tom.mind import Estimate, Hypothesis, Mind
from otherminds.tom.watcher import Watcher

Budget = Annotated[int | None, Field(ge=100, le=10_000_000)]
"""Simulated steps for each decision. The world has a default."""

KEEP_OUT, WAIT = range(2)
"""The two errands that every solver lists first."""

MOST_ERRANDS, FEWEST_TRIALS = 9, 4
MOST_REMARKS, RETICENCE = 5, 0.5
"""Speech is weighed beside work. A question must save this many steps more than it costs."""
CURIOSITY = 1.5
"""Rollouts undervalue an answer: they trust the model, and after it they work less well than the planner."""
PATIENCE = 5
"""How many of the person's actions it expects to need, to learn a goal of which it has no idea."""
_TO_BEGIN, _TO_GO_ON = 0.6, 0.3
"""Where most guesses want none of the candidates, the truth may be missing from them too, and no question
can settle it. An errand then needs this share of them to call for it."""
DILIGENCE, RELUCTANCE, LOYALTY = 1.0, 0.5, 0.2
"""Ties, in steps, go to work that is surely wanted, to keeping out, and to the errand in hand."""


@dataclass(frozen=True)
class Decision:
    errand: Errand
    saving: float
    """Steps that it is expected to save, over keeping out of it."""
    support: float
    """The share of the drawn hypotheses that call for it."""
    estimate: Estimate

    @property
    def reason(self) -> str:
        saves = f"{self.saving:.0f} steps" if self.saving >= 1.5 else "a step at most"
        if self.support > 0:
            return f"expected to save {saves}; {self.support:.0%} of its guesses call for it"
        return "acting now would be a gamble" if self.saving > 0 else "no errand is expected to save steps"


class Helper:
    """Infers the person's mind with a ToM module, and runs the errand expected to save most steps."""

    sign = 1
    """Whether it wants the person's steps to be few (1) or many (−1)."""

    def __init__(self, mind: Mind, budget: Budget = None, talk: Talk = "when useful") -> None:
        self.watcher, self._budget, self._manners = Watcher(mind), budget, Manners(talk)

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        assert briefing.agent is not None
        self.watcher.reset(briefing, rng)
        self.decision: Decision | None = None
        """The last errand chosen, and why."""
        self._solver, self._agent, self._rng = briefing.world.solver, briefing.agent, rng
        self._opening, self._candidates = briefing.opening, frozenset(briefing.goals)
        self._manners.reset()
        self._pilot, self._waited = self._solver.pilot(briefing.agent), 0
        self._settled: set[Errand] | None = None
        """The options among which it has chosen for good."""

    def act(self, view: View) -> int:
        self.watcher.observe(view)
        if view.tick < self._opening:
            return IDLE
        self.decision = self._decide(self.watcher.hypotheses(), view.tick)
        costs = self._pilot.errand_costs(self.watcher.belief, self.decision.errand)
        if costs is None:
            self._settled = None
        action = IDLE if costs is None else int(np.argmin(costs))
        if self._solver.world.speaks(action):
            self._manners.spoke(self.decision.errand, view.tick)
        return action

    def _decide(self, estimate: Estimate, tick: int) -> Decision:
        draws = draw(estimate, self._rng)
        drawn = [hypothesis for hypothesis in draws if hypothesis.goal is not None]  # The rest need no help.
        at_large = 2 * sum(hypothesis.goal in self._candidates for hypothesis in drawn) < MOST_TRIALS
        doubt = 1 - sureness(estimate, draws)
        errands, support = self._shortlist(drawn, doubt, tick, at_large)
        if len(errands) == 1:
            return Decision(errands[KEEP_OUT], 0.0, 0.0, estimate)
        if at_large and len(errands) == WAIT + 1:
            return Decision(self._bide(errands), 0.0, 0.0, estimate)

        # With a person whom it can foresee, only a change of options is news.
        options = {*errands[WAIT + 1 :]}
        if options and options == self._settled and self.decision and self.decision.errand in options:
            in_hand = errands[errands.index(self.decision.errand)]
            return replace(self.decision, errand=in_hand, estimate=estimate)

        # The longer it has waited to learn the goal, the longer it expects to wait still.
        delays = [round((PATIENCE + self._waited / 2) * doubt)] * len(errands)
        delays[WAIT] = max(delays[WAIT], 2 + self._waited // 2)
        steps, foreseeable = self._forecasts(drawn, self._helping(tick), errands, delays)
        self._settled = options if foreseeable and at_large else None

        scores = self._scores(self.sign * steps, errands, support, doubt)
        best = min(self._manners.obligations(errands) or range(len(errands)), key=scores.__getitem__)
        self._waited = self._waited + 1 if best == WAIT else 0
        saving = float(np.mean(steps[:, KEEP_OUT] - steps[:, best]))
        return Decision(errands[best], saving, float(support[best]), estimate)

    def _bide(self, errands: list[Errand]) -> Errand:
        """With no work to go by it keeps watch, once it has let go of what the person may need."""
        burdened = self._solver.world.burdened(self._solver.sketch(self.watcher.belief), self._agent)
        return (None if burdened else self._solver.vigil(self.watcher.belief)) or errands[KEEP_OUT]

    def _errands(self, goals: Sequence[Goal]) -> list[Errand]:
        return self._solver.errands(self.watcher.belief, self._agent, goals)

    def _helping(self, tick: int) -> Helping:
        return Helping(self._agent, tick, self.watcher.belief, self._pilot)

    def _shortlist(
        self, drawn: list[Hypothesis], doubt: float, tick: int, at_large: bool
    ) -> tuple[list[Errand], Array]:
        """The errand in hand and those that most of the drawn goals call for, with their support."""
        goals = [hypothesis.goal for hypothesis in drawn]
        commonest = [goal for goal, _ in Counter(goals).most_common()]
        errands = self._errands(commonest)
        support = np.array([sum(map(errand.serves.__contains__, goals)) for errand in errands]) / MOST_TRIALS
        support[[KEEP_OUT, WAIT]] = 0
        rank, needed = support.copy(), np.full(len(errands), _TO_BEGIN * at_large)
        in_hand = self._in_hand(errands) or WAIT
        rank[[KEEP_OUT, WAIT, in_hand]] = np.inf
        needed[in_hand] = _TO_GO_ON * at_large
        needed[[KEEP_OUT, WAIT]], needed[[at_large and errand.asks for errand in errands]] = 0, np.inf
        order = [
            i
            for i in np.argsort(-rank, kind="stable").tolist()
            if support[i] >= needed[i] and self._manners.allow(errands[i], support[i], doubt, tick)
        ]
        work = [i for i in order if not _is_speech(errands[i])][:MOST_ERRANDS]
        kept = sorted(work + [i for i in order if _is_speech(errands[i])][:MOST_REMARKS])
        return [errands[i] for i in kept], support[kept]

    def _forecasts(
        self, hypotheses: list[Hypothesis], helping: Helping, errands: list[Errand], delays: list[int]
    ) -> tuple[Array, bool]:
        """Trials × errands of the person's steps, for as many hypotheses as the budget allows.

        A `deterministic` person isn't rolled forward again where the outcome is known. The flag says
        whether there was one.
        """
        rows, spent, tried = list[Array](), 0.0, dict[int, list[tuple[State, Array]]]()
        for hypothesis in hypotheses:
            if spent >= (self._budget or self._solver.budget) and len(rows) >= FEWEST_TRIALS:
                break
            state, person = hypothesis.sample(self._rng)
            earlier = tried.setdefault(id(hypothesis), []) if getattr(person, "deterministic", False) else []
            if (row := foregone(earlier, state)) is not None:
                rows.append(row)
                continue
            trial = Trial(state, person, hypothesis.goal, int(self._rng.random() * MAX_SEED))
            rows.append(self._solver.forecast(trial, helping, errands, delays))
            earlier.append((state, rows[-1]))
            spent += rows[-1].sum()
        return np.array(rows), bool(tried)

    def _scores(self, steps: Array, errands: list[Errand], support: Array, doubt: float) -> Array:
        """Expected steps, from trials × errands. Steps that it would cost the person count double."""
        harm = np.maximum(steps - steps[:, [KEEP_OUT]], 0)
        scores = (steps + harm).mean(axis=0)
        at_stake = (steps[:, [KEEP_OUT]] - steps).mean(axis=0).max()
        scores += (RETICENCE - CURIOSITY * doubt * at_stake) * np.array([errand.asks for errand in errands])
        scores -= DILIGENCE * support * [not _is_speech(errand) for errand in errands]
        scores[KEEP_OUT] -= RELUCTANCE
        if (present := self._in_hand(errands)) is not None and present > WAIT:
            # Another errand must win by more than the noise in the comparison, or it would dither.
            scores += (steps - steps[:, [present]]).std(axis=0) / np.sqrt(len(steps))
            scores[present] -= LOYALTY
        return scores

    def _in_hand(self, errands: list[Errand]) -> int | None:
        errand = self.decision and self.decision.errand
        return errands.index(errand) if errand is not None and errand in errands else None


def _is_speech(errand: Errand) -> bool:
    return errand.tells or errand.asks
