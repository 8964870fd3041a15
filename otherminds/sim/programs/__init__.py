"""A small language of behaviour, shared by every world: its syntax, its machine, and its form in Python."""

from otherminds.sim.programs.language import Clause, Program
from otherminds.sim.programs.runtime import person

__all__ = ["Clause", "Program", "person"]
