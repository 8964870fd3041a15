"""A user's own house, from a YAML file with rooms, furniture, things, goals and a cast.

The house and the places of its things are the same in every episode. The seed picks the true goal, and
whatever the file leaves open about where agents start and what they remember.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from typing import Annotated

from pydantic import AfterValidator, Field

from otherminds.errors import unknown
from otherminds.files.models import Fault, fold, within
from otherminds.files.yaml_file import read_yaml
from otherminds.scenarios.file_keys import CastEntry, Stamp, Weight, read_cast
from otherminds.scenarios.household.backdrop import SceneEntry
from otherminds.scenarios.household.base import MAPPED, Chance, Limit, TaskRandom
from otherminds.scenarios.household.guesses import guesses
from otherminds.sim.attitudes import ATTITUDES
from otherminds.sim.household.dynamics.goals import Appetite, Chore, Stance
from otherminds.sim.household.dynamics.scene import MAX_TICKS
from otherminds.sim.household.dynamics.setting import Setting, stage
from otherminds.sim.household.files.building import build
from otherminds.sim.household.files.references import Given, References
from otherminds.sim.household.files.spelling import GoalEntry, Plan
from otherminds.sim.household.houses.catalogue import PIECES
from otherminds.sim.household.houses.house import House
from otherminds.sim.household.houses.tables import TICKS
from otherminds.sim.household.world import Household
from otherminds.sim.task import Cast, Task
from otherminds.sim.view import ASSISTANT


def _attitude(name: str) -> str:
    if fold(name) not in ATTITUDES:
        raise unknown("attitude", name, ATTITUDES)
    return fold(name)


class WeightedEntry(GoalEntry):
    weight: Weight = 1.0


class HouseFile(Plan, Stamp):
    goals: Annotated[Sequence[WeightedEntry], Field(min_length=1)]
    mapped: Chance = MAPPED
    attitude: Annotated[str, AfterValidator(_attitude)] = "indifferent"
    """The housemate's, toward whichever goal the person has."""
    limit: Limit = None
    scene: SceneEntry | None = None
    cast: CastEntry[GoalEntry] = Field(default_factory=CastEntry[GoalEntry])


class HouseFileScenario:
    """`limit`, `familiar` and `mapped` replace the file's own."""

    version = 1

    def __init__(
        self, path: str, limit: Limit = None, familiar: Chance | None = None, mapped: Chance | None = None
    ) -> None:
        with read_yaml(path, HouseFile) as file:
            house = build(file)
            if file.scene:
                house = replace(house, backdrop=file.scene.backdrop(Path(path).parent, file.furniture))
            self._given = given = References(file, house)
            self._public = [room.name for room in house.rooms if not room.private]
            if not self._public:
                raise Fault(
                    "Every room is private, so the assistant has nowhere to start. Open one.", "rooms"
                )
            _check_usual(house)
            _check_goals(given)
            self.cast = read_cast(file.cast, path, len(given.agents), "'agents'", partial(_own_goal, given))
            if file.attitude != "indifferent":
                _check_attitude(given, self.cast)
        familiar, self._attitude = file.familiar if familiar is None else familiar, file.attitude
        self.world = Household(
            house, given.goals, familiar=familiar, guessing=file.guessing, lying=file.lying
        )
        self.goals, self.prior = self.world.goals, [entry.weight for entry in file.goals]
        self.places = given.places
        self.limit = limit or file.limit or _roomy(self.world)
        self._mapped = file.mapped if mapped is None else mapped

    def task(self, seed: int) -> Task:
        rng, given = TaskRandom(seed), self._given
        rooms = tuple(agent.room or rng.choice(self._public) for agent in given.agents)
        remembered = tuple(
            self._memory(rng, agent, *((self._mapped, 0) if number == ASSISTANT else self.world.recall))
            for number, agent in enumerate(given.agents)
        )
        start = stage(self.world, Setting(rooms, given.places, remembered, given.conditions, given.opened))
        [goal] = rng.choices(self.goals, self.prior)
        cast = self.cast
        if self._attitude != "indifferent" and isinstance(goal, Chore):
            housemate, *guests = cast.others
            stance = Stance(self._attitude == "helping", goal)
            cast = cast._replace(others=(housemate._replace(goal=stance), *guests))
        return Task(self.world, start, self.goals, goal, self.limit, prior=self.prior, cast=cast)

    def _memory(self, rng: Random, agent: Given, familiar: float, guessing: float) -> dict[str, str]:
        """Every thing takes a draw, so that a change to one belief leaves the rest of each seed as it was."""
        drawn = {thing: place for thing, place in self._given.places.items() if rng.random() < familiar}
        guessed = guesses(self.world, rng, guessing) if guessing else {}
        return {
            thing: place for thing, place in (guessed | drawn | agent.remembers).items() if place is not None
        }


def _check_usual(house: House) -> None:
    """A misspelt kind would match no furniture, and so silently change where everyone looks."""
    kinds = dict.fromkeys([*(piece.kind for piece in house.furniture), *PIECES])
    for i, thing in enumerate(house.things):
        for kind in thing.usual:
            if kind not in kinds:
                problem = unknown("kind of furniture", kind, kinds)
                raise Fault(f"The usual places of {thing.name!r}: {problem}", "things", i, "usual")


def _check_goals(given: References) -> None:
    seen: dict[frozenset[object], Chore | Appetite] = {}
    for i, goal in enumerate(given.goals):
        with within("goals", i):
            if isinstance(goal, Chore):
                _check_undone(goal, given)
            wants = frozenset[object](goal.demands if isinstance(goal, Chore) else goal.tastes)
            if (first := seen.setdefault(wants, goal)) is not goal:
                raise Fault(f"The goal '{goal}' repeats '{first}'. Keep one, and give it a weight.")


def _check_attitude(given: References, cast: Cast) -> None:
    if not cast.others:
        raise Fault("Only a housemate has an attitude. Add 'housemate' to 'agents'.", "attitude")
    if cast.others[0].goal is not None:
        raise Fault("The housemate has both an attitude and a goal of their own. Keep one.", "attitude")
    if not all(isinstance(goal, Chore) for goal in given.goals):
        raise Fault("A housemate can't help or hinder tastes. Give every goal 'demands'.", "attitude")


def _check_undone(goal: Chore, given: References) -> None:
    if all(given.places[t] == place and not needs & ~given.conditions[t] for t, place, needs in goal.demands):
        raise Fault(f"The goal '{goal}' is achieved at the start. Start one of its things somewhere else.")


def _own_goal(given: References, entry: GoalEntry | None, agent: int) -> Chore | None:
    if entry is None:
        return None
    if entry.tastes:
        raise Fault(f"Only the person can have tastes. Give agent {agent} 'demands'.")
    goal = given.chore(entry)
    _check_undone(goal, given)
    if any(demand.place is None for demand in goal.demands):
        raise Fault(f"Only the person can want a thing in hand. Give agent {agent}'s demand a place.")
    return goal


def _roomy(world: Household) -> int:
    """Time to search the whole house twice, and for a slow or noisy person to fetch each thing."""
    house, trip = world.house, int(world.tables.ways[0, TICKS].max()) + 5
    trips = 10 * max(len(goal.demands) for goal in world.goals) + 2 * len(house.rooms)
    return min(trip * trips + 10 * len(house.furniture), MAX_TICKS)
