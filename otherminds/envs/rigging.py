"""What an environment asks of a body: cameras for the agents that it drives, and low-level moves."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from otherminds.errors import InputError, unknown
from otherminds.scenarios import load_scenario
from otherminds.sim.body import Rig
from otherminds.sim.task import Scenario

ACTIONS = ("tools", "low-level")
SIZE, _SMALLEST, _LARGEST = 256, 16, 2048


def rigged(
    spec: Any,
    options: Mapping[str, Any],
    driven: tuple[int, ...],
    observation: str,
    actions: str,
    resolution: int | None,
) -> Scenario:
    if actions not in ACTIONS:
        raise unknown("kind of actions", actions, ACTIONS)
    cameras, steered = observation == "cameras", actions == "low-level"
    if resolution is not None and not cameras:
        raise InputError(
            "`resolution` is the side of the cameras' frames. Add observation='cameras', or leave it out."
        )
    if resolution is not None and not (isinstance(resolution, int) and _SMALLEST <= resolution <= _LARGEST):
        raise InputError(
            f"The resolution is {resolution!r}. Give a whole number of pixels from {_SMALLEST} to {_LARGEST}."
        )
    scenario = load_scenario(spec, **options)
    if not cameras and not steered:
        return scenario
    from otherminds.scenarios.embodied import Embodied

    if not isinstance(scenario, Embodied):
        wish = "Cameras" if cameras else "Low-level actions"
        raise InputError(f"{wish} need a body. Choose a household scenario, and add body='habitat'.")
    return replace(scenario, rig=Rig(driven, (resolution or SIZE) if cameras else None, steered))
