"""Following an episode, live or recorded, with a ToM module."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from otherminds.agents.helper import Decision, Helper
from otherminds.renderers.snapshot import MOST_SHOWN, Code, Guess, Snapshot, Speech
from otherminds.renderers.work import same_work, work_left
from otherminds.sim.agent import Briefing
from otherminds.sim.episode import Episode
from otherminds.sim.recording import Recording
from otherminds.sim.view import ASSISTANT, Event, Goal, State
from otherminds.sim.world import World
from otherminds.tom.mind import Estimate, Hypothesis, Mind, listing_of
from otherminds.tom.watcher import Watcher

_LEADING = 0.1
"""A program is shown if it is at least this likely, as a share of the best guess."""


def watch(
    recording: Recording, watcher: Watcher, memory: Mapping[str, Any] | None = None
) -> Iterator[tuple[int, State, tuple[Event, ...]]]:
    """Show a recording to the watcher, tick by tick, as the assistant saw it."""
    world = recording.world
    observer = ASSISTANT if recording.assisted else None
    briefing = Briefing(
        world, recording.goals, recording.prior, observer, memory=memory, opening=recording.opening
    )
    watcher.reset(briefing, np.random.default_rng(0))
    for view, state, events in recording.views(observer):
        watcher.observe(view)
        yield view.tick, state, events


def recorded_states(recording: Recording) -> Iterator[Snapshot]:
    """Snapshots with no guesses in them."""
    assisted = recording.assisted
    # A recording doesn't say when the goal changed, so a changed one is shown only at the end.
    steady = recording.last_goal in (None, recording.goal)
    for tick, (state, events) in enumerate(recording.replay()):
        last = tick == len(recording.actions)
        goal = recording.goal if steady else recording.last_goal if last else None
        snapshot = _snapshot(recording.world, tick, state, events, goal)
        yield replace(snapshot, assisted=assisted, onlooker=not assisted, goal_words=recording.goal_words)


def recorded_estimates(recording: Recording, mind: Mind) -> Iterator[Estimate]:
    watcher = Watcher(mind)
    return (watcher.hypotheses() for _ in watch(recording, watcher))


def recorded_snapshots(recording: Recording, mind: Mind) -> Iterator[Snapshot]:
    return map(
        partial(with_estimate, recording.world),
        recorded_states(recording),
        recorded_estimates(recording, mind),
    )


def live_snapshots(episode: Episode, mind: Mind) -> Iterator[Snapshot]:
    """Run the episode. The assistant's own estimate is shown, or that of `mind` if it has none."""
    world, helper, assisted = episode.world, episode.agents.get(ASSISTANT), episode.assisted
    observer, onlooker = ASSISTANT if assisted else None, not isinstance(helper, Helper)
    watcher = helper.watcher if isinstance(helper, Helper) else Watcher(mind)
    if onlooker:
        watcher.reset(episode.task.briefing(observer), np.random.default_rng(0))
    while not episode.over:
        view, state, events = episode.view(observer), episode.state, episode.events
        episode.step()
        decision = helper.decision if isinstance(helper, Helper) else None
        if onlooker:
            watcher.observe(view)
        estimate = decision.estimate if decision else watcher.hypotheses()
        snapshot = _snapshot(world, view.tick, state, events, episode.goal, decision)
        yield replace(with_estimate(world, snapshot, estimate), assisted=assisted, onlooker=onlooker)
    watcher.observe(episode.view(observer))
    snapshot = _snapshot(world, episode.tick, episode.state, episode.events, episode.goal)
    yield replace(with_estimate(world, snapshot, watcher.hypotheses()), assisted=assisted, onlooker=onlooker)


def _snapshot(
    world: World,
    tick: int,
    state: State,
    events: tuple[Event, ...],
    goal: Goal | None,
    decision: Decision | None = None,
) -> Snapshot:
    errand, reason = (decision.errand.description, decision.reason) if decision else (None, None)
    done = goal is not None and world.achieved(state, goal)
    return Snapshot(tick, state, errand=errand, reason=reason, goal=goal, done=done, said=speeches(events))


def with_estimate(world: World, snapshot: Snapshot, estimate: Estimate, count: int = MOST_SHOWN) -> Snapshot:
    """The snapshot with the best guesses, and with the probability of its goal if it has one."""
    best = estimate.best(count)
    guesses = [Guess(h.description, h.goal, p, equivalent=_equivalent(world, snapshot, h)) for h, p in best]
    for rank, (hypothesis, p) in enumerate(best[:MOST_SHOWN]):
        if p >= _LEADING * best[0][1] and (listing := listing_of(hypothesis)) is not None:
            guesses[rank] = replace(guesses[rank], code=Code(tuple(listing.lines), listing.current))
            break
    truth = None if snapshot.goal is None else _truth(world, snapshot, estimate)
    return replace(snapshot, guesses=guesses, truth=truth, attitudes=estimate.attitudes)


def _equivalent(world: World, snapshot: Snapshot, hypothesis: Hypothesis) -> bool:
    program = listing_of(hypothesis) is not None
    return program and same_work(world, snapshot.state, hypothesis.goal, snapshot.goal)


def _truth(world: World, snapshot: Snapshot, estimate: Estimate) -> float | None:
    """None if more of the weight is on programs that can't be judged than on the true goal.

    None can be judged once no work is left. Nor can one whose goal is only a part of the work, since a
    program's goal leaves out what the observer hasn't yet seen.
    """
    truth, unjudged, work = 0.0, 0.0, work_left(world, snapshot.state, snapshot.goal)
    for hypothesis, p in zip(estimate.hypotheses, np.asarray(estimate.weights).tolist(), strict=True):
        if hypothesis.goal == snapshot.goal:
            truth += p
        elif listing_of(hypothesis) is not None:
            own = work_left(world, snapshot.state, hypothesis.goal)
            if not work or (own and own < work):
                unjudged += p
            elif own == work:
                truth += p
    return None if unjudged > truth else truth


def speeches(events: tuple[Event, ...]) -> tuple[Speech, ...]:
    return tuple(Speech(event.agent, event.words, event.action) for event in events if event.words)
