"""The PettingZoo, Gymnasium and vector adapters. None of them knows which world it runs."""

from otherminds.envs.aec import AECEnvironment
from otherminds.envs.gym import GymEnvironment
from otherminds.envs.parallel import ParallelEnvironment
from otherminds.envs.policies import as_agent
from otherminds.envs.vector import VectorEnvironment
from otherminds.envs.wrappers import with_credit, with_errands, with_tom

parallel_env = ParallelEnvironment
env = AECEnvironment
gym_env = GymEnvironment
vector_env = VectorEnvironment

__all__ = [
    "as_agent",
    "env",
    "gym_env",
    "parallel_env",
    "vector_env",
    "with_credit",
    "with_errands",
    "with_tom",
]
