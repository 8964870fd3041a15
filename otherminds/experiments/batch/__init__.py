"""Experiments: from a file, through a plan of cells, to a folder of results."""

from otherminds.experiments.batch.running import Tally, run_experiment

__all__ = ["Tally", "run_experiment"]
