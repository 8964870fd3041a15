"""From a ToM module's estimate to what the mind panel and the map show of it."""

from dataclasses import replace

import numpy as np

from otherminds.experiments.watching import with_estimate
from otherminds.renderers.scene import Scene
from otherminds.renderers.snapshot import Snapshot
from otherminds.sim.agent import Briefing
from otherminds.sim.seeker import Seeker
from otherminds.sim.solver import Belief
from otherminds.sim.view import IDLE, PERSON, State, View
from otherminds.sim.world import World
from otherminds.tom.mind import Estimate, Hypothesis
from otherminds.tom.watcher import Watcher

_KEPT, _HORIZON = 40, 12
"""More guesses are kept than shown, so that one which rises to the top has a history."""


class EarlyWatcher(Watcher):
    """Can be shown a view before the assistant acts on it, and so gives the panel the assistant's estimate.

    The module still observes each view once, and makes one estimate of it.
    """

    def reset(self, briefing: Briefing, rng: np.random.Generator) -> None:
        super().reset(briefing, rng)
        self._last: View | None = None
        self._estimate: Estimate | None = None

    def observe(self, view: View) -> None:
        """The same tick again can bring only corrections."""
        last, self._last = self._last, view
        if last is None or last.tick != view.tick:
            super().observe(view)
            self._estimate = None
            return
        for goal in view.denied[len(last.denied) :]:
            self.deny(goal)
            self._estimate = None

    def hypotheses(self) -> Estimate:
        self._estimate = self._estimate or super().hypotheses()
        return self._estimate


def read(world: World, scene: Scene, snapshot: Snapshot, estimate: Estimate, own: Belief = None) -> Snapshot:
    """The snapshot with the estimate in it. `own` is the belief of a human who plays the person."""
    snapshot = with_estimate(world, snapshot, estimate, _KEPT)
    [(best, _)] = estimate.best(1)
    belief = best.belief
    return replace(
        snapshot,
        path=() if snapshot.done else _path(world, best, snapshot.tick, own),
        beliefs=() if belief is None else scene.believed(belief, snapshot),
    )


def _path(world: World, hypothesis: Hypothesis, tick: int, own: Belief) -> list[State]:
    """The modelled person rolled forward while the others stand still. Its draws change no episode."""
    rng = np.random.default_rng(0)
    state, person = hypothesis.sample(rng)
    if own is not None:  # Else the path could lead a player to what only the assistant has seen.
        state = world.solver.imagine(own, rng)
        if isinstance(person, Seeker):
            person.assume(own, tick)
    path, actions = [state], [IDLE] * world.count(state)
    view = world.view(state, PERSON, tick)
    for ahead in range(tick + 1, tick + _HORIZON + 1):
        if hypothesis.goal is not None and world.achieved(state, hypothesis.goal):
            break
        actions[PERSON] = person.act(view)
        events, state = world.events(state, tuple(actions)), world.step(state, actions, rng)
        view = world.view(state, PERSON, ahead, events)
        path.append(state)
    return path
