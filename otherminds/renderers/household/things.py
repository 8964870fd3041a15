"""Where things are drawn, which of them stand out, and where the person wrongly thinks that they are."""

import math
from collections import defaultdict
from typing import NamedTuple

from pygame import Surface, Vector2

from otherminds.renderers import palette
from otherminds.renderers.household.agents import Pose
from otherminds.renderers.household.knowledge import things_of
from otherminds.renderers.household.plan import Plan, facing
from otherminds.renderers.household.tokens import BELIEF, ghost, token
from otherminds.renderers.palette import Colour
from otherminds.renderers.snapshot import Moment
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    AJAR,
    CONDITION,
    IN_HAND,
    SPOT,
    TICK,
    TRUTH,
    WHEN,
    WHERE,
    Scene,
    at,
)
from otherminds.sim.household.houses.house import CLEAN, FILLED, ON, Furniture
from otherminds.sim.view import PERSON, Goal

_LIKELY, _MOST_GUESSES = 0.2, 2


class Item(NamedTuple):
    key: tuple[int, int]
    """The thing and its sheet."""
    sprite: Surface
    centre: Vector2
    holder: int | None
    colour: Colour | None
    """That of its ring, if it stands out."""
    wordings: tuple[str, ...]
    """Its label, from the fullest to the shortest."""
    actual: Vector2 | None = None
    """For a ghost, where the thing really is."""


def goals_shown(moment: Moment) -> list[tuple[Goal, Colour]]:
    """The likeliest guesses and then the true goal, so that its colour wins where they agree."""
    guesses = [guess for guess in moment.after.guesses[:_MOST_GUESSES] if guess.p >= _LIKELY]
    goals = [(guess.goal, palette.ZONE) for guess in guesses if not moment.done]
    goals.append((moment.after.goal, palette.SUCCESS if moment.done else palette.TRUTH))
    return [(goal, colour) for goal, colour in goals if goal is not None]


def items(plan: Plan, moment: Moment, poses: dict[int, Pose]) -> list[Item]:
    """Every thing in the house, and then the ghosts."""
    rings = {thing: ring for goal, ring in goals_shown(moment) for thing in things_of(plan.world, goal)}
    starts, ends = (_layout(plan, snapshot.state, rings, poses) for snapshot in (moment.before, moment.after))
    state = (moment.after if moment.progress >= 0.5 else moment.before).state
    truth, found, centres = state.array[TRUTH], [], {}
    for index, thing in plan.things.items():
        if (index, TRUTH) not in ends:
            continue
        end = ends[index, TRUTH]
        centres[index] = starts.get((index, TRUTH), end).lerp(end, moment.progress)
        place, condition = int(truth[WHERE, index]), int(truth[CONDITION, index])
        shut = place >= 0 and plan.pieces[place].container and not truth[AJAR, place]
        holder, ring = IN_HAND - place if place <= IN_HAND else None, rings.get(index)
        size = _large(plan) if ring else _small(plan)
        if holder is not None:
            size = max(round(poses[holder].size * 0.44), 6)
        name = " ".join([*_adjectives(thing.can_be, condition), thing.name])
        wordings = (*([f"{name} in {plan.pieces[place].name}"] if shut else []), name, thing.name)
        if moment.after.viewer is not None and truth[WHEN, index] != truth[AGENTS, TICK]:
            wordings = tuple(f"{words}?" for words in wordings)  # It is only remembered.
        found.append(
            Item(
                (index, TRUTH),
                token(thing, condition, size, ring, shut),
                centres[index],
                holder,
                ring,
                wordings,
            )
        )
    for (index, sheet), centre in (ends if moment.progress >= 0.5 else starts).items():
        if sheet == PERSON:
            thing = plan.things[index]
            wordings = f"person thinks: {thing.name}", f"thinks: {thing.name}", f"{thing.name}?"
            found.append(
                Item(
                    (index, sheet),
                    ghost(thing.kind, _large(plan)),
                    centre,
                    None,
                    BELIEF,
                    wordings,
                    centres.get(index),
                )
            )
    return found


def _layout(
    plan: Plan, state: Scene, rings: dict[int, Colour], poses: dict[int, Pose]
) -> dict[tuple[int, int], Vector2]:
    """The centre of each token, by its thing and its sheet: the truth, or for a ghost the person's."""
    where, memory = state.array[TRUTH, WHERE].tolist(), state.array[PERSON]
    entries = [(index, TRUTH, where[index]) for index in plan.things]
    entries += [(i, PERSON, int(memory[WHERE, i])) for i in sorted(rings) if memory[WHERE, i] != where[i]]
    centres, groups = {}, defaultdict[tuple[int, bool], list[tuple[int, int]]](list)
    for index, sheet, place in entries:
        if place >= 0:
            groups[place, index in rings].append((index, sheet))
        elif place <= IN_HAND and sheet == PERSON:
            # They remember it in the hands of someone, who was then at this spot.
            if (spot := memory[AGENTS, at(IN_HAND - place, SPOT)]) >= 0:
                centres[index, sheet] = plan.spots[spot]
        elif place <= IN_HAND and IN_HAND - place in poses:
            centres[index, sheet] = poses[IN_HAND - place].hands
    for (place, prominent), keys in groups.items():
        arrange = _row if prominent else _grid
        centres.update(zip(keys, arrange(plan, plan.pieces[place], len(keys)), strict=True))
    return centres


def _row(plan: Plan, piece: Furniture, count: int) -> list[Vector2]:
    """Along the back of a piece, which leaves its doors in view."""
    front, size, box = facing(piece), _large(plan), plan.footprint(piece)
    deep = box.width if front.x else box.height
    middle = Vector2(box.center) - front * max(deep / 2 - size / 2, 0)
    along = Vector2(abs(front.y), abs(front.x))
    return [middle + along * (i - (count - 1) / 2) * size for i in range(count)]


def _grid(plan: Plan, piece: Furniture, count: int) -> list[Vector2]:
    """Spread over a piece, and closer together when they don't all fit."""
    box, size = plan.footprint(piece), _small(plan)
    columns = min(count, math.ceil(math.sqrt(count * piece.box.width / piece.box.depth)))
    rows = math.ceil(count / columns)
    across, down = min(size, box.width / columns), min(size, box.height / rows)
    return [
        box.center
        + Vector2((i % columns - (columns - 1) / 2) * across, (i // columns - (rows - 1) / 2) * down)
        for i in range(count)
    ]


def _adjectives(can_be: int, condition: int) -> list[str]:
    words = ["clean" if condition & CLEAN else "dirty"] if can_be & CLEAN else []
    return words + [word for bit, word in ((FILLED, "filled"), (ON, "switched-on")) if condition & bit]


def _large(plan: Plan) -> int:
    return plan.pixels(0.54, 13, 26)


def _small(plan: Plan) -> int:
    return plan.pixels(0.3, 4, 17)
