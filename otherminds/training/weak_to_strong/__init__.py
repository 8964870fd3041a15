"""Fine-tuning a small language model to act as simulated people do, so that it can steer a large one."""

from otherminds.training.weak_to_strong.design import Design
from otherminds.training.weak_to_strong.trainer import Trainer

__all__ = ["Design", "Trainer"]
