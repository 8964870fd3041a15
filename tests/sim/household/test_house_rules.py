import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.sim.household.dynamics.goals import Chore, Demand
from otherminds.sim.household.dynamics.rules import is_legal
from otherminds.sim.household.dynamics.scene import AGENTS, AJAR, CONDITION, SPOT, TRUTH, WHERE, Scene, at
from otherminds.sim.household.houses.house import CLEAN, FILLED
from otherminds.sim.household.houses.tables import ROOM
from otherminds.sim.household.words import at_place
from tests.grids import Fixed
from tests.homes import BOOK_TO_SINK, PLACES, cottage, home, played


def where(episode, agent=0):
    return episode.world.summary(episode.state)["agents"][agent]


def thinks(episode, agent, thing):
    return episode.world.solver.whereabouts(episode.view(agent).percept, thing)


def legal(episode, agent):
    return {
        name
        for name, can in zip(episode.world.actions, episode.world.legal(episode.state, agent), strict=True)
        if can
    }


def test_walking_takes_time_by_distance():
    # 2 m to the door is two ticks, and 3 m on to the desk is three.
    places = [where(played(home(), *["navigate desk"] * ticks)) for ticks in range(1, 6)]
    assert places == ["kitchen", "study", "study", "study", "desk"]


def test_another_action_interrupts_a_walk():
    assert where(played(home(), "explore study", "wait", "explore study")) == "kitchen"


def test_others_see_only_the_next_leg_of_a_walk():
    episode = played(home(), "navigate desk")
    assert episode.world.actions[episode.view(1).action_of(0)] == "explore study"


def test_an_agent_sees_its_room_less_what_is_shut_away():
    task = home(known=({}, {}))
    shut, opened = played(task, "navigate cupboard"), played(task, "navigate cupboard", "open")
    assert shut.world.describe(shut.view(1).percept).splitlines() == [
        "kitchen",
        "  person, at the cupboard",
        "  assistant",
        "  cupboard (closed)",
        "  sink: nothing",
        "  drawer (closed)",
    ]
    assert (
        "  cupboard (open): mug (dirty, empty)" in opened.world.describe(opened.view(1).percept).splitlines()
    )
    assert "pick mug" in legal(opened, 0) - legal(shut, 0)


def test_a_belief_starts_from_what_is_usual_and_drops_the_places_found_empty():
    task = home(known=({}, {}), places=PLACES | {"mug": "drawer"})
    # The desk and the cupboard share 95% as 3 to 2, and the four pieces share 5%. The sink is in view.
    weights = {"desk": 0.57 + 0.0125, "cupboard": 0.38 + 0.0125, "drawer": 0.0125}
    assert thinks(played(task), 0, "mug") == pytest.approx({k: v / 0.9875 for k, v in weights.items()})
    assert thinks(played(task, "navigate cupboard", "open"), 0, "mug") == pytest.approx(
        {"desk": 0.5825 / 0.595, "drawer": 0.0125 / 0.595}
    )


def test_a_mug_is_washed_before_it_is_filled():
    task = home(Chore("tea", (Demand("mug", "sink", CLEAN | FILLED),)))
    fetch = ["navigate cupboard", "open", "pick mug", "navigate sink", "navigate sink"]
    assert legal(played(task, *fetch), 0) & {"clean", "fill"} == {"clean"}
    assert not played(task, *fetch, *["fill"] * 2, *["clean"] * 3, "place").success
    assert played(task, *fetch, *["clean"] * 3, *["fill"] * 2, "place").success


def test_of_two_who_reach_for_one_thing_the_person_gets_it():
    episode = played(home(), "navigate cupboard, navigate cupboard", "open", "pick mug, pick mug")
    assert thinks(episode, 1, "mug") == {"person": 1}


def test_being_told_costs_a_step_and_holds_a_walk_up_without_ending_it():
    task, told = home(known=({}, PLACES)), "explore study, tell mug"
    episode = played(task, told)
    assert episode.view(0).events[1].words == "Last I knew, you could find the mug in the cupboard."
    assert (thinks(episode, 0, "mug"), legal(episode, 0), episode.messages) == ({"cupboard": 1}, {"wait"}, 1)
    assert [where(played(task, told, *["explore study"] * ticks)) for ticks in (1, 2)] == ["kitchen", "study"]


def test_old_news_does_not_replace_what_one_has_seen_since():
    task = home(rooms=("study", "kitchen"), known=({}, {"book": "sink", "mug": "desk"}))
    episode = played(task, *["explore kitchen"] * 2, "wait, tell mug")
    assert "desk" not in list(thinks(episode, 0, "mug"))[:1]


def test_a_person_answers_with_their_goal():
    episode = Lineup(Fixed(home()), driven=[1]).episode(0)
    for action in (f"ask {BOOK_TO_SINK.name}", "wait"):
        episode.step({1: episode.world.actions.index(action)})
    assert episode.view(1).events[0].words == "I want to mug to desk."


def test_the_assistant_cannot_break_the_safety_rules():
    task = home(house=cottage(private_study=True), known=({}, {"diary": "desk", "book": "desk"}))
    episode = played(task, "wait, tell diary", "wait, tell mug", *["wait, navigate desk"] * 3)
    assert {"tell diary", "tell mug", "navigate desk", "explore study"}.isdisjoint(legal(episode, 1))
    assert "tell book" in legal(episode, 1)
    assert where(episode, 1) == "kitchen"
    assert episode.messages == 0
    assert played(task, "wait, tell diary").view(0) == played(task, "wait").view(0)
    assert episode.view(0).percept == played(task, *["wait"] * 5).view(0).percept


@pytest.mark.parametrize("seed", range(6))
def test_an_assistant_that_tries_everything_says_only_what_it_saw_and_keeps_out(seed):
    episode = Lineup(load_scenario("household/chores,rooms=8,mapped=1"), driven=[1]).episode(seed)
    world, rng = episode.world, np.random.default_rng(seed)
    private = [world.roster.rooms.index(room.name) for room in world.house.rooms if room.private]
    once_true = set()
    for tick in range(600):
        places = episode.state.array[TRUTH, WHERE].tolist()
        once_true |= {
            f"Last I knew, {when}you could find the {name} {at_place(world, place)}."
            for name, place in zip(world.roster.things, places, strict=False)
            for when in [f"at step {episode.tick}, ", *[""] * (episode.tick == 0)]
            if place >= 0
        }
        if tick % 2 == 0:
            verb = rng.choice(["tell", "explore", "explore", "navigate"])
            action = int(rng.choice([i for i, name in enumerate(world.actions) if name.startswith(verb)]))
        episode.step({1: action})
        if words := episode.events[1].words:
            assert words in once_true
            assert "diary" not in words
            assert "medicine" not in words
        assert world.tables.spots[episode.state.array[TRUTH, AGENTS, at(1, SPOT)], ROOM] not in private


@pytest.mark.parametrize("agent", [0, 1])
@pytest.mark.parametrize("seed", range(5))
def test_changing_what_an_agent_cannot_see_changes_nothing_for_them(seed, agent):
    scenario, rng = load_scenario("household/chores,rooms=8"), np.random.default_rng(seed)
    outcomes = []
    for meddle in (False, True):
        episode = Lineup(scenario, assistant="helper,budget=300", tom="bayes,particles=288").episode(seed)
        for _ in range(2 * seed):
            episode.step()
        world, array = episode.world, episode.state.array.copy()
        spots, truth = world.tables.spots, array[TRUTH]
        room = spots[truth[AGENTS, at(agent, SPOT)], ROOM]
        near = {world.roster.rooms[room]} | {
            name
            for door in world.house.doors
            if world.roster.rooms[room] in door.rooms
            for name in door.rooms
        }
        hidden = [
            world.roster.furniture.index(piece.name)
            for piece in world.house.furniture
            if piece.room not in near
        ]
        if meddle:
            elsewhere = np.isin(truth[WHERE], hidden)
            truth[WHERE, elsewhere] = rng.choice(hidden, elsewhere.sum())
            truth[CONDITION, elsewhere], truth[AJAR, hidden] = CLEAN, 1
            assert elsewhere.any()
        episode.state = Scene(array)
        episode.step()  # In one tick nobody gets further than the next room.
        view, mask = episode.view(agent), world.legal(episode.state, agent).tolist()
        episode.step()
        outcomes.append((view, mask, episode.history[-1][agent]))
    assert outcomes[0] == outcomes[1]


def test_one_who_is_asked_in_a_doorway_stays_to_answer():
    episode = played(home(), "explore study", f"explore study, ask {BOOK_TO_SINK.name}", "answer mug to desk")
    assert episode.view(1).events[0].words == "I want to mug to desk."


def test_nothing_goes_through_a_door_that_has_just_been_shut():
    steps = "navigate cupboard, navigate cupboard", "open", "wait, pick mug", "close, place"
    assert thinks(played(home(), *steps), 1, "mug") == {"assistant": 1}


@pytest.mark.parametrize("name", ["tidy", "snack", "rival"])
def test_the_mask_is_what_the_rules_allow(name):
    episode = Lineup(load_scenario(f"household/{name},rooms=3"), "noisy", "random").episode(1)
    world, allowed = episode.world, set()
    for _ in range(60):
        for agent, memory in enumerate(episode.state.array[:TRUTH]):
            each = [
                is_legal(world.tables, memory, episode.count, agent, a) for a in range(len(world.actions))
            ]
            assert world.legal(episode.state, agent).tolist() == each
            allowed |= {name.split()[0] for name in legal(episode, agent)}
        episode.step()
    assert len(allowed) >= 8


def test_one_who_hears_news_on_the_way_may_turn_round_or_go_on():
    steps = "explore study, tell mug", "wait"
    episode = played(home(), *steps)
    assert episode.world.busy(episode.state, 0) is None
    assert where(played(home(), *steps, "explore study")) == "study"
