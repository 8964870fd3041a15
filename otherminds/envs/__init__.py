"""The PettingZoo, Gymnasium and vector adapters. None of them knows which world it runs."""

from otherminds.envs.aec import AECEnvironment
from otherminds.envs.gym import GymEnvironment
from otherminds.envs.parallel import ParallelEnvironment
from otherminds.envs.vector import VectorEnvironment

parallel_env = ParallelEnvironment
env = AECEnvironment
gym_env = GymEnvironment
vector_env = VectorEnvironment

__all__ = ["env", "gym_env", "parallel_env", "vector_env"]
