"""A choice in the household, in few words, since a language model reads it for every hypothesis."""

from collections.abc import Iterable
from itertools import groupby

import numpy as np

from otherminds.sim.choices import Choice
from otherminds.sim.household import words
from otherminds.sim.household.dynamics.goals import NEEDS, TARGET, THING, WORTH, Appetite, is_met
from otherminds.sim.household.dynamics.menu import ANSWER, FORGO, PICK, PLACE, SWITCH, WALK, WASH
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    AJAR,
    ANSWERING,
    CONDITION,
    HELD,
    NOTHING,
    OWES,
    SPOT,
    WHERE,
    Memory,
    at,
)
from otherminds.sim.household.houses.house import CLEAN, FILLED, ON
from otherminds.sim.household.houses.tables import CONTAINER, NEXT, ROOM, TAP
from otherminds.sim.household.inference.beliefs import chances
from otherminds.sim.household.world import Household
from otherminds.sim.jit import Array
from otherminds.sim.view import Goal

_WANTED = {CLEAN: "clean", FILLED: "filled", ON: "switched-on"}
_LACKING = {CLEAN: "dirty", FILLED: "empty", ON: "switched-off"}
_VERBS = {PLACE: "put down", WASH: "wash", WALK: "go to", PICK: "take", SWITCH: "switch", FORGO: "give up"}


class HouseNarrator:
    def __init__(self, world: Household, agent: int) -> None:
        self._world, self._agent, self._pilot = world, agent, world.solver.pilot(agent)
        self._rooms = world.tables.spots[:, ROOM].tolist()

    def __call__(self, memory: Memory, goal: Goal) -> Choice:
        sheet, (answer, rows) = memory.array, self._world.compiled(goal)
        held = int(sheet[AGENTS, at(self._agent, HELD)])
        unmet = [row for row in rows if not is_met(sheet, row) and row[WORTH] >= 0]
        if held == NOTHING:
            found = [self._whereabouts(memory, row) for row in unmet]
            belief, load = "; ".join(said for said, _ in found), ""
            bound = [place for _, place in found]
        else:  # Until it is put down, where the other things are makes no difference.
            row = next((row for row in unmet if row[THING] == held), None)
            lacking = 0 if row is None else int(row[NEEDS] & ~sheet[CONDITION, held])
            taps = np.flatnonzero(self._world.tables.spots[:, TAP] * (lacking & ~ON)).tolist()
            belief = "; ".join(f"tap at {self._piece(tap)}" for tap in taps)
            load = f", holding {self._thing(held, lacking, _LACKING)}"
            bound = taps or ([] if row is None else [int(row[TARGET])])
        facts = ("Goal", self._goal(goal)), ("Belief", belief), ("State", self._position(sheet, bound) + load)
        actions = self._open_to(memory, goal, answer)
        return Choice(facts, tuple(map(self._option, actions)), tuple(actions))

    def _open_to(self, memory: Memory, goal: Goal, answer: int) -> list[int]:
        """The next leg of each walk, and whatever can be done on the spot. A question is simply answered."""
        firsts = self._world.tables.firsts.tolist()
        if memory.array[AGENTS, at(self._agent, OWES)] == ANSWERING and answer >= 0:
            return [firsts[ANSWER] + answer]
        aimless = np.flatnonzero(np.isfinite(self._pilot.costs(memory, None))).tolist()
        return aimless + [firsts[FORGO]] * isinstance(goal, Appetite)

    def _option(self, action: int) -> str:
        verb, name = int(self._world.tables.actions[action, 0]), self._world.actions[action]
        if verb in (WALK, PICK, SWITCH):
            return f"{_VERBS[verb]} {name.partition(' ')[2]}"
        return _VERBS.get(verb, name)

    def _goal(self, goal: Goal) -> str:
        if isinstance(goal, Appetite):
            return goal.name
        parts = []
        for target, rows in groupby(self._world.compiled(goal)[1].tolist(), lambda row: row[TARGET]):
            things = ", ".join(self._thing(row[THING], row[NEEDS], _WANTED) for row in rows)
            parts.append(f"bring {things} to {self._piece(target)}" if target >= 0 else f"hold {things}")
        return "; ".join(parts)

    def _whereabouts(self, memory: Memory, row: Array) -> tuple[str, int]:
        """Where the thing of a demand is thought to be, in words and as a place."""
        thing, roster = int(row[THING]), self._world.roster
        name, place = roster.things[thing], int(memory.array[WHERE, thing])
        if place == row[TARGET]:
            name = self._thing(thing, int(row[NEEDS] & ~memory.array[CONDITION, thing]), _LACKING)
        if place >= 0:
            return f"{name} at {self._piece(place)}", place
        if holder := words.place_name(self._world, place):
            return f"{name} with {holder}", place
        odds = np.empty(len(roster.furniture))
        chances(self._world.tables, memory.array, thing, odds, False)
        place = int(odds.argmax())
        return f"{name} maybe at {self._piece(place)}", place

    def _position(self, sheet: Array, bound: Iterable[int]) -> str:
        """Where the agent stands, and the way to each place that is more than one door off."""
        house, roster = self._world.tables, self._world.roster
        here = int(sheet[AGENTS, at(self._agent, SPOT)])
        said = f"in {roster.rooms[self._rooms[here]]}"
        if here < len(roster.furniture):
            shut = house.spots[here, CONTAINER] and not sheet[AJAR, here]
            said += f", at {'shut ' if shut else ''}{roster.furniture[here]}"
        legs = {self._rooms[to]: int(house.ways[0, NEXT, here, to]) for to in bound if to >= 0}
        for room, leg in legs.items():
            if leg >= 0 and self._rooms[leg] != room:
                said += f", {roster.rooms[room]} via {roster.rooms[self._rooms[leg]]}"
        return said

    def _piece(self, piece: int) -> str:
        return f"{self._world.roster.furniture[piece]} in {self._world.roster.rooms[self._rooms[piece]]}"

    def _thing(self, thing: int, conditions: int, adjectives: dict[int, str]) -> str:
        said = [adjective for bit, adjective in adjectives.items() if conditions & bit]
        return " ".join([*said, self._world.roster.things[thing]])
