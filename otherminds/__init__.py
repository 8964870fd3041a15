"""Embodied worlds for assistants that infer what a person wants and believes, and then help."""

import importlib
from typing import TYPE_CHECKING, Any

from otherminds._registration import register_with_gymnasium
from otherminds.errors import InputError, TransientError

__all__ = [
    "Agent",
    "Briefing",
    "Cast",
    "Episode",
    "Estimate",
    "Event",
    "Hypothesis",
    "InputError",
    "Lineup",
    "Mind",
    "Recording",
    "Role",
    "Scenario",
    "Task",
    "TransientError",
    "View",
    "World",
    "answer",
    "as_agent",
    "env",
    "gym_env",
    "load_results",
    "load_scenario",
    "load_world",
    "local_ray",
    "parallel_env",
    "read_recordings",
    "record",
    "run_experiment",
    "vector_env",
    "with_credit",
    "with_errands",
    "with_tom",
]

_EXPORTS = {
    "otherminds.agents.lineup": ("Lineup",),
    "otherminds.envs": (
        "as_agent",
        "env",
        "gym_env",
        "parallel_env",
        "vector_env",
        "with_credit",
        "with_errands",
        "with_tom",
    ),
    "otherminds.experiments.answering": ("answer",),
    "otherminds.experiments.batch": ("run_experiment",),
    "otherminds.experiments.results": ("load_results",),
    "otherminds.experiments.workers.cluster": ("local_ray",),
    "otherminds.scenarios": ("load_scenario",),
    "otherminds.scenarios.laying_out": ("load_world",),
    "otherminds.sim.agent": ("Agent", "Briefing"),
    "otherminds.sim.episode": ("Episode",),
    "otherminds.sim.recording": ("Recording", "read_recordings", "record"),
    "otherminds.sim.task": ("Cast", "Role", "Scenario", "Task"),
    "otherminds.sim.view": ("Event", "View"),
    "otherminds.sim.world": ("World",),
    "otherminds.tom.mind": ("Estimate", "Hypothesis", "Mind"),
}
"""These load on first use, because they bring numba or pyarrow with them."""

if TYPE_CHECKING:
    from otherminds.agents.lineup import Lineup
    from otherminds.envs import (
        as_agent,
        env,
        gym_env,
        parallel_env,
        vector_env,
        with_credit,
        with_errands,
        with_tom,
    )
    from otherminds.experiments.answering import answer
    from otherminds.experiments.batch import run_experiment
    from otherminds.experiments.results import load_results
    from otherminds.experiments.workers.cluster import local_ray
    from otherminds.scenarios import load_scenario
    from otherminds.scenarios.laying_out import load_world
    from otherminds.sim.agent import Agent, Briefing
    from otherminds.sim.episode import Episode
    from otherminds.sim.recording import Recording, read_recordings, record
    from otherminds.sim.task import Cast, Role, Scenario, Task
    from otherminds.sim.view import Event, View
    from otherminds.sim.world import World
    from otherminds.tom.mind import Estimate, Hypothesis, Mind

    __version__: str
else:

    def __getattr__(name: str) -> Any:
        if name == "__version__":
            from importlib.metadata import version

            return version(__name__)
        for module, names in _EXPORTS.items():
            if name in names:
                return getattr(importlib.import_module(module), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__, "__version__"})


register_with_gymnasium()
