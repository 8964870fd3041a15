"""What one model made of a story, and the same in words."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from otherminds.sim.jit import Array
from otherminds.sim.stories.claims import Chain
from otherminds.sim.stories.timeline import AWAY, Timeline
from otherminds.tom.auto.concluding import Verdict
from otherminds.tom.auto.stories.factors import Factors
from otherminds.tom.auto.stories.tracking import Matter, Track

WORTH_SAYING, MOST_EVIDENCE = 0.03, 4


@dataclass(frozen=True)
class Posterior(Verdict):
    goals: dict[str | None, float]
    """None is some other thing, or no goal at all."""
    tracks: dict[str | None, dict[Matter, Track]]
    """Under each goal."""
    times: Sequence[int]


def hypotheses(factors: Factors, posterior: Posterior, wanters: Chain) -> list[tuple[str, float]]:
    guesses: list[tuple[str, float]] = []
    if wanters:
        wants = " ".join([*(f"{who} thinks that" for who in wanters[:-1]), wanters[-1]])
        for goal, chance in sorted(posterior.goals.items(), key=lambda item: -item[1]):
            guesses.append((f"{wants} wants {f'the {goal}' if goal else 'something else'}", chance))
    timeline = factors.timeline
    for matter, belief in _beliefs(posterior).items():
        thing = matter.kind if matter.kind in timeline.setting.people else f"the {matter.kind}"
        said = f"{''.join(f'{who} thinks that ' for who in matter.chain)}{thing} is"
        if matter.by_sight:
            said = f"{' thinks that '.join(matter.chain)} last saw {thing}"
        for index in np.argsort(-belief, kind="stable")[:3].tolist():
            place = where(timeline, factors.places[index])
            guesses.append((f"{said} {place}", float(belief[index])))
    return [guess for guess in guesses if guess[1] > WORTH_SAYING]


def _beliefs(posterior: Posterior) -> dict[Matter, Array]:
    """Those that were followed under every goal, averaged over the goals."""
    first, *others = posterior.tracks.values()
    shared = (matter for matter in first if matter.kind and all(matter in other for other in others))
    goals = posterior.goals.items()
    return {m: np.sum([p * posterior.tracks[g][m].belief for g, p in goals], axis=0) for m in shared}


def where(timeline: Timeline, place: str) -> str:
    if place in timeline.setting.people:
        return f"with {place}"
    if place == AWAY:
        return place
    return f"{'on' if place in timeline.setting.surfaces else 'in'} the {place.removeprefix('the ')}"


def evidence(timeline: Timeline, posterior: Posterior) -> list[str]:
    """The timesteps that told the goals apart, or that brought a belief to where it ended."""
    scores = np.zeros(len(posterior.times))
    tracks = [track for under in posterior.tracks.values() for track in under.values()]
    if len(acting := [track.log_likelihoods for track in tracks if track.log_likelihoods.any()]) > 1:
        scores += np.ptp(acting, axis=0) / 4
    for track in tracks:
        course = np.array([belief[track.belief.argmax()] for belief in track.history])
        scores += np.diff(np.minimum.accumulate(course[::-1])[::-1])  # Only gains that lasted.
    ranked = [step for step in np.argsort(-scores, kind="stable").tolist() if scores[step] > 0.1]
    steps = sorted(ranked[:MOST_EVIDENCE])
    return list(dict.fromkeys(timeline.moments[posterior.times[step]].event.sentence for step in steps))
