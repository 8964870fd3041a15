"""What a file says about a house that is already built: how things stand in it, and what can be wanted."""

from collections.abc import Sequence
from typing import NamedTuple

from otherminds.files.models import Fault, fold, within
from otherminds.files.names import Names
from otherminds.sim.household.dynamics.goals import Appetite, Chore, Demand
from otherminds.sim.household.files.spelling import (
    HAND,
    MAX_DEMANDS,
    AgentEntry,
    GoalEntry,
    Plan,
    bits,
    condition_names,
)
from otherminds.sim.household.houses.house import CLEAN, FILLED, House
from otherminds.sim.household.words import AGENT_NAMES
from otherminds.sim.view import ASSISTANT


class Given(NamedTuple):
    """As much of an agent's start as the file gives. A thing that they have never seen is at None."""

    room: str | None
    remembers: dict[str, str | None]


class References:
    """Everything in a plan that refers to its house by name, checked and spelt as the house spells it."""

    def __init__(self, plan: Plan, house: House) -> None:
        self._house, self._can_be = house, {thing.name: thing.can_be for thing in house.things}
        self._rooms = Names("room", "rooms", house.roster.rooms)
        self._pieces = Names("furniture", "furniture", house.roster.furniture)
        self._things = Names("thing", "things", house.roster.things)

        self.opened = frozenset(entry.name for entry in plan.furniture if entry.open)
        self.places, self.conditions = dict[str, str](), dict[str, int]()
        for i, thing in enumerate(plan.things):
            with within("things", i):
                self.places[thing.name] = self._pieces.find(
                    thing.place, f"The place of {thing.name!r}", "place"
                )
                self.conditions[thing.name] = self._possible(thing.name, thing.conditions)

        self.agents: list[Given] = []
        for agent, name in enumerate(AGENT_NAMES):
            if agent <= ASSISTANT or name in plan.agents:
                with within("agents", name):
                    self.agents.append(self._agent(agent, plan.agents.get(name, AgentEntry())))

        Names("goal", "goals", (entry.name for entry in plan.goals))
        self.goals: list[Chore | Appetite] = []
        for i, goal in enumerate(plan.goals):
            with within("goals", i):
                self.goals.append(self.chore(goal) if goal.demands else self._appetite(goal))

    def chore(self, entry: GoalEntry) -> Chore:
        about, demands = f"The goal {entry.name!r}", list[Demand]()
        if len(entry.demands) > MAX_DEMANDS:
            raise Fault(f"{about} passes the limit of {MAX_DEMANDS} demands. List fewer.", "demands")
        for i, demand in enumerate(entry.demands):
            with within("demands", i):
                thing = self._things.find(demand.thing, about, "thing")
                place = (
                    None if fold(demand.place) == HAND else self._pieces.find(demand.place, about, "place")
                )
                needs = self._possible(thing, demand.conditions)
                if any(earlier.thing == thing for earlier in demands):
                    raise Fault(f"{about} has two demands on {thing!r}. Put its conditions in one.")
                if place is None and any(earlier.place is None for earlier in demands):
                    raise Fault(f"{about} wants two things in hand, which holds one. Give {thing!r} a place.")
                wet = condition_names(needs & ~self.conditions[thing] & (CLEAN | FILLED))
                if wet and not any(piece.tap for piece in self._house.furniture):
                    raise Fault(f"{about} wants {thing!r} {wet[0]}, but the house has no tap. Add a sink.")
            demands.append(Demand(thing, place, needs))
        return Chore(entry.name, tuple(demands))

    def _appetite(self, entry: GoalEntry) -> Appetite:
        about, tastes = f"The goal {entry.name!r}", dict[str, int]()
        if len(entry.tastes) > MAX_DEMANDS:
            raise Fault(f"{about} passes the limit of {MAX_DEMANDS} tastes. List fewer.", "tastes")
        for spelt, worth in entry.tastes.items():
            with within("tastes", spelt):
                if (thing := self._things.find(spelt, about)) in tastes:
                    raise Fault(f"{about} has {thing!r} twice. Keep one.")
            tastes[thing] = worth
        return Appetite(entry.name, tuple(tastes.items()))

    def _possible(self, thing: str, conditions: Sequence[str]) -> int:
        if odd := condition_names(bits(conditions) & ~self._can_be[thing]):
            problem = f"{thing!r} can't be {odd[0]!r}. Leave that out, or list it under the thing's 'can_be'."
            raise Fault(problem, "conditions")
        return bits(conditions)

    def _agent(self, agent: int, entry: AgentEntry) -> Given:
        name = AGENT_NAMES[agent]
        room = None if entry.room is None else self._rooms.find(entry.room, f"The {name}'s start", "room")
        if agent == ASSISTANT and any(other.private for other in self._house.rooms if other.name == room):
            raise Fault(f"The assistant starts in {room!r}, which is private. Start it elsewhere.", "room")
        about, remembers = f"What the {name} remembers", dict[str, str | None]()
        for spelt, place in entry.remembers.items():
            with within("remembers", spelt):
                if (thing := self._things.find(spelt, about)) in remembers:
                    raise Fault(f"{about} has {thing!r} twice. Keep one.")
                remembers[thing] = None if place is None else self._pieces.find(place, about)
        return Given(room, remembers)
