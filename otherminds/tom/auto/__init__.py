"""AutoToM: choose the agent model to fit the question, then do inverse planning in it."""

from otherminds.tom.auto.mind import Auto

__all__ = ["Auto"]
