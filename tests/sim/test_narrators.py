"""Choices in words, against what can be read off each small world."""

from otherminds.scenarios import load_scenario
from otherminds.sim.episode import Episode
from otherminds.sim.household.dynamics.goals import Chore, Demand
from otherminds.sim.household.houses.house import CLEAN, FILLED
from otherminds.sim.narrators import narrator_of
from tests.grids import gather, task
from tests.homes import MUG_TO_DESK, PLACES, home, played


def faced(episode):
    world = episode.world
    return narrator_of(world, 0)(world.solver.believe(None, episode.view(0)), episode.goal)


def test_a_household_choice_has_the_belief_and_not_the_truth():
    choice = faced(played(home(known=({"mug": "drawer"}, PLACES))))
    assert dict(choice.facts) == {
        "Goal": "bring mug to desk in study",
        "Belief": "mug at drawer in kitchen",
        "State": "in kitchen",
    }
    assert choice.options == ("wait", "go to cupboard", "go to sink", "go to drawer", "go to study")


def test_a_thing_never_seen_is_guessed_to_be_in_its_usual_place():
    assert dict(faced(played(home(known=({}, PLACES)))).facts)["Belief"] == "mug maybe at desk in study"


def test_beliefs_that_differ_off_the_goal_read_the_same():
    first, second = (home(MUG_TO_DESK, known=(known, PLACES)) for known in (PLACES, {"mug": "cupboard"}))
    assert faced(played(first)) == faced(played(second))


def test_a_thing_in_hand_is_described_by_what_it_still_lacks():
    tea = Chore("serve tea", (Demand("mug", "desk", CLEAN | FILLED),))
    choice = faced(played(home(tea), "navigate cupboard", "open", "pick mug"))
    assert dict(choice.facts) == {
        "Goal": "bring clean filled mug to desk in study",
        "Belief": "tap at sink in kitchen",
        "State": "in kitchen, at cupboard, holding dirty empty mug",
    }
    assert {"put down", "close"} < set(choice.options)


def test_one_who_is_asked_has_only_to_answer():
    episode = played(home(), "wait, ask book to sink")
    assert [episode.world.actions[action] for action in faced(episode).actions] == ["answer mug to desk"]


def test_a_grid_choice_counts_the_way_to_blocks_and_places():
    choice = faced(Episode(task(["#..g", "0...", "b..."], gather("green", 1, 1, 2)), 0, {}))
    assert dict(choice.facts)["Belief"] == "green block: 3 right 1 up; place for green: 1 right 1 down"
    assert dict(zip(choice.options, choice.actions, strict=True)) == {"wait": 0, "go right": 1, "go down": 3}


def test_a_plain_world_is_worded_from_its_own_description(pantry):
    choice = faced(Episode(load_scenario(pantry).task(0), 0, {}))
    assert dict(choice.facts)["State"] == "person: table\nassistant: table"
    assert dict(choice.facts)["Belief"].splitlines()[:2] == ["tea: cellar (50%)", "tea: pantry (50%)"]
    assert choice.options == ("wait", "left", "right")
