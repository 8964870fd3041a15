"""A recorded episode as snapshots, into which a ToM module's guesses come as they are worked out."""

from dataclasses import replace
from threading import Event

from otherminds.experiments.watching import recorded_estimates, recorded_states
from otherminds.play.reading import read
from otherminds.renderers.scene import scene_of
from otherminds.sim.episode import Episode
from otherminds.sim.recording import Recording, chance
from otherminds.sim.streams import CHANCE, stream
from otherminds.tom.making import make_mind


class Reel:
    """Make it and call `infer` on the worker. The screen may read it at any time."""

    def __init__(self, recording: Recording, tom: str, lm: str | None = None) -> None:
        self._recording, self._mind = recording, make_mind(tom, lm)
        self.scene = scene_of(recording.world)
        # The guesses are made afresh, perhaps by another module than the assistant had.
        self.snapshots = [replace(snapshot, onlooker=True) for snapshot in recorded_states(recording)]
        self.inferred = 0
        """How many of the snapshots have their guesses."""

    def infer(self, dropped: Event) -> None:
        for tick, estimate in enumerate(recorded_estimates(self._recording, self._mind)):
            if dropped.is_set():
                return
            self.snapshots[tick] = read(self._recording.world, self.scene, self.snapshots[tick], estimate)
            self.inferred = tick + 1


def recording_of(episode: Episode) -> Recording:
    """An episode that has just been played, as it would be read from a file."""
    task = episode.task
    return Recording(
        path="",
        line=1,
        world=episode.world,
        start=task.start,
        goals=tuple(task.goals),
        prior=task.briefing(None).prior,
        actions=tuple(episode.history),
        denials=tuple(episode.denials),
        opening=len(task.opening),
        chance=chance.position(stream(episode.seed, CHANCE)),
        person=None,
        final=None,
        label=None,
        goal=task.goal,
        last_goal=episode.goal,
        body=episode.body and episode.body.echo(),
        assisted=episode.assisted,
    )
