"""Following an episode, live or recorded, with a ToM module."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from otherminds.agents.helper import Decision, Helper
from otherminds.renderers.snapshot import MOST_SHOWN, Guess, Snapshot, Speech
from otherminds.sim.agent import Briefing
from otherminds.sim.episode import Episode
from otherminds.sim.recording import Recording
from otherminds.sim.view import ASSISTANT, Event, Goal, State
from otherminds.sim.world import World
from otherminds.tom.mind import Estimate, Mind
from otherminds.tom.watcher import Watcher


def watch(
    recording: Recording, watcher: Watcher, memory: Mapping[str, Any] | None = None
) -> Iterator[tuple[int, State, tuple[Event, ...]]]:
    """Show a recording to the watcher, tick by tick, as the assistant saw it."""
    world = recording.world
    observer = ASSISTANT if world.has(recording.start, ASSISTANT) else None
    briefing = Briefing(
        world, recording.goals, recording.prior, observer, memory=memory, opening=recording.opening
    )
    watcher.reset(briefing, np.random.default_rng(0))
    for view, state, events in recording.views(observer):
        watcher.observe(view)
        yield view.tick, state, events


def recorded_states(recording: Recording) -> Iterator[Snapshot]:
    """Snapshots with no guesses in them."""
    assisted = recording.world.has(recording.start, ASSISTANT)
    # A recording doesn't say when the goal changed, so a changed one is shown only at the end.
    steady = recording.last_goal in (None, recording.goal)
    for tick, (state, events) in enumerate(recording.replay()):
        last = tick == len(recording.actions)
        goal = recording.goal if steady else recording.last_goal if last else None
        snapshot = _snapshot(recording.world, tick, state, events, goal)
        yield replace(snapshot, assisted=assisted, onlooker=not assisted)


def recorded_estimates(recording: Recording, mind: Mind) -> Iterator[Estimate]:
    watcher = Watcher(mind)
    return (watcher.hypotheses() for _ in watch(recording, watcher))


def recorded_snapshots(recording: Recording, mind: Mind) -> Iterator[Snapshot]:
    return map(with_estimate, recorded_states(recording), recorded_estimates(recording, mind))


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
        yield replace(with_estimate(snapshot, estimate), assisted=assisted, onlooker=onlooker)
    watcher.observe(episode.view(observer))
    snapshot = _snapshot(world, episode.tick, episode.state, episode.events, episode.goal)
    yield replace(with_estimate(snapshot, watcher.hypotheses()), assisted=assisted, onlooker=onlooker)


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


def with_estimate(snapshot: Snapshot, estimate: Estimate, count: int = MOST_SHOWN) -> Snapshot:
    """The snapshot with the best guesses, and with the probability of its goal if it has one."""
    guesses = [Guess(hypothesis.description, hypothesis.goal, p) for hypothesis, p in estimate.best(count)]
    truth = None
    if snapshot.goal is not None:
        pairs = zip(estimate.hypotheses, np.asarray(estimate.weights).tolist(), strict=True)
        truth = sum(p for hypothesis, p in pairs if hypothesis.goal == snapshot.goal)
    return replace(snapshot, guesses=guesses, truth=truth, attitudes=estimate.attitudes)


def speeches(events: tuple[Event, ...]) -> tuple[Speech, ...]:
    return tuple(Speech(event.agent, event.words, event.action) for event in events if event.words)
