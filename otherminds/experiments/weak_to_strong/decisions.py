"""The ticks of an episode on which the person chooses. Models are tuned and tested on these."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from otherminds.sim.episode import Episode
from otherminds.sim.solver import Belief
from otherminds.sim.view import PERSON, Goal


class Decision(NamedTuple):
    belief: Belief
    goal: Goal
    action: int
    """As an onlooker would see it."""


def decisions(episode: Episode, history: Sequence[tuple[int, ...]] | None = None) -> Iterator[Decision]:
    """Play the episode as far as is asked for. With a `history`, everyone does as it says."""
    world, belief = episode.world, None
    while not episode.over if history is None else episode.tick < len(history):
        belief = world.solver.believe(belief, episode.view(PERSON))
        chooses = episode.tick >= len(episode.task.opening) and world.busy(episode.state, PERSON) is None
        episode.step(None if history is None else dict(enumerate(history[episode.tick])))
        if chooses:
            yield Decision(belief, episode.goal, episode.events[PERSON].action)
