"""Cues in the household: what the person is seen to hold, head for and say, beside what a goal names.

They come from the observer's memory and the floor plan. A hidden matter is where the person takes one of
the goal's things to be.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from otherminds.sim.agent import Briefing
from otherminds.sim.cues.lookout import Cues, columns
from otherminds.sim.household.dynamics import rules
from otherminds.sim.household.dynamics.goals import NEEDS, TARGET, THING, WORTH
from otherminds.sim.household.dynamics.menu import (
    ANSWER,
    MISLEAD,
    OBJECT,
    PICK,
    SWITCH,
    TELL,
    VERB,
    WAIT,
    WALK,
)
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    CONDITION,
    DOING,
    HOUSEMATE,
    IN_HAND,
    LOOKED,
    LOST,
    MET,
    OWES,
    SPOT,
    TICK,
    TRUTH,
    UNKNOWN,
    WHEN,
    WHERE,
    at,
)
from otherminds.sim.household.houses.tables import NEXT, TAP
from otherminds.sim.household.inference.accounts import HouseAccounts
from otherminds.sim.jit import Array
from otherminds.sim.view import View

if TYPE_CHECKING:
    from otherminds.sim.household.world import Household

_VERBS, _LONG_AGO, _LIKELY = MISLEAD + 1, 30, 0.2
_UNRELATED, _MAY_HOLD, _WANTED, _TARGET, _RINSES, _RELATIONS = range(6)
"""How an action's object stands to a goal. A role is a verb, one of these, and whether it is legal."""
_CARRIES_ON = 2 * _VERBS * _RELATIONS


class _Person(NamedTuple):
    seen: bool
    action: int
    """What they are seen to do, or to have just done."""
    at: Array
    beside: Array
    bound: Array
    """These go by furniture: where they stand, their room, and all that their walk's next leg leads to."""


class HouseLookout:
    name, roles = "household 1", _CARRIES_ON + 1

    def __init__(self, world: "Household", briefing: Briefing) -> None:
        self._world, self._person = world, briefing.person
        answers, rows = zip(*map(world.compiled, briefing.goals), strict=True)
        demands = np.zeros((len(rows), max(map(len, rows)), WORTH + 1), np.int64)
        self._weights = np.zeros(demands.shape[:2], np.float32)
        """Goals × demands: 0 past a goal's last, and below 0 for a thing that is disliked."""
        for number, some in enumerate(rows):
            demands[number, : len(some)], self._weights[number, : len(some)] = some, 1
        self._counts, self._answers = [len(some) for some in rows], np.array(answers)
        if (worths := demands[..., WORTH]).any():
            self._weights = np.where(worths, worths / np.abs(worths).max(), self._weights).astype(np.float32)
        self._things, self._targets, self._needs = (demands[..., part] for part in (THING, TARGET, NEEDS))
        self._lay = self._shown = np.full(len(world.roster.things), UNKNOWN)
        """Where each thing was at the last view, and where the person last had the chance to learn it was."""
        self._witnessed = self._borrowed = np.zeros(len(self._lay), bool)

    def read(self, view: View) -> Cues:
        house, things, targets = self._world.tables, self._things, self._targets
        sheet = view.percept.array[TRUTH] if view.agent is None else view.percept.array
        agents, lies, person = sheet[AGENTS], sheet[WHERE, : len(self._lay)], self._follow(view, sheet)
        before, self._lay = self._lay, lies
        self._note_what_they_saw(view, sheet, person.seen)

        odds = np.where((lies > IN_HAND)[:, None], house.usual, 0)
        odds[lies >= 0] = lies[lies >= 0, None] == np.arange(odds.shape[1])
        where, was, borrowed = lies[things], before[things], self._borrowed[things]
        held, unready = where == IN_HAND - self._person, self._needs & ~sheet[CONDITION, things] != 0
        met, known = (where == targets) & ~unready, where >= 0
        # The last entry stands for a hand, which is no piece of furniture.
        here, bound = np.append(person.at, False), np.append(person.bound, False)
        piece, shown = np.maximum(targets, -1), self._shown[things]
        near = [(odds @ pieces)[things] * ~met for pieces in (person.at, person.beside, person.bound)]
        moved, misled = (where != was) & ~borrowed, bound[np.maximum(shown, -1)] & (shown != where)
        demands = columns(
            *(held * person.seen, held & moved, held & unready, held * here[piece], held * bound[piece]),
            *(chance * known for chance in near),
            *(chance * ~known for chance in near),
            *(
                here[piece],
                bound[piece],
                misled,
                known & ~met,
                (where == LOST) & moved,
                (where <= IN_HAND) & ~held,
            ),
            *(met & borrowed, met & ~borrowed, met & moved & (was != UNKNOWN), known & ~met & moved),
            (met & moved) * (1 - house.usual[things, piece]),
            (was == IN_HAND - self._person) & known & ~met,
        )
        verb, subject = house.actions[person.action]
        answered = (verb == ANSWER) & (self._answers == subject)
        unseen = 0 if person.seen else min((agents[TICK] - agents[at(self._person, MET)]) / _LONG_AGO, 1)
        age, owes = min(view.tick / (3 * _LONG_AGO), 1), agents[at(self._person, OWES)] > 0
        common = [person.seen, unseen, age, owes, view.agent is None, view.percept.count > HOUSEMATE]
        common += [(lies == IN_HAND - self._person).any(), agents[at(self._person, DOING)] != WAIT]
        common += [verb == number for number in range(_VERBS)]
        return Cues(
            np.array(common, np.float32),
            np.column_stack([np.einsum("gdn,gd->gn", demands, self._weights), answered]),
            self._roles(view, sheet, person, odds[things] * ~met[..., None], held, held & unready),
            columns(
                *(known, held, met, borrowed, self._witnessed[things], shown == where, shown >= 0, misled),
                *(*near, house.usual[things, np.maximum(where, 0)] * known),
            ),
            HouseAccounts(self._world, self._person, view.percept, things, self._counts, self._shown),
        )

    def _follow(self, view: View, sheet: Array) -> _Person:
        house, agents, pieces = (
            self._world.tables,
            sheet[AGENTS],
            np.arange(len(self._world.roster.furniture)),
        )
        seen = view.agent is None or bool(agents[at(self._person, MET)] == agents[TICK])
        here, action = agents[at(self._person, SPOT)], view.action_of(self._person) or WAIT
        walk = agents[at(self._person, DOING)] if seen else action  # Or they have just left by a door.
        legs, bound = house.ways[0, NEXT, here], np.zeros(len(pieces), bool)
        if house.actions[walk, VERB] == WALK and here >= 0:
            bound = (legs[pieces] == legs[house.actions[walk, OBJECT]]) & (legs[pieces] >= 0)
        return _Person(seen, action or walk, (pieces == here) & seen, house.sight[here, pieces] & seen, bound)

    def _note_what_they_saw(self, view: View, sheet: Array, together: bool) -> None:
        """Until they are seen to learn of a thing, the best guess is where the observer first found it."""
        lies, tick, actions = self._lay, sheet[AGENTS, TICK], self._world.tables.actions
        if view.agent is None:  # An onlooker's view holds their memory itself.
            self._shown = view.percept.array[self._person, WHERE, : len(lies)]
            self._witnessed = np.ones(len(lies), bool)
            return
        learnt = (sheet[WHEN, : len(lies)] == tick) & together
        for event in view.events:
            if actions[event.action, VERB] == TELL and self._person in event.witnesses:
                learnt[actions[event.action, OBJECT]] = True
        missed = (self._shown >= 0) & (sheet[LOOKED, np.maximum(self._shown, 0)] == tick) & together
        self._shown = np.where(learnt | (self._shown == UNKNOWN), lies, np.where(missed, LOST, self._shown))
        self._witnessed = self._witnessed | learnt | missed
        self._borrowed = (self._borrowed | (lies == IN_HAND - view.agent)) & (lies != IN_HAND - self._person)

    def _roles(
        self, view: View, sheet: Array, person: _Person, odds: Array, held: Array, unready: Array
    ) -> Array:
        """`odds` are of where each demand's thing lies, unless it is met. The last two go by demand too."""
        house, wanted, count = self._world.tables, self._weights > 0, len(self._answers)
        chances, firsts = (odds * wanted[..., None]).max(axis=1), house.firsts
        pieces = np.where(chances == 1, _WANTED, (chances > _LIKELY) * _MAY_HOLD)
        goal, demand = np.nonzero(held & wanted & (self._targets >= 0))
        pieces[goal, self._targets[goal, demand]] = _TARGET
        pieces[(unready & wanted).any(axis=1, keepdims=True) & (house.spots[: pieces.shape[1], TAP] > 0)] = (
            _RINSES
        )

        relations = np.full((count, len(house.actions)), _UNRELATED)
        relations[:, :WALK] = (pieces @ person.at)[:, None]
        relations[:, firsts[WALK] : firsts[WALK] + pieces.shape[1]] = pieces
        goal, demand = np.nonzero(wanted & (held | odds.any(axis=2)))
        for verb in (PICK, SWITCH):
            relations[goal, firsts[verb] + self._things[goal, demand]] = _WANTED
        goal = np.flatnonzero(self._answers >= 0)
        relations[goal, firsts[ANSWER] + self._answers[goal]] = _WANTED

        legal = np.empty(len(house.actions), np.int8)
        rules.legal(house, sheet, view.percept.count, self._person, legal)
        roles = 2 * (house.actions[:, VERB] * _RELATIONS + relations) + legal
        if person.seen and (action := rules.busy(sheet, self._person)) >= 0:
            roles[:, action] = _CARRIES_ON
        return roles
