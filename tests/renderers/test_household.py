from dataclasses import replace
from itertools import combinations

import numpy as np
import pygame
import pytest

from otherminds.renderers.household import glyphs, rooms
from otherminds.renderers.household.agents import poses, whereabouts
from otherminds.renderers.household.plan import Plan
from otherminds.renderers.household.scene import write_on
from otherminds.renderers.household.things import items
from otherminds.renderers.household.tokens import token
from otherminds.renderers.picture import rgb_array
from otherminds.renderers.scene import scene_of
from otherminds.renderers.snapshot import Guess, Moment, Snapshot, Speech
from otherminds.renderers.text import ansi
from otherminds.scenarios import load_scenario
from otherminds.sim.household.dynamics.goals import Chore, Demand
from otherminds.sim.household.dynamics.setting import Setting, stage
from otherminds.sim.household.houses.catalogue import THINGS
from otherminds.sim.household.houses.house import Box, Door, Furniture, House, Room, Thing
from otherminds.sim.household.world import Household

BOX = pygame.Rect(24, 24, 576, 552)
LONG = "a remarkably long name " * 9
GOAL = Chore("get it", (Demand(LONG, None),))
HOUSE = House(
    (Room("west", Box(0, 0, 8, 6)), Room(LONG, Box(8, 0, 4, 6), private=True)),
    (Door(("west", LONG), (8, 3)),),
    (
        Furniture("crate", "crate", "west", Box(0.5, 0, 1, 0.6), 1, (1, 1), container=True),
        Furniture("plinth", "plinth", LONG, Box(11.4, 4, 0.6, 1), 1, (11, 4.5)),
    ),
    (Thing(LONG, "gizmo", (0.1, 0.1, 0.1)),),
)
WORLD = Household(HOUSE, [GOAL])
PLAN = Plan(WORLD, BOX)


def staged(agents=("west", "west"), place="crate", thinks="crate", opened=()):
    return stage(WORLD, Setting(agents, {LONG: place}, ({LONG: thinks}, {}), opened=frozenset(opened)))


def things_of(state):
    moment = Moment.at(Snapshot(0, state, goal=GOAL))
    return items(PLAN, moment, poses(PLAN, moment, 40))


def floor_colours(state):
    surface = pygame.Surface((624, 624), 0, 32)
    rooms.draw_floors(surface, PLAN, Moment.at(Snapshot(0, state)))
    return [np.array(pygame.transform.average_color(surface, PLAN.rect(r.box))[:3]) for r in HOUSE.rooms]


def test_the_person_lights_a_room_warmly_and_the_assistant_coolly():
    assistant, person = floor_colours(staged((LONG, "west")))
    both, nobody = floor_colours(staged())
    assert person[0] > person[2]
    assert assistant[2] > 2 * assistant[0]
    assert all(lit.sum() > 1.3 * nobody.sum() for lit in (person, assistant, both))
    assert all(abs(both - one).sum() > 30 for one in (person, assistant))


def test_a_walk_is_drawn_in_equal_strides_that_end_in_the_doorway():
    state, walk, points = staged(), WORLD.actions.index(f"explore {LONG}"), []
    for _ in range(3):  # Four metres, at 1.4 a tick.
        state = WORLD.step(state, [walk, 0], None)
        points.append(whereabouts(PLAN, state, 0))
    for point, x in zip(points, (4 + 4 / 3, 4 + 8 / 3, 8), strict=True):
        assert point.distance_to(PLAN.point((x, 3))) < 0.01


def test_figures_on_one_spot_stand_apart_and_one_who_is_out_is_not_drawn():
    first, second = poses(PLAN, Moment.at(Snapshot(0, staged())), 40).values()
    assert first.centre.distance_to(second.centre) > 20
    assert list(poses(PLAN, Moment.at(Snapshot(0, staged(("west", None)))), 40)) == [0]


def test_only_a_false_belief_gets_a_ghost_and_it_is_where_the_person_thinks():
    assert len(things_of(staged())) == 1
    thing, ghost = things_of(staged(place="plinth"))
    crate, plinth = (PLAN.rect(piece.box) for piece in HOUSE.furniture)
    assert crate.collidepoint(ghost.centre)
    assert plinth.collidepoint(thing.centre)
    assert ghost.actual == thing.centre


def test_opening_a_container_changes_its_picture_and_nothing_else():
    shut, opened = (rgb_array(WORLD, staged(opened=names)) for names in ([], ["crate"]))
    changed = np.argwhere((shut != opened).any(axis=2))
    near = Plan(WORLD, pygame.Rect(0, 0, 448, 448)).rect(Box(0, -0.5, 2, 1.8))
    assert len(changed) > 300
    assert all(near.collidepoint(x, y) for y, x in changed.tolist())


def test_each_condition_and_being_shut_away_has_its_own_token():
    thing = Thing("urn", "urn", (1, 1, 1), can_be=7)
    tokens = [token(thing, bits, 18, (255, 0, 0), shut) for bits in range(8) for shut in (False, True)]
    assert len({pygame.image.tobytes(sprite, "RGBA") for sprite in tokens}) == 16


def test_every_everyday_kind_has_its_own_glyph():
    assert set(glyphs.LOOKS) == set(THINGS)
    assert len({pygame.image.tobytes(glyphs.glyph(kind, 16), "RGBA") for kind in THINGS}) == len(THINGS)


def writing_of(world, snapshot, box):
    plan, moment = Plan(world, box), Moment.at(snapshot)
    posed = poses(plan, moment, 36)
    writing = write_on(plan, rooms.room_names(plan), moment, posed, items(plan, moment, posed))
    boxes = [box for _, box in writing.names] + [label.box for label in writing.tags + writing.bubbles]
    assert all(box.contains(text) for text in boxes)
    assert not any(a.colliderect(b) for a, b in combinations(boxes, 2))
    return writing


@pytest.mark.parametrize("box", [BOX, pygame.Rect(24, 24, 304, 528)])
@pytest.mark.parametrize("options", ["rooms=3", "rooms=8", "wings=10"])
def test_text_neither_overlaps_nor_leaves_the_plan(options, box):
    task = load_scenario(f"household/chores,{options}").task(1)
    guesses = [Guess("", goal, 0.5) for goal in task.world.goals[::20]]
    said = [Speech(0, LONG), Speech(1, "Is that right?")]
    writing = writing_of(task.world, Snapshot(0, task.start, guesses, goal=task.goal, said=said), box)
    assert len(writing.bubbles) == 2
    assert writing.tags


def test_long_names_and_unknown_kinds_are_drawn_and_labelled():
    snapshot = Snapshot(0, staged(place="plinth"), goal=GOAL)
    writing = writing_of(WORLD, snapshot, BOX)
    assert (len(writing.names), len(writing.tags)) == (2, 2)

    def drawn(snapshot):
        surface = pygame.Surface((624, 624), 0, 32)
        scene_of(WORLD).draw(surface, BOX, Moment.at(snapshot))
        return pygame.surfarray.array3d(surface)

    assert (drawn(snapshot) != drawn(replace(snapshot, said=[Speech(1, LONG)]))).any(axis=2).sum() > 10_000


def test_every_house_of_a_scenario_gives_a_picture_of_one_size():
    tasks = [load_scenario("household/chores").task(seed) for seed in range(4)]
    pictures = [rgb_array(task.world, task.start) for task in tasks]
    assert {picture.shape for picture in pictures} == {(448, 448, 3)}
    assert len({picture.tobytes() for picture in pictures}) == 4


def test_the_terminal_gets_the_scene_graph():
    assert ansi(WORLD, staged()).startswith("west\n  person\n  assistant\n  crate (closed): a remarkably")
