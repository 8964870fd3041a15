"""Bayesian inverse planning."""

from otherminds.tom.bayes.filter import Bayes

__all__ = ["Bayes"]
