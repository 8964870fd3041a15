"""`household/routine`, and `habit` in it. The traces were worked out on paper."""

import hashlib
from collections import Counter
from dataclasses import replace

import pytest

from otherminds.agents.habit import Habit
from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.scenarios.household.clearing import Clearing, Leg, Routine
from otherminds.sim.episode import Episode
from otherminds.sim.household.dynamics.goals import Demand
from otherminds.sim.household.dynamics.setting import setting_of
from otherminds.sim.household.houses.house import CLEAN
from tests.homes import MUG_TO_DESK, home

PLACES = {"mug": "desk", "book": "desk", "diary": "drawer"}
FETCH = ["explore study", "navigate desk"]
STORE = ["explore kitchen", "navigate cupboard"]


def choices(routine, other=(), rooms=("kitchen", "study")):
    """What the person chooses, while the assistant sees these actions through and then waits."""
    washing = CLEAN if routine.legs[0].washes else 0
    work = Clearing("clear", (Demand("mug", "cupboard", washing), Demand("book", "cupboard")), routine)
    task = replace(home(MUG_TO_DESK, rooms=rooms, known=(PLACES, PLACES), places=PLACES), goal=work)
    episode, world, script, made = Episode(task, 0, {0: Habit()}), task.world, iter(other), []
    while not episode.over:
        free = world.busy(episode.state, 0) is None
        episode.step({1: world.busy(episode.state, 1) or world.actions.index(next(script, "wait"))})
        made += [world.actions[episode.history[-1][0]]] * free
    assert episode.success
    return made


def test_they_take_one_thing_a_round():
    made = choices(Routine((Leg("desk", "cupboard", False),)))
    assert made == [*FETCH, "pick mug", *STORE, "open", "place", *FETCH, "pick book", *STORE, "place"]


def test_a_fussy_person_washes_what_is_dirty_shuts_the_door_and_rests():
    made = choices(Routine((Leg("desk", "cupboard", True),), shuts=True, rest=2))
    washed = ["explore kitchen", "navigate sink", "clean", "navigate cupboard"]
    first = [*FETCH, "pick mug", *washed, "open", "place", "close", "wait", "wait"]
    assert made == [*first, *FETCH, "pick book", *STORE, "open", "place"]


def test_they_fetch_a_thing_that_they_have_seen_misplaced():
    hide = [
        "navigate desk",
        *["wait"] * 4,
        "pick book",
        "explore kitchen",
        "navigate drawer",
        "open",
        "place",
    ]
    made = choices(Routine((Leg("desk", "cupboard", False),)), hide)
    assert made[:7] == [*FETCH, "pick mug", *STORE, "open", "place"]
    assert made[-4:] == ["navigate drawer", "pick book", "navigate cupboard", "place"]


def test_at_the_end_they_search_for_what_was_hidden():
    hide = ["navigate desk", "pick book", "explore kitchen", "navigate drawer", "open", "place", "close"]
    made = choices(Routine((Leg("desk", "cupboard", False),)), hide)
    assert made[-5:] == ["navigate drawer", "open", "pick book", "navigate cupboard", "place"]


@pytest.mark.parametrize("options", ["", ",rooms=3,day=2"])
def test_alone_they_take_the_surfaces_in_turn_and_keep_out_of_private_rooms(options):
    lineup = Lineup(load_scenario(f"household/routine{options}"), assistant="none")
    for seed in range(25):
        episode = lineup.episode(seed).run()
        house, routine = episode.world.house, episode.goal.routine
        places = setting_of(episode.world, episode.task.start).places
        done = [episode.world.actions[step[0]].partition(" ") for step in episode.history]
        sizes = Counter(places.values())
        expected = [leg.surface for turn in range(5) for leg in routine.legs if turn < sizes[leg.surface]]
        assert episode.success and episode.goal not in episode.task.goals
        assert [places[name] for verb, _, name in done if verb == "pick"] == expected
        private = {room.name for room in house.rooms if room.private}
        private |= {piece.name for piece in house.furniture if piece.room in private}
        assert not (private | {"diary", "medicine"}) & {name for _, _, name in done}


def test_they_look_into_their_room_after_each_round():
    lineup = Lineup(load_scenario("household/routine"), assistant="none")
    episode = next(one for one in map(lineup.episode, range(20)) if one.goal.routine.visit)
    world, routine, rounds, seen = episode.world, episode.goal.routine, 0, True
    while rounds < 2 or not seen:
        episode.step()
        spot, action = world.summary(episode.state)["agents"][0], world.actions[episode.history[-1][0]]
        assert seen or not action.startswith("pick")
        if action == "place" and spot == routine.legs[-1].piece:
            rounds, seen = rounds + 1, False
        seen = seen or routine.visit in spot


def test_another_day_has_the_same_person_and_house_but_other_things_and_another_start():
    for seed in range(10):
        first, second = (load_scenario(f"household/routine,day={day}").task(seed) for day in (1, 2))
        same = [(task.world.house, task.goal.routine, task.person) for task in (first, second)]
        assert same[0] == same[1] and first.goal.demands != second.goal.demands
        assert len({task.world.summary(task.start)["agents"][0] for task in (first, second)}) == 2


def test_the_surfaces_of_the_routine_look_like_the_others():
    sizes = Counter()
    for task in map(load_scenario("household/routine").task, range(200)):
        piles = Counter(setting_of(task.world, task.start).places.values())
        sizes.update(piles[leg.surface] for leg in task.goal.routine.legs)
    shares = {size: count / sizes.total() for size, count in sizes.items()}
    assert shares == pytest.approx({3: 0.2, 4: 0.6, 5: 0.2}, abs=0.06)  # Those of all five.


def test_a_seed_gives_the_episode_that_it_always_gave():
    """If this fails on purpose, raise the scenario's version: published figures rest on these tasks."""
    lineup = Lineup(load_scenario("household/routine"), assistant="none")
    episodes = [lineup.episode(seed).run() for seed in range(10_000, 10_010)]
    digest = hashlib.sha256(repr([(str(one.goal), one.history) for one in episodes]).encode())
    assert (lineup.scenario.version, digest.hexdigest()[:12]) == (1, "b376cfa066d4")
