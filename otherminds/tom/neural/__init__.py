"""A learned reader of people, in the manner of ToMnet."""

from otherminds.tom.neural.mind import Neural

__all__ = ["Neural"]
