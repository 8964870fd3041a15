"""The steps of marking a house on a scene: draft it, chart it, and check it."""

from pathlib import Path

from otherminds.errors import InputError
from otherminds.files.models import check as check_model
from otherminds.scenarios.household.backdrop import SceneEntry
from otherminds.scenarios.household.drafting import text
from otherminds.scenarios.household.file import HouseFileScenario
from otherminds.sim.household.habitat import staging
from otherminds.sim.household.habitat.client import Simulator
from otherminds.sim.household.habitat.inspection import inspect
from otherminds.sim.household.habitat.scouting import Chart, scout
from otherminds.sim.household.houses.house import House


def draft(scene: str, dataset: Path | None, up: str | None, floor: float | None, folder: Path) -> str:
    """The text of a house file that is to be kept in `folder`."""
    given = {"path": scene, "dataset": dataset and str(dataset), "up": up, "floor": floor}
    backdrop = check_model(SceneEntry, given).backdrop(Path())
    return text.spell(text.draft(backdrop, scout(staging.bare(backdrop))), folder)


def charted(file: Path) -> tuple[House, Chart]:
    house = HouseFileScenario(str(file)).world.house
    return house, scout(staging.stage(house, house.roster))


def check(file: Path) -> None:
    """It refuses a house that Habitat can't run, or in which a thing can't be found."""
    scenario = HouseFileScenario(str(file))
    try:
        pixels = inspect(Simulator(scenario.world.house), scenario.places).pixels
    except InputError as error:
        raise error.at(file) from None
    if unseen := next((thing for thing, count in pixels.items() if not count), None):
        problem = (
            f"In Habitat, {unseen!r} can't be seen from where one stands at {scenario.places[unseen]!r}."
        )
        raise InputError(f"{problem} Check that piece's height and its 'stand', or put less there.").at(file)
