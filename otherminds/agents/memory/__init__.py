"""What ToM modules remember of a person from one run to the next, on disk and in words."""

from otherminds.agents.memory.facts import Fact
from otherminds.agents.memory.store import Memory, people

__all__ = ["Fact", "Memory", "people"]
