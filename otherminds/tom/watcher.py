"""Running any ToM module: its estimates are checked, normalised and completed."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.agent import Briefing, duplicate
from otherminds.sim.jit import Array
from otherminds.sim.solver import Belief
from otherminds.sim.view import IDLE, Goal, State, View
from otherminds.tom.denials import allowed, standing, without
from otherminds.tom.mind import Estimate, Hypothesis, Mind, OnDemand
from otherminds.tom.person_model import GoalHypotheses, PersonModel, sharing
from otherminds.tom.resampling import systematic

_RATIONALITY, _SAMPLES = 2.0, 16
"""What a person is assumed to be like, and how many are drawn, where a module doesn't say."""


class Watcher:
    """A `Mind` whose estimate always has hypotheses, goal probabilities and a next action."""

    def __init__(self, mind: Mind) -> None:
        self.mind = mind

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        self.mind.reset(briefing, rng)
        self.belief: Belief | None = None
        """The observer's own, about the state."""
        self._briefing, self._tick = briefing, 0
        self._model: PersonModel | None = None
        self._untold: tuple[Goal, ...] = ()
        self._ruled_out: tuple[Goal, ...] = ()
        """Denied goals of which the module's own estimate takes no account."""

    def observe(self, view: View) -> None:
        self.belief, self._tick = self._briefing.world.solver.believe(self.belief, view), view.tick
        if self._untold:
            view, self._untold = view._replace(denied=tuple(dict.fromkeys(self._untold + view.denied))), ()
        self.mind.observe(view)
        if getattr(self.mind, "heeds_denials", False):
            self._ruled_out = ()
        elif view.denied:
            self._ruled_out = standing(self._ruled_out + view.denied, self._briefing)

    def catch_up(self, view: View) -> None:
        """Observe a view from after the first, unless that tick has been observed already."""
        if view.tick > self._tick:
            self.observe(view)

    def deny(self, goal: Goal) -> None:
        """Show a correction in the estimate at once, between views.

        The module is told with the next view, once, whether or not that view holds the correction too.
        """
        self._untold += (goal,)
        self._ruled_out = standing((*self._ruled_out, goal), self._briefing)

    def hypotheses(self) -> Estimate:
        """The part of the estimate that a planner needs, and whatever else the module gave."""
        raw = self.mind.estimate()
        estimate = self._checked(raw)
        if not self._ruled_out:
            return estimate
        corrected = without(self._ruled_out, estimate, self._briefing)
        if corrected is None:  # The module thought of nothing else.
            goals = self._briefing.prior * allowed(self._ruled_out, self._briefing.goals)
            corrected = self._checked(
                Estimate(goals=goals, perspectives=raw.perspectives, attitudes=raw.attitudes)
            )
        if raw.goals is None and not len(raw.hypotheses):  # Its prediction rests on no goal, so it stands.
            return replace(corrected, next_action=estimate.next_action)
        return corrected

    def _checked(self, raw: Estimate) -> Estimate:
        briefing = self._briefing
        if not isinstance(raw, Estimate):
            raise self._fault(f"returned {type(raw).__name__}. Return `otherminds.Estimate(goals=...)`")
        goals = self._normalised(raw.goals, len(briefing.goals), "goals")
        next_action = self._normalised(raw.next_action, len(briefing.world.actions), "next_action")
        if len(raw.hypotheses):
            if not isinstance(raw.hypotheses, OnDemand) and not hasattr(raw.hypotheses[0], "sample"):
                raise self._fault(
                    f"has a {type(raw.hypotheses[0]).__name__} as a hypothesis. Give objects with "
                    "`description`, `goal`, `belief` and `sample`, or give `goals` instead"
                )
            given = np.ones(len(raw.hypotheses)) if raw.weights is None else raw.weights
            weights = self._normalised(given, len(raw.hypotheses), "weights")
            return replace(raw, goals=goals, next_action=next_action, weights=weights)
        if goals is None:
            if next_action is None:
                raise self._fault("is empty. Give `goals`, `next_action` or `hypotheses`")
            goals = briefing.prior * (next_action @ self._policy())
            # No goal agrees with a prediction that the person will break off the action in hand.
            goals = goals / goals.sum() if goals.any() else briefing.prior
        common = _CommonKnowledge(briefing, self.belief, self._tick)
        hypotheses = GoalHypotheses(briefing, self._tick, common.situation, _unknown)
        return replace(raw, goals=goals, next_action=next_action, hypotheses=hypotheses, weights=goals)

    def estimate(self) -> Estimate:
        partial = self.hypotheses()
        goals, next_action, weights = partial.goals, self._next_action(partial), np.asarray(partial.weights)
        if goals is None:
            numbers = {goal: i for i, goal in enumerate(self._briefing.goals)}
            goals = np.zeros(len(numbers))
            for hypothesis, weight in zip(partial.hypotheses, weights, strict=True):
                if hypothesis.goal in numbers:
                    goals[numbers[hypothesis.goal]] += weight
        return replace(partial, goals=goals, next_action=next_action)

    def next_action(self) -> Array:
        """That part of the estimate alone. Its goals are dearer, since a program's takes a rollout."""
        return self._next_action(self.hypotheses())

    def rollout(self, horizon: int, rng: np.random.Generator) -> list[int]:
        """The person's next actions, open-loop: a copy of the module is shown its own best guesses."""
        world, person, twin = self._briefing.world, self._briefing.person, copy.copy(self)
        twin.mind = duplicate(self.mind)
        state, _ = self.hypotheses().best(1)[0][0].sample(rng)
        predicted = []
        for tick in range(self._tick + 1, self._tick + horizon + 1):
            actions = [IDLE] * world.count(state)
            actions[person] = int(np.argmax(twin.next_action()))
            predicted.append(actions[person])
            events, state = world.events(state, tuple(actions)), world.step(state, actions, rng)
            twin.observe(world.view(state, self._briefing.agent, tick, events))
        return predicted

    def _next_action(self, partial: Estimate) -> Array:
        if partial.next_action is not None:
            return np.asarray(partial.next_action)
        if isinstance(partial.hypotheses, GoalHypotheses):
            return np.asarray(self._policy() @ np.asarray(partial.weights))
        return self._vote(partial.hypotheses, np.asarray(partial.weights))

    def _policy(self) -> Array:
        """Actions × goals, for a person who knows what the observer does."""
        world, person = self._briefing.world, self._briefing.person
        self._model = self._model or PersonModel(self._briefing, (_RATIONALITY,))
        policy = np.zeros((len(world.actions), len(self._briefing.goals)))
        for state, chance in world.solver.possibilities(self.belief):
            if (action := world.busy(state, person)) is not None:
                policy[action] += chance
            else:
                belief = world.solver.glimpse(self.belief, world.view(state, person, self._tick))
                policy += chance * self._model.policy(belief)[:, :, 0]
        return policy

    def _vote(self, hypotheses: Sequence[Hypothesis], weights: Array) -> Array:
        """Ask a sample of the modelled people. Its draws are its own, so that asking changes no episode."""
        world, person, rng = self._briefing.world, self._briefing.person, np.random.default_rng(self._tick)
        votes = np.zeros(len(world.actions))
        for index in systematic(weights, _SAMPLES, rng).tolist():
            state, model = hypotheses[index].sample(rng)
            votes[model.act(world.view(state, person, self._tick))] += 1 / _SAMPLES
        return votes

    def _normalised(self, weights: Any, count: int, part: str) -> Array | None:
        if weights is None:
            return None
        try:
            array = np.asarray(weights, float)
        except (TypeError, ValueError):
            raise self._fault(f"has a {type(weights).__name__} as `{part}`. Give a list of numbers") from None
        if array.shape != (count,):
            raise self._fault(f"has `{part}` of shape {array.shape}. Give {count} numbers")
        if not (array.min() >= 0 and 0 < array.sum() < np.inf):
            raise self._fault(
                f"has `{part}` that are negative, all zero or not finite. Give weights, not logs"
            )
        return array / array.sum()

    def _fault(self, what: str) -> InputError:
        return InputError(f"The estimate of {type(self.mind).__name__} at tick {self._tick} {what}.")


@dataclass(frozen=True)
class _CommonKnowledge:
    """Where a module says nothing of beliefs, the person is taken to know what the observer does."""

    briefing: Briefing
    belief: Belief
    tick: int

    def situation(self, goal: int, rng: np.random.Generator) -> tuple[State, Belief, float]:
        state = self.briefing.world.solver.imagine(self.belief, rng)
        state, belief = sharing(self.briefing, self.belief, state, self.tick)
        return state, belief, _RATIONALITY


def _unknown(goal: int) -> None:
    return None
