"""`programs`: a person as a short program, inferred by sequential Monte Carlo (ROTE, arXiv 2510.01272)."""

from otherminds.tom.programs.mind import Programs
from otherminds.tom.programs.written.person import sandboxed
from otherminds.tom.programs.written.program import PythonProgram

__all__ = ["Programs", "PythonProgram", "sandboxed"]
