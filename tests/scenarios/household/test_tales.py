from itertools import combinations
from random import Random

import pytest

from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.scenarios import load_scenario
from otherminds.scenarios.household.base import TaskRandom
from otherminds.scenarios.household.tales import narration
from otherminds.scenarios.household.tales.minds import last_seen, nested, statements
from otherminds.scenarios.household.tales.plot import Director, Taste
from otherminds.scenarios.household.tales.recordings import narrate, record_of
from otherminds.scenarios.household.tales.tale import FOCUS, PEOPLE, Tale, blank_tale
from otherminds.sim.household.dynamics.setting import Setting, stage
from otherminds.sim.recording import record, recording_of
from otherminds.tom.perspectives import Perspectives

ANA, BEN, CY, DEE = PEOPLE


@pytest.fixture
def tale():
    """All four see the thing in the drawer. Ana leaves, Cy moves it, Ben leaves, and Cy moves it again."""
    world = blank_tale(TaskRandom(0)).world
    places = dict.fromkeys(world.roster.things, "wardrobe") | {world.roster.things[FOCUS]: "drawer"}
    start = stage(world, Setting(("kitchen",) * 4, places, ({},) * 4))
    tale = Tale(world, ("Ana", "Ben", "Cy", "Dee"), [start], [])
    tale.do(CY, "navigate drawer", "open", "close")
    for leaver, target in ((ANA, "fridge"), (BEN, "pantry")):
        tale.enter(leaver, world.roster.rooms.index("bedroom"))
        tale.do(CY, "open", f"pick {world.roster.things[FOCUS]}", "close")
        tale.do(CY, f"navigate {target}", "open", "place", "close")
    return tale


def believed(tale, *group):
    return tale.world.roster.furniture[nested(tale, group, tale.tick)[FOCUS]]


def test_beliefs_stop_where_the_first_of_a_chain_left(tale):
    assert [believed(tale, agent) for agent in PEOPLE] == ["drawer", "fridge", "pantry", "pantry"]
    assert believed(tale, CY, DEE) == "pantry"
    assert believed(tale, DEE, CY, BEN) == "fridge"
    assert believed(tale, DEE, CY, BEN, ANA) == "drawer"


def test_a_lie_changes_the_beliefs_of_those_who_hear_it_but_not_what_they_saw(tale):
    names = tale.world.roster
    tale.enter(CY, names.rooms.index("bedroom"))
    tale.do(CY, f"lie about {names.things[FOCUS]}", "wait")
    [lie] = statements(tale)
    claimed = names.furniture[lie.place]
    assert lie.lie and lie.listeners == (ANA, BEN) and claimed != "pantry"
    assert {believed(tale, *group) for group in ([ANA], [BEN], [CY, ANA], [ANA, BEN, CY])} == {claimed}
    assert (believed(tale, CY), believed(tale, DEE, ANA)) == ("pantry", "drawer")
    assert names.furniture[last_seen(tale, BEN, FOCUS, tale.tick)] == "fridge"
    told = narration.course(tale, Random(0))[-1]
    assert told.endswith(f"told Ana and Ben that the {names.things[FOCUS]} is in the {claimed}.")


@pytest.mark.parametrize("seed", range(6))
def test_nested_beliefs_agree_with_the_assistants_own_tracking(seed):
    rng, minds = TaskRandom(seed), Perspectives()
    tale = blank_tale(rng)
    Director(rng, Taste(tell=10, lie=10), PEOPLE, PEOPLE).add(tale, 20)
    world = tale.world
    for tick, actions in enumerate(tale.actions):
        events = world.events(tale.states[tick], actions)
        minds.note(world.sightings(world.view(tale.states[tick + 1], None, tick + 1, events)))
    groups = [group for size in (2, 3, 4) for group in combinations(PEOPLE, size)]
    known = [(g, t, p) for g in groups for t, p in enumerate(nested(tale, g, tale.tick)) if p >= 0]
    assert known
    for group, thing, place in known:
        assert minds.thinks(world.roster.things[thing], *group) == world.roster.furniture[place]


def test_a_tales_recording_replays_and_gives_nothing_away(tale):
    line = record_of(tale, tale.tick)
    assert [state for state, _ in recording_of(line, "", 1).replay()] == tale.states
    assert not {"goal", "last_goal", "seed"} & line.keys()
    story, thing = narrate(line, tale.people), tale.world.roster.things[FOCUS]
    assert f"Ana, Ben, Cy and Dee are in the kitchen. The {thing} is shut away in the drawer." in story


def test_any_household_recording_can_be_told():
    episode = Lineup(load_scenario("household/moved,witnessed=false"), assistant="none").episode(0).run()
    story = narrate(record(episode, scenario="", cast={}))
    assert "Housemate" in story and "the keys" in story and "Person set off to fetch something." in story


def test_a_recording_that_cant_be_told_is_refused(tale):
    with pytest.raises(InputError, match="a different name for each of the episode's 4 agents"):
        narrate(record_of(tale, 3), ["Ana", "ana", "Cy", "Dee"])
    with pytest.raises(InputError, match="In 'episode': This line is no episode"):
        narrate({"actions": []})
    blocks = {"format": "otherminds.episode", "version": 1, "world": "construction"}
    with pytest.raises(InputError, match="can't be told as a story"):
        narrate(blocks | {"map": ["####", "#0g#", "####"]})
