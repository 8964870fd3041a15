"""From a reading to an answer: find the model, and explain what it concluded."""

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.stories.events import Reading, UnreadableError
from otherminds.sim.stories.timeline import Timeline
from otherminds.tom.auto.answer import Answer, Explanation
from otherminds.tom.auto.discovery import Step, discover
from otherminds.tom.auto.models import GOAL
from otherminds.tom.auto.stories.inquiry import Inquiry, Posterior
from otherminds.tom.auto.stories.tracking import Matter

MAX_PLACES = 1000
_WORTH_SAYING, _MOST_EVIDENCE = 0.03, 4


def conclude(
    reading: Reading, choices: list[str], discovery: bool = True, beliefs: bool = True, planning: bool = True
) -> Answer:
    inquiry = Inquiry(reading.events, reading.query, beliefs, planning)
    if len(inquiry.factors.places) > MAX_PLACES:
        raise UnreadableError(f"The story has more than {MAX_PLACES:,} places and people, the limit.")
    path = discover(inquiry, inquiry.smallest()) if discovery else []
    if not path or not path[-1].fit.settled:
        # If no model is sure, the least unsure may only be ignoring something. The complete one can't be.
        model = inquiry.complete(path[-1].model.window if path else None)
        path.append(Step(model, inquiry.fit(model)))
    model, posterior = path[-1]
    explanation = Explanation(
        str(model),
        tuple((str(step.model), step.utility) for step in path),
        _hypotheses(inquiry, posterior, GOAL in model),
        _evidence(inquiry.factors.timeline, posterior),
    )
    # A tie goes by the alphabet, so that the order of the choices never matters.
    _, best = min(zip(-posterior.choices.round(12), choices, strict=True))
    chances = tuple(posterior.choices.tolist())
    return Answer(best, chances, None, explanation, reading.unread, inquiry.factors.evaluations)


def _hypotheses(inquiry: Inquiry, posterior: Posterior, has_goal: bool) -> tuple[tuple[str, float], ...]:
    guesses: list[tuple[str, float]] = []
    if has_goal and inquiry.subject:
        wants = " ".join([*(f"{who} thinks that" for who in inquiry.subject[:-1]), inquiry.subject[-1]])
        for goal, chance in sorted(posterior.goals.items(), key=lambda item: -item[1]):
            guesses.append((f"{wants} wants {f'the {goal}' if goal else 'something else'}", chance))
    timeline = inquiry.factors.timeline
    for matter, belief in _beliefs(posterior).items():
        thinks = "".join(f"{who} thinks that " for who in matter.chain)
        thing = matter.kind if matter.kind in timeline.setting.people else f"the {matter.kind}"
        for index in np.argsort(-belief, kind="stable")[:3].tolist():
            where = _where(timeline, inquiry.factors.places[index])
            guesses.append((f"{thinks}{thing} is {where}", float(belief[index])))
    return tuple(guess for guess in guesses if guess[1] > _WORTH_SAYING)


def _beliefs(posterior: Posterior) -> dict[Matter, Array]:
    """Those that were followed under every goal, averaged over the goals."""
    first, *others = posterior.tracks.values()
    shared = (matter for matter in first if matter.kind and all(matter in other for other in others))
    goals = posterior.goals.items()
    return {m: np.sum([p * posterior.tracks[g][m].belief for g, p in goals], axis=0) for m in shared}


def _where(timeline: Timeline, place: str) -> str:
    if place in timeline.setting.people:
        return f"with {place}"
    if place not in timeline.rooms:
        return place if " " in place else f"in the {place}"
    return f"{'on' if place in timeline.setting.surfaces else 'in'} the {place.removeprefix('the ')}"


def _evidence(timeline: Timeline, posterior: Posterior) -> tuple[str, ...]:
    """The timesteps that told the goals apart, or that brought a belief to where it ended."""
    scores = np.zeros(len(posterior.times))
    tracks = [track for under in posterior.tracks.values() for track in under.values()]
    if len(acting := [track.log_likelihoods for track in tracks if track.log_likelihoods.any()]) > 1:
        scores += np.ptp(acting, axis=0) / 4
    for track in tracks:
        course = np.array([belief[track.belief.argmax()] for belief in track.history])
        scores += np.diff(np.minimum.accumulate(course[::-1])[::-1])  # Only gains that lasted.
    ranked = [step for step in np.argsort(-scores, kind="stable").tolist() if scores[step] > 0.1]
    steps = sorted(ranked[:_MOST_EVIDENCE])
    return tuple(dict.fromkeys(timeline.moments[posterior.times[step]].event.sentence for step in steps))
