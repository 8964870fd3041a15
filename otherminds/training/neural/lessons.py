"""An episode as the network studies it: the observer's cues, and what the person wanted, believed and did."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.cues.lookout import ACCOUNTS
from otherminds.sim.cues.worlds import lookout_of
from otherminds.sim.episode import Episode
from otherminds.sim.jit import Array
from otherminds.sim.recording import Recording
from otherminds.sim.view import ASSISTANT, PERSON, Event, Goal, State
from otherminds.tom.neural.description import Layout
from otherminds.training.recorded import steady_goal

UNKNOWN = -1
_MOST_GOALS = 64
_INDEX = np.int64, ()


class Moment(NamedTuple):
    state: State
    events: tuple[Event, ...]
    goal: Goal | None
    action: int | None
    """The person's next, or None at the end."""


class Acts(NamedTuple):
    """A row for each of the person's actions under their goal, or under every goal where that is unknown."""

    tick: Array
    goal: Array
    role: Array
    offered: Array
    """How many actions there were of each role."""


class Beliefs(NamedTuple):
    """A row for each hidden matter of which some accounts were right, and some wrong."""

    tick: Array
    goal: Array
    matter: Array
    fitting: Array


class Lesson(NamedTuple):
    """Only `common` and `goals` are input. The rest that goes by tick is targets."""

    layout: Layout
    names: tuple[str, ...]
    prior: Array
    common: Array
    goals: Array
    truth: Array
    acts: Acts
    beliefs: Beliefs

    @property
    def size(self) -> int:
        """In bytes."""
        return sum(array.nbytes for array in (self.common, self.goals, *self.acts, *self.beliefs))


def simulated(episode: Episode, ticks: int) -> Lesson:
    """Run the episode, for so many ticks at most."""
    briefing = episode.task.briefing(ASSISTANT if episode.assisted else None)
    return next(_lessons(briefing, list(islice(_played(episode), ticks)), ticks, episode.seed))


def recorded(recording: Recording, ticks: int) -> list[Lesson]:
    """A long one makes several lessons. It is seen as `infer` sees it."""
    goal, actions = steady_goal(recording), [*(step[PERSON] for step in recording.actions), None]
    moments = [Moment(*now, goal, action) for now, action in zip(recording.replay(), actions, strict=True)]
    observer = ASSISTANT if recording.assisted else None
    return list(_lessons(recording.briefing(observer), moments, ticks, recording.line))


def _played(episode: Episode) -> Iterator[Moment]:
    while not episode.over:
        state, events = episode.state, episode.events
        episode.step()
        yield Moment(state, events, episode.goal, episode.history[-1][PERSON])
    yield Moment(episode.state, episode.events, episode.goal, None)


def _narrowed(briefing: Briefing, wanted: set[Goal | None], seed: int) -> Briefing:
    """Of many goals, the true ones and a random few. Among those, the right odds are what they were."""
    if len(briefing.goals) <= _MOST_GOALS or not wanted <= set(briefing.goals):
        return briefing
    draws = np.random.default_rng(seed).random(len(briefing.goals))
    kept = np.sort(np.argsort(draws - [goal in wanted for goal in briefing.goals])[:_MOST_GOALS])
    return replace(briefing, goals=tuple(briefing.goals[i] for i in kept), prior=briefing.prior[kept])


def _lessons(briefing: Briefing, moments: Sequence[Moment], ticks: int, seed: int) -> Iterator[Lesson]:
    briefing = _narrowed(briefing, {moment.goal for moment in moments}, seed)
    world, lookout, belief = briefing.world, lookout_of(briefing.world, briefing), None
    count, numbered = len(briefing.goals), enumerate(moments)
    numbers = {goal: number for number, goal in enumerate(briefing.goals) if briefing.prior[number]}
    while stretch := list(islice(numbered, ticks)):
        seen, acts, beliefs = [], [], []
        for row, (tick, (state, events, goal, action)) in enumerate(stretch):
            cues = lookout.read(world.view(state, briefing.agent, tick, events))
            truth = numbers.get(goal, UNKNOWN)
            seen.append((cues.common, cues.goals, truth))
            if action is not None and tick >= briefing.opening:
                for number in range(count) if truth == UNKNOWN else (truth,):
                    roles = cues.roles[number]
                    acts.append((row, number, roles[action], np.bincount(roles, minlength=lookout.roles)))
            # A belief follows from the person's own views, so it is known even where the goal isn't.
            belief = world.solver.believe(belief, world.view(state, PERSON, tick, events))
            number = tick % count if truth == UNKNOWN else truth
            for matter, fits in zip(
                cues.matters[number], cues.accounts.fitting(number, state, belief), strict=False
            ):
                if 0 < fits.sum() < ACCOUNTS:
                    beliefs.append((row, number, matter, fits))
        layout, names = Layout.of(lookout, cues), tuple(map(str, briefing.goals))
        common, goals, truths = _table(
            seen, (np.float16, cues.common.shape), (np.float16, cues.goals.shape), _INDEX
        )
        done = Acts(*_table(acts, _INDEX, _INDEX, _INDEX, (np.int16, (layout.roles,))))
        held = Beliefs(*_table(beliefs, _INDEX, _INDEX, (np.float16, (layout.matter,)), (bool, (ACCOUNTS,))))
        yield Lesson(layout, names, briefing.prior, common, goals, truths, done, held)


def _table(rows: Sequence[tuple[Any, ...]], *kinds: tuple[type, tuple[int, ...]]) -> list[Array]:
    """The columns of the rows, each with its type and the shape of an entry, even if there are none."""
    return [
        np.array([row[number] for row in rows], kind).reshape(len(rows), *shape)
        for number, (kind, shape) in enumerate(kinds)
    ]
