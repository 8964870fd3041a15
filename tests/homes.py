"""A two-room house whose every distance can be worked out on paper. One tick covers 1.4 m."""

from otherminds.sim.episode import Episode
from otherminds.sim.household.dynamics.goals import Chore, Demand
from otherminds.sim.household.dynamics.setting import Setting, stage
from otherminds.sim.household.houses.catalogue import THINGS
from otherminds.sim.household.houses.house import Box, Door, Furniture, House, Room
from otherminds.sim.household.world import Household
from otherminds.sim.task import Task

PLACES = {"mug": "cupboard", "book": "desk", "diary": "desk"}
MUG_TO_DESK = Chore("mug to desk", (Demand("mug", "desk"),))
BOOK_TO_SINK = Chore("book to sink", (Demand("book", "sink"),))


def piece(name, room, x, y, **traits):
    return Furniture(name, name, room, Box(x - 0.3, y - 0.3, 0.6, 0.6), 0.9, (x, y), **traits)


def cottage(private_study=False):
    """The rooms' middles are at (2, 2) and (6, 2), and the door is between them."""
    return House(
        (Room("kitchen", Box(0, 0, 4, 4)), Room("study", Box(4, 0, 4, 4), private_study)),
        (Door(("kitchen", "study"), (4, 2)),),
        (
            piece("cupboard", "kitchen", 1, 2, container=True),
            piece("sink", "kitchen", 2, 1, tap=True),
            piece("drawer", "kitchen", 2, 3, container=True),
            piece("desk", "study", 7, 2),
        ),
        (THINGS["mug"], THINGS["book"], THINGS["diary"]._replace(private=True)),
    )


def long_house(private_study=False):
    """With room to stand by the furniture. The kitchen's middle is at (5, 2), and the door at (10, 2)."""
    return House(
        (Room("kitchen", Box(0, 0, 10, 4)), Room("study", Box(10, 0, 4, 4), private_study)),
        (Door(("kitchen", "study"), (10, 2)),),
        (
            Furniture(
                "cupboard", "cupboard", "kitchen", Box(0, 1.6, 0.5, 0.8), 0.9, (0.9, 2), container=True
            ),
            Furniture("sink", "sink", "kitchen", Box(8.1, 3.4, 0.8, 0.6), 0.9, (8.5, 3), tap=True),
            Furniture("desk", "desk", "study", Box(13.4, 1.4, 0.6, 1.2), 0.75, (13, 2)),
        ),
        cottage().things,
    )


def home(
    *goals, rooms=("kitchen", "kitchen"), known=(PLACES, PLACES), places=PLACES, house=None, familiar=0.7
):
    """The first goal is the true one."""
    goals = goals or (MUG_TO_DESK, BOOK_TO_SINK)
    world = Household(house or cottage(), goals, familiar=familiar)
    return Task(world, stage(world, Setting(rooms, places, known)), goals, goals[0], limit=100)


def played(task, *steps):
    """An episode after steps such as "open, wait". An agent who isn't named waits."""
    episode = Episode(task, 0, {})
    for step in steps:
        names = [*step.split(", "), "wait", "wait"][: episode.count]
        episode.step(dict(enumerate(map(task.world.actions.index, names))))
    return episode
