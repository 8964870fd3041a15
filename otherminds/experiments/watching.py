"""Following an episode, live or recorded, with a ToM module."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from otherminds.agents.helper import Decision, Helper
from otherminds.renderers.snapshot import Guess, Snapshot
from otherminds.sim.agent import Briefing
from otherminds.sim.episode import Episode
from otherminds.sim.recording import Recording
from otherminds.sim.view import ASSISTANT, Goal, State
from otherminds.sim.world import World
from otherminds.tom.mind import Estimate, Mind
from otherminds.tom.watcher import Watcher

_SHOWN = 8


def watch(
    recording: Recording, watcher: Watcher, memory: Mapping[str, Any] | None = None
) -> Iterator[tuple[int, State]]:
    """Show a recording to the watcher, tick by tick, as the assistant saw it."""
    world, observer = recording.world, _observer(recording.world, recording.start)
    briefing = Briefing(
        world, recording.goals, recording.prior, observer, memory=memory, opening=recording.opening
    )
    watcher.reset(briefing, np.random.default_rng(0))
    for tick, (state, events) in enumerate(recording.replay()):
        watcher.observe(world.view(state, observer, tick, events))
        yield tick, state


def recorded_snapshots(recording: Recording, mind: Mind) -> Iterator[Snapshot]:
    watcher = Watcher(mind)
    # A recording doesn't say when the goal changed, so a changed one is shown only at the end.
    steady = recording.last_goal in (None, recording.goal)
    for tick, state in watch(recording, watcher):
        last = tick == len(recording.actions)
        goal = recording.goal if steady else recording.last_goal if last else None
        yield _snapshot(recording.world, tick, state, watcher.hypotheses(), goal)


def live_snapshots(episode: Episode, mind: Mind) -> Iterator[Snapshot]:
    """Run the episode. The assistant's own estimate is shown, or that of `mind` if it has none."""
    helper, observer = episode.agents.get(ASSISTANT), _observer(episode.world, episode.state)
    watcher = helper.watcher if isinstance(helper, Helper) else Watcher(mind)
    if not isinstance(helper, Helper):
        watcher.reset(episode.task.briefing(observer), np.random.default_rng(0))
    while not episode.over:
        view, state = episode.view(observer), episode.state
        episode.step()
        decision = helper.decision if isinstance(helper, Helper) else None
        if decision is None:
            watcher.observe(view)
        estimate = decision.estimate if decision else watcher.hypotheses()
        yield _snapshot(episode.world, view.tick, state, estimate, episode.goal, decision)
    watcher.observe(episode.view(observer))
    yield _snapshot(episode.world, episode.tick, episode.state, watcher.hypotheses(), episode.goal)


def _observer(world: World, state: State) -> int | None:
    return ASSISTANT if world.has(state, ASSISTANT) else None


def _snapshot(
    world: World,
    tick: int,
    state: State,
    estimate: Estimate,
    goal: Goal | None,
    decision: Decision | None = None,
) -> Snapshot:
    guesses = [Guess(hypothesis.description, hypothesis.goal, p) for hypothesis, p in estimate.best(_SHOWN)]
    truth = None
    if goal is not None:
        pairs = zip(estimate.hypotheses, np.asarray(estimate.weights).tolist(), strict=True)
        truth = sum(p for hypothesis, p in pairs if hypothesis.goal == goal)
    errand, reason = (decision.errand.description, decision.reason) if decision else (None, None)
    done = goal is not None and world.achieved(state, goal)
    return Snapshot(tick, state, guesses, errand, reason, goal, truth, done)
