"""Bayesian inverse planning."""

from otherminds.tom.bayes.mind import Bayes

__all__ = ["Bayes"]
