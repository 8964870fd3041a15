"""Training the network of the ToM module `neural`."""

from otherminds.training.neural.design import Design
from otherminds.training.neural.trainer import Trainer

__all__ = ["Design", "Trainer"]
