"""Holding a world's compiled rollouts to the Python ones."""

from otherminds.sim.solver import Solver


def agreed_forecast(solver, *arguments):
    """The compiled forecast, once it is seen to equal the Python one."""
    compiled = solver.forecast(*arguments).tolist()
    assert compiled == Solver.forecast(solver, *arguments).tolist()
    return compiled
