"""Cloning a person from recordings. What comes out is a policy, which serves as a `--person`."""

from otherminds.training.clone.trainer import Design, Trainer

__all__ = ["Design", "Trainer"]
