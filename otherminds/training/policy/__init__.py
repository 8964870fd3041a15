"""Training a policy by PPO."""

from otherminds.training.policy.design import Design
from otherminds.training.policy.trainer import Trainer

__all__ = ["Design", "Trainer"]
