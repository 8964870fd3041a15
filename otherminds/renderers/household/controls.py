"""The household by mouse: what is under the pointer, and what the player could do with it.

Everything here follows from the player's own memory, so an offer gives nothing away.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

import pygame
from pygame import Rect

from otherminds.renderers.controls import Controls, Offer, Target
from otherminds.renderers.household.agents import figure_size, poses
from otherminds.renderers.household.plan import Plan
from otherminds.renderers.snapshot import Moment, Snapshot
from otherminds.sim.household.dynamics import menu
from otherminds.sim.household.dynamics.scene import AGENTS, AJAR, CONDITION, HELD, SPOT, TRUTH, WHERE, at
from otherminds.sim.household.houses.house import CLEAN, FILLED, ON
from otherminds.sim.household.words import AGENT_NAMES, at_place
from otherminds.sim.household.world import Household
from otherminds.sim.view import IDLE

_REACH = 14
"""Pixels round a piece of furniture in which a click still means it."""
_POINTED = {
    *(menu.OPEN, menu.CLOSE, menu.PLACE, menu.WASH, menu.FILL, menu.WALK),
    *(menu.PICK, menu.SWITCH, menu.TELL, menu.ASK, menu.ANSWER, menu.MISLEAD),
}
"""The verbs that are offered on what they apply to. Any other gets a button."""


class HouseholdControls(Controls):
    def __init__(self, world: Household, plan_in: Callable[[Rect], Plan]) -> None:
        super().__init__(world)
        self._world, self._plan_in = world, plan_in
        parts = [(verb, topic) for verb, topic in world.tables.actions.tolist()]
        self._parts, self._actions = parts, {part: action for action, part in enumerate(parts)}

    def keys(self, players: int) -> Sequence[Mapping[int, int]]:
        return [{pygame.K_SPACE: IDLE}]

    def instructions(self, players: int) -> Sequence[tuple[str, str]]:
        return [("Click", "a room, furniture or someone"), ("Space", "wait")]

    def buttons(self, snapshot: Snapshot, legal: Sequence[bool]) -> Sequence[Offer]:
        return [
            Offer(self._names[action].capitalize(), (action,))
            for action, (verb, _) in enumerate(self._parts)
            if legal[action] and verb not in _POINTED
        ]

    def target(
        self, box: Rect, snapshot: Snapshot, legal: Sequence[bool], point: tuple[int, int]
    ) -> Target | None:
        plan = self._plan_in(box)
        footprints = {number: plan.footprint(piece) for number, piece in plan.pieces.items()}
        # Someone who stands in front of a piece mustn't keep the player from using it.
        on_furniture = any(area.collidepoint(point) for area in footprints.values())
        posed = {} if on_furniture else poses(plan, Moment.at(snapshot), figure_size(plan))
        for agent, pose in posed.items():
            if agent != snapshot.viewer and pose.box.collidepoint(point) and (talk := self._talk(legal)):
                return Target(AGENT_NAMES[agent], pose.box, talk)
        near = [n for n, area in footprints.items() if area.inflate(_REACH, _REACH).collidepoint(point)]
        if near:
            number = min(near, key=lambda n: pygame.Vector2(point).distance_to(footprints[n].center))
            offers = list(self._uses(plan, snapshot, legal, number))
            return Target(plan.pieces[number].name, footprints[number], offers)
        for number, room in plan.rooms.items():
            if plan.rect(room.box).collidepoint(point):
                walk = self._actions[menu.WALK, len(self._world.roster.furniture) + number]
                offers = [Offer(f"Go to the {room.name}", approach=walk)] if legal[walk] else []
                return Target(room.name, plan.rect(room.box), offers)
        return None

    def replies(self, snapshot: Snapshot, legal: Sequence[bool]) -> Sequence[Offer]:
        heard = [
            self._parts[speech.action]
            for speech in snapshot.said
            if speech.speaker != snapshot.viewer and speech.action is not None
        ]
        asked = [topic for verb, topic in heard if verb == menu.ASK]
        if asked and snapshot.goal in self._world.goals:
            wanted = self._world.goals.index(snapshot.goal)
            if legal[answer := self._actions[menu.ANSWER, wanted]]:
                label = "Yes, that’s right" if wanted in asked else f"No, I want {snapshot.goal}"
                return [Offer(label, (answer,), aside=True), Offer("Say nothing", (IDLE,), aside=True)]
        if any(verb == menu.TELL for verb, _ in heard):
            return [Offer("Thanks", (IDLE,))]
        return [Offer("Carry on", aside=True)] if heard else []

    def _talk(self, legal: Sequence[bool]) -> list[Offer]:
        def offers(wanted: int, topics: Sequence[str]) -> tuple[Offer, ...]:
            parts = enumerate(self._parts)
            return tuple(Offer(topics[t], (a,)) for a, (verb, t) in parts if verb == wanted and legal[a])

        headings = [
            Offer("Ask if they want…", more=offers(menu.ASK, [str(goal) for goal in self._world.goals])),
            Offer("Say where to find…", more=offers(menu.TELL, self._world.roster.things)),
        ]
        return [heading for heading in headings if heading.more]

    def _uses(self, plan: Plan, snapshot: Snapshot, legal: Sequence[bool], number: int) -> Iterator[Offer]:
        assert snapshot.viewer is not None
        known, piece, walk = (
            snapshot.state.array[TRUTH],
            plan.pieces[number],
            self._actions[menu.WALK, number],
        )
        here, held = (int(known[AGENTS, at(snapshot.viewer, name)]) for name in (SPOT, HELD))
        if here != number and not legal[walk]:
            return
        inside = [thing for thing in plan.things if known[WHERE, thing] == number]
        opening = (menu.OPEN,) if piece.container else ()
        if piece.container and not known[AJAR, number]:
            yield Offer(f"Open the {piece.name}", opening, walk)
        if held >= 0:
            load, lacking = plan.things[held], plan.things[held].can_be & ~known[CONDITION, held]
            if piece.tap and lacking & CLEAN:
                yield Offer(f"Wash the {load.name}", (menu.WASH,), walk)
            elif piece.tap and lacking & FILLED:
                yield Offer(f"Fill the {load.name}", (menu.FILL,), walk)
            yield Offer(f"Put the {load.name} {at_place(self._world, number)}", (*opening, menu.PLACE), walk)
        for thing in inside if held < 0 else ():
            pick = self._actions[menu.PICK, thing]
            yield Offer(f"Pick up the {plan.things[thing].name}", (*opening, pick), walk)
        for thing in inside:
            if plan.things[thing].can_be & ON:
                label = (
                    f"Switch {'off' if known[CONDITION, thing] & ON else 'on'} the {plan.things[thing].name}"
                )
                yield Offer(label, (*opening, self._actions[menu.SWITCH, thing]), walk)
        if piece.container and known[AJAR, number]:
            yield Offer(f"Close the {piece.name}", (menu.CLOSE,), walk)
        if here != number:
            yield Offer(f"Go to the {piece.name}", approach=walk)
