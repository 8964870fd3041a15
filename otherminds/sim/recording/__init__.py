"""The episode format: JSON Lines, one self-contained episode a line, in any world."""

from otherminds.sim.recording.journal import Journal
from otherminds.sim.recording.reading import Recording, read_recordings, recording_of
from otherminds.sim.recording.writing import Recorder, record

__all__ = ["Journal", "Recorder", "Recording", "read_recordings", "record", "recording_of"]
