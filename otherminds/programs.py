"""A person as a program: what the files that `programs` writes import, and what a proposer gives."""

from otherminds.sim.programs.language import Clause, Program
from otherminds.sim.programs.runtime import person
from otherminds.tom.programs.written.person import sandboxed
from otherminds.tom.programs.written.program import PythonProgram

__all__ = ["Clause", "Program", "PythonProgram", "person", "sandboxed"]
