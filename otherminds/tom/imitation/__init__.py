"""Baselines that copy what the person did before, with no notion of why."""

from otherminds.tom.imitation.cloning import Cloning
from otherminds.tom.imitation.ngram import Ngram

__all__ = ["Cloning", "Ngram"]
