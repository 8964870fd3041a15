"""`programs` finds routines, keeps its place in them, and carries them to other maps."""

import copy
import json
import pickle
from itertools import repeat
from types import SimpleNamespace

import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.agents.memory.facts import facts_in
from otherminds.errors import InputError
from otherminds.experiments.rote.cases import Spans, recorded
from otherminds.experiments.rote.measures import score
from otherminds.scenarios import load_scenario
from otherminds.sim.programs.repertoire import MOST_FACTS
from otherminds.sim.recording import read_recordings
from otherminds.tom.programs import Programs
from otherminds.tom.programs.clauses import telling_test
from otherminds.tom.programs.memory import recall
from otherminds.tom.programs.trace import MOST_ROWS
from otherminds.tom.watcher import Watcher
from tests.routines import QUICK, chance, foreseen, program, room, watched

OPEN, LAP = ["0....", ".....", "....."], "RRRRDDLLLLUU"
WIDE = ["0......", "......."]


def test_it_goes_on_as_the_person_did():
    watcher = watched(OPEN, LAP + LAP[:6])
    assert foreseen(watcher, 8) == "LLLLUURR"
    assert watcher.estimate().best(1)[0][0].description.startswith("repeats: ")


def test_a_routine_carries_to_a_map_where_its_moves_differ():
    memory = json.loads(json.dumps(watched(OPEN, LAP + LAP[:6]).mind.memory()))
    assert foreseen(watched(WIDE, "", memory=memory), 15) == "RRRRRRDLLLLLLUR"
    assert str(next(facts_in("programs", memory))).startswith("Probably repeats: ")


def test_it_counts_and_pauses():
    assert foreseen(watched(["0........"], "RRR..LLL..RRR..LLL.."), 10) == "RRR..LLL.."


def test_it_infers_how_often_the_person_slips():
    steady, shaky = (watched(["0...."], moves) for moves in ("RRRRLLLL" * 4, "RR.RRLLULLRiRRRLL.LLRRRDRLLLL"))
    assert 0.5 < chance(shaky, "right") < 0.95 < 0.97 < chance(steady, "right")
    assert foreseen(shaky, 6) == "RRRRLL"


def test_it_gets_back_in_step_after_a_slip_that_upsets_a_count():
    beat = "RR.LL."
    assert foreseen(watched(["..0....."], beat * 4 + "Ri" + beat[1:] + "RR"), 7) == ".LL.RR."


def test_it_notices_a_change_of_routine():
    watcher = watched(OPEN, "RRRRLLLL" * 4 + "DDUU" * 3)
    assert foreseen(watcher, 6) == "DDUUDD"


def test_it_is_unsure_of_a_branch_that_it_has_not_seen_used():
    """At the first wall the person may turn any way. After two, the next is no surprise."""
    first, later = (watched([".....", "0....", "....."], moves) for moves in ("RRRR", "RRRRLLLLRRRR"))
    assert max(first.estimate().next_action) < 0.5 < 0.85 < chance(later, "left")


def test_frozen_it_follows_but_learns_no_more():
    moves = "RRRRLLLL" * 3 + "i" * 12
    frozen, learning = (watched(["0...."], moves, freeze_at=tick) for tick in (24, None))
    assert chance(frozen, "interact") < 0.1 < 0.5 < chance(learning, "interact")


@pytest.mark.parametrize("freeze_at", [None, 30])
def test_a_long_episode_takes_no_more_room_and_loses_nothing(freeze_at):
    watcher = watched(OPEN, LAP * 40, "programs,budget=60000", freeze_at=freeze_at)
    assert len(watcher.mind.trace.rows.steps) < MOST_ROWS
    assert foreseen(watcher, 12) == LAP


def test_a_copy_leaves_the_original_as_it_was():
    watcher = watched(OPEN, LAP[:7])
    [compiled], trail = watcher.mind._filter.populations, watcher.mind.trace.senses.trail
    before = pickle.dumps((compiled.archive, compiled.particles, trail))
    first = foreseen(watcher, 6)
    assert before == pickle.dumps((compiled.archive, compiled.particles, trail))
    assert foreseen(copy.deepcopy(watcher), 6) == first


def test_a_remembered_program_gains_nothing_when_a_likelier_one_does_not_fit_the_map():
    programs = [[0.999, program("go_to_block 3").model_dump()], [0.001, program("move left").model_dump()]]
    memory = {"version": 1, "routines": [{"description": "", "programs": programs, "manners": {}}]}
    assert recall(memory, room(["0g"]).world).weights.tolist() == pytest.approx([0.001])


class Hunch:
    def propose(self, scene, rng):
        return [(program(("move right", {"times": 3}), ("wait", {"times": 7}), "go_to the start"), 0)]


def test_another_proposer_plugs_in():
    watcher = watched(
        ["0......"], "RRR.......LLL" * 2 + "RRR", f"programs,budget=1000,proposer={__file__}:Hunch"
    )
    assert foreseen(watcher, 10) == ".......LLL"
    with pytest.raises(InputError, match="Did you mean 'trace'"):
        Programs(proposer="trace+trcae")


def proposing(given):
    mind = Programs(1000)
    mind._proposers = [SimpleNamespace(propose=lambda scene, rng: given)]
    return mind


def test_a_proposer_may_have_nothing_to_propose():
    assert foreseen(watched(["0...."], "RRR", proposing([])), 1) == "R"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (None, "returned NoneType"),
        (program("wait"), "returned Program"),
        ([program("wait")], "gave Program"),
        ([("move left", 0)], "gave .'move left', 0"),
        ([(program("wait"), 0.5)], "pairs"),
        ([(program("move lfet"), 0)], "Did you mean 'move left'"),
        (repeat((program("wait"), 0)), "over 10,000"),
    ],
)
def test_a_faulty_proposer_is_told_what_to_give(given, message):
    with pytest.raises(InputError, match=message):
        watched(OPEN, "R", proposing(given))


def test_a_routine_is_neither_used_nor_forgotten_in_another_world():
    def visit(memory):
        episode, mind = Lineup(load_scenario("household/routine"), None, "none").episode(0), Programs(1000)
        mind.reset(episode.task.briefing(None, memory=memory), np.random.default_rng(0))
        mind.observe(episode.view(None))
        return mind

    memory = watched(OPEN, LAP + LAP[:6]).mind.memory()
    resting = watched(OPEN, "......").mind.memory()  # Waiting is a deed of every world.
    assert np.array_equal(visit(resting).estimate().next_action, visit(None).estimate().next_action)
    assert foreseen(watched(WIDE, "", memory=visit(memory).memory()), 15) == "RRRRRRDLLLLLLUR"


def test_the_search_reaches_the_last_condition_of_a_large_world():
    facts = np.zeros((2, MOST_FACTS), bool)
    facts[0, -1] = True
    last = 2 * MOST_FACTS - 1
    totals = (np.arange(last + 2) >= last).astype(float)
    assert telling_test(totals, facts, 0, 1, 2, np.arange(1, 5, dtype=np.uint64)) == last


@pytest.mark.parametrize(
    ("memory", "message"),
    [({"version": 2}, "Upgrade otherminds"), ({"version": 1, "routines": [{"programs": 3}]}, "damaged")],
)
def test_a_memory_that_it_cannot_read_is_refused(memory, message):
    with pytest.raises(InputError, match=message):
        watched(OPEN, "", memory=memory)


@pytest.mark.parametrize("world", ["construction", "household"])
def test_the_helper_takes_over_a_routine_that_no_candidate_explains(world):
    scenario = load_scenario(f"{world}/routine")
    alone, helped = (Lineup(scenario, None, name, QUICK).episode(0).run() for name in ("none", "helper"))
    assert helped.success and helped.tick < 0.85 * alone.tick


def test_it_predicts_the_outside_scripts(outside_data):
    cases = recorded(read_recordings(outside_data / "construction" / "scripts.jsonl"), Spans())
    firsts = {case.name: case for case in reversed(cases) if case.sequel and not case.idle}
    scores = [score(Watcher(Programs(300_000)), case, Spans()) for case in firsts.values()]
    assert np.mean([each["open-loop"] for each in scores]) > 0.85
    assert np.mean([each["transfer"] for each in scores]) > 0.75


def test_a_prediction_rolls_no_program_out_for_its_goal(monkeypatch):
    watcher = watched(OPEN, LAP + LAP[:6])
    expected = watcher.estimate().next_action
    monkeypatch.setattr(
        watcher.mind.trace.repertoire, "outcome", lambda *_: pytest.fail("It was rolled out.")
    )
    assert np.array_equal(watcher.next_action(), expected)
    assert foreseen(watcher, 4) == "LLLL"
