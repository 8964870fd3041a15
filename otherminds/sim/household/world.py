"""The household as a `World`."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, cast

import numpy as np

from otherminds.errors import InputError
from otherminds.sim.body import Body
from otherminds.sim.household import words
from otherminds.sim.household.dynamics import encoding, goals, rules
from otherminds.sim.household.dynamics.goals import Appetite, Chore
from otherminds.sim.household.dynamics.menu import TELL, VERB, menu
from otherminds.sim.household.dynamics.overlooking import OVERLOOK
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    AJAR,
    CONDITION,
    HELD,
    MET,
    NEVER,
    NOTHING,
    SPOT,
    TICK,
    TRUTH,
    WHERE,
    Memory,
    Scene,
    at,
)
from otherminds.sim.household.houses.body import Survey
from otherminds.sim.household.houses.house import CONDITIONS, Furniture, House, Point, Room, Roster
from otherminds.sim.household.houses.tables import spot_points, tabulate
from otherminds.sim.household.inference.sightings import co_witnesses, sightings
from otherminds.sim.jit import Array
from otherminds.sim.view import IDLE, Event, Goal, Sighting, View
from otherminds.sim.world import World

if TYPE_CHECKING:
    from otherminds.sim.household.solver import HouseSolver

FAMILIAR = 0.7


class Household(World):
    """One house, with the goals that can be asked about and answered with.

    The rest is common knowledge: the chances that a person is `familiar` with where any one thing is at
    the start, and that they are `guessing` at it if not, and whether housemates are given to `lying`.
    With a body's `survey`, walks are as long as it found them, and agents may overlook what is in their room.
    """

    name = "household"

    def __init__(
        self,
        house: House,
        goals: Sequence[Chore | Appetite],
        roster: Roster | None = None,
        familiar: float = FAMILIAR,
        survey: Survey | None = None,
        guessing: float = 0.0,
        lying: bool = False,
    ) -> None:
        self.house, self.goals, self.roster = house, tuple(goals), roster or house.roster
        self.familiar, self.guessing, self.lying = familiar, guessing, lying
        forgoing = any(isinstance(goal, Appetite) for goal in goals)
        self._offers = tuple(goal.name for goal in goals), forgoing, lying
        self.actions, parts, firsts = menu(self.roster, *self._offers)
        self.survey, tables = survey, tabulate(house, self.roster, survey, parts, firsts)
        self.tables = tables._replace(overlook=OVERLOOK) if survey else tables
        self._compiled: dict[Goal, tuple[int, Array]] = {}

    def surveyed(self, survey: Survey) -> Self:
        return type(self)(
            self.house, self.goals, self.roster, self.familiar, survey, self.guessing, self.lying
        )

    @cached_property
    def rooms(self) -> dict[int, Room]:
        """Those that the house has, by their numbers in the roster."""
        return {self.roster.rooms.index(room.name): room for room in self.house.rooms}

    @cached_property
    def pieces(self) -> dict[int, Furniture]:
        return {self.roster.furniture.index(piece.name): piece for piece in self.house.furniture}

    @cached_property
    def points(self) -> list[Point]:
        """Of the spots."""
        return [(x, y) for x, y in spot_points(self.house, self.roster).points.tolist()]

    @property
    def recall(self) -> tuple[float, float]:
        return float(self.familiar), float(self.guessing)

    def step(self, state: Scene, actions: Sequence[int], rng: np.random.Generator) -> Scene:
        array = state.array.copy()
        rules.step(self.tables, array, np.array(actions))
        return Scene(array)

    def achieved(self, state: Scene, goal: Goal) -> bool:
        return goals.achieved(state.array[TRUTH], self.compiled(goal)[1])

    def shortfall(self, state: Scene, goal: Goal) -> float:
        return goals.shortfall(state.array[TRUTH], self.compiled(goal)[1])

    def perceive(self, state: Scene, agent: int) -> Memory:
        return state.memory(agent)

    def sees(self, state: Scene, agent: int, other: int) -> bool:
        agents = state.array[agent, AGENTS]
        return bool(agents[at(other, MET)] == agents[TICK])

    def legal(self, state: Scene, agent: int) -> Array:
        mask = np.empty(len(self.actions), np.int8)
        rules.legal(self.tables, state.array[agent], state.count, agent, mask)
        return mask

    def busy(self, state: Scene, agent: int) -> int | None:
        action = rules.busy(state.array[TRUTH], agent)
        return None if action < 0 else action

    def burdened(self, state: Scene, agent: int) -> bool:
        return bool(state.array[TRUTH, AGENTS, at(agent, HELD)] != NOTHING)

    def speaks(self, action: int) -> bool:
        return bool(self.tables.actions[action, VERB] >= TELL)

    def count(self, state: Scene) -> int:
        return state.count

    def has(self, state: Scene, agent: int) -> bool:
        return agent < state.count and bool(state.array[TRUTH, AGENTS, at(agent, SPOT)] >= 0)

    def without(self, state: Scene, agent: int) -> Scene:
        """It keeps its number, but is out of the house."""
        array = state.array.copy()
        array[:, AGENTS, at(agent, SPOT)], array[:, AGENTS, at(agent, MET)] = -1, NEVER
        return Scene(array)

    def describe(self, state: Scene | Memory) -> str:
        """A scene graph: of the whole house for a state, and of what is in view for a percept."""
        if isinstance(state, Memory):
            own = state.figures[state.agent] if state.figures else None
            return words.scene_graph(
                self, state.array, state.count, only_in_view=True, shown=own and own.furniture
            )
        return words.scene_graph(self, state.array[TRUTH], state.count, only_in_view=False)

    def events(self, before: Scene, actions: tuple[int, ...]) -> tuple[Event, ...]:
        """A walk shows only its next leg. Speech fills the room, and a lie passes for a report."""
        events = []
        for event in super().events(before, actions):
            agent, action, said = event.agent, event.action, None
            if self.speaks(action):
                if rules.is_legal(self.tables, before.array[agent], before.count, agent, action):
                    said = words.utterance(self, before.memory(agent), action)
                else:  # Speech that the rules refuse is never heard.
                    action = IDLE
            spot = int(before.array[TRUTH, AGENTS, at(agent, SPOT)])
            witnesses = event.witnesses if said is None else self._in_earshot(before, spot)
            events.append(Event(agent, rules.apparent(self.tables, agent, spot, action), witnesses, said))
        return tuple(events)

    def view(
        self,
        state: Scene,
        agent: int | None,
        tick: int = 0,
        events: tuple[Event, ...] = (),
        denied: tuple[Goal, ...] = (),
    ) -> View:
        """Through a camera, one knows of only those other witnesses who are in view."""
        view = super().view(state, agent, tick, events, denied)
        if agent is None or not state.figures:
            return view
        return view._replace(events=tuple(co_witnesses(view.percept, event) for event in view.events))

    def _in_earshot(self, state: Scene, spot: int) -> frozenset[int]:
        spots = (state.array[TRUTH, AGENTS, at(agent, SPOT)] for agent in range(state.count))
        return frozenset(
            agent for agent, there in enumerate(spots) if there >= 0 and self.tables.sight[spot, there]
        )

    def sightings(self, view: View) -> Iterable[Sighting]:
        return sightings(self, view)

    @cached_property
    def solver(self) -> "HouseSolver":
        from otherminds.sim.household.solver import HouseSolver

        return HouseSolver(self)

    def compiled(self, goal: Goal) -> tuple[int, Array]:
        """The goal's number among those that can be named, or -1, and its rows."""
        if goal not in self._compiled:
            number = self.goals.index(goal) if goal in self.goals else -1
            self._compiled[goal] = number, goals.goal_rows(cast(Any, goal), self.roster)
        return self._compiled[goal]

    def shapes(self, state: Scene) -> Mapping[str, tuple[int, ...]]:
        return encoding.shapes(self.roster, state.count, len(self.actions))

    def encode(self, view: View, out: Array) -> None:
        last = np.full(view.percept.count, -1)
        for event in view.events:
            last[event.agent] = event.action
        sheet, agent = (
            (view.percept.array[TRUTH], -1) if view.agent is None else (view.percept.array, view.agent)
        )
        encoding.encode(self.tables, sheet, len(self.roster.rooms), agent, last, out)

    def save(self, start: Scene, goals: Sequence[Goal]) -> dict[str, Any]:
        from otherminds.sim.household.files import schema

        return schema.write(self, start)

    @classmethod
    def load(cls, record: Mapping[str, Any]) -> tuple[Self, Scene, tuple[Goal, ...]]:
        from otherminds.sim.household.files import schema

        world, start = schema.read(cls, record)
        return world, start, world.goals

    @cached_property
    def recorded_actions(self) -> tuple[str, ...]:
        """A recording knows only this house. An attempt on what it lacks does nothing, so it is a wait."""
        known = set(menu(self.house.roster, *self._offers)[0])
        return tuple(name if name in known else self.actions[IDLE] for name in self.actions)

    def recorded_body(self, start: Scene, answers: Sequence[Any] | None) -> Body | None:
        from otherminds.sim.household.embodied.recorded import read_answers

        if (answers is None) != (self.survey is None):
            raise InputError(
                "An episode with a body has both its 'survey' and its 'answers'. Record it again."
            )
        return None if answers is None else read_answers(self, start, answers)

    def summary(self, state: Scene) -> dict[str, Any]:
        truth = state.array[TRUTH]
        places = (words.place_name(self, place) for place in truth[WHERE].tolist())
        return {
            "agents": [words.spot_name(self, truth[AGENTS, at(agent, SPOT)]) for agent in range(state.count)],
            "things": {name: place for name, place in zip(self.roster.things, places, strict=False) if place},
            "conditions": {
                name: [condition for condition, bit in CONDITIONS.items() if bits & bit]
                for name, bits in zip(self.roster.things, truth[CONDITION].tolist(), strict=False)
                if bits
            },
            "open": sorted(
                name for name, ajar in zip(self.roster.furniture, truth[AJAR], strict=False) if ajar
            ),
        }
