"""`programs`: a person as a short program, inferred by sequential Monte Carlo (ROTE, arXiv 2510.01272)."""

from otherminds.tom.programs.mind import Programs

__all__ = ["Programs"]
