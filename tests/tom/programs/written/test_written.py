"""Programs that a model writes are weighed, replaced, remembered and rolled forward like any others."""

import json
import math
from itertools import islice

import numpy as np
import pytest

from otherminds import plugins
from otherminds.agents.lineup import Lineup
from otherminds.agents.memory.facts import facts_in
from otherminds.errors import InputError
from otherminds.experiments.watching import watch
from otherminds.lm import Reply
from otherminds.programs import PythonProgram, sandboxed
from otherminds.scenarios import load_scenario
from otherminds.sim.episode import Episode
from otherminds.sim.recording import read_recordings
from otherminds.testing import check_mind
from otherminds.tom.programs import Programs
from otherminds.tom.programs.trace import MOST_ROWS
from otherminds.tom.programs.written.program import log_prior
from otherminds.tom.programs.written.replies import programs_in
from otherminds.tom.watcher import Watcher
from tests.grids import Fixed, gather, task
from tests.routines import acted, chance, foreseen, watched
from tests.written import REPLIES, replying, writing

pytest.importorskip("pydantic_monty")

PACING, CLIMBING = REPLIES["left_right"], REPLIES["up_down"]
ROW, LAP = ["...0"], "LLLRRR"
SCRIPTS = load_scenario("construction/scripts")
EPSILONS = {0.004: 0.6, 0.04: 0.15, 0.12: 0.15, 0.35: 0.1}


def following(mind, episode, steps, observer=None):
    watcher = Watcher(mind)
    watcher.reset(episode.task.briefing(observer), np.random.default_rng(0))
    watcher.observe(episode.view(observer))
    while episode.tick < steps and not episode.over:
        episode.step()
        watcher.observe(episode.view(observer))
    return watcher


def prompts_of(mind):
    return mind._proposers[-1]._lm.backend.prompts


@pytest.mark.parametrize("script", REPLIES)
def test_a_correct_program_acts_as_its_script_and_wins_the_posterior(script):
    [program] = programs_in(REPLIES[script])
    for seed in range(2):
        episode = Lineup(SCRIPTS, script, "none").episode(seed)
        watcher = following(writing(*REPLIES.values(), after=20), episode, 20)
        [(best, p)] = watcher.estimate().best(1)
        assert best.program == program and p > 0.95
        assert acted(episode.task, sandboxed(program.source)(), 50) == [
            step[0] for step in episode.run().history
        ]


def test_the_correct_programs_win_on_the_outside_traces_too(outside_data):
    """Where a colour comes twice, a map doesn't say which block `block_cycle` takes to be the first."""
    traces = {
        one.label: one
        for one in read_recordings(outside_data / "construction" / "scripts.jsonl")
        if one.label != "block_cycle"
        or len({block[2] for block in one.start.blocks}) == len(one.start.blocks)
    }
    assert traces.keys() == REPLIES.keys()
    for script, recording in traces.items():
        watcher = Watcher(writing(*REPLIES.values(), after=20, calls=10))
        list(islice(watch(recording, watcher), 31))
        assert watcher.estimate().best(1)[0][0].program == programs_in(REPLIES[script])[0], script


def test_the_weights_are_prior_times_likelihood():
    replies, misses = (PACING, "def act(obs): return 'left'"), (1, 4)
    estimate = watched(ROW, "LLLRR.R", writing(*replies, calls=2)).estimate()
    expected = [
        math.exp(log_prior(programs_in(reply)[0]))
        * sum(p * (1 - e) ** (7 - slips) * (e / 5) ** slips for e, p in EPSILONS.items())
        for reply, slips in zip(replies, misses, strict=True)
    ] + [math.exp(-3) / 6**7]
    assert estimate.weights == pytest.approx(sorted(np.divide(expected, sum(expected)), reverse=True))


def test_with_no_program_it_says_so_and_predicts_nothing():
    watcher = watched(["...", "..0", "..."], "LLRRLL", writing("No idea."))
    [(guess, p)] = watcher.estimate().best(5)
    assert (guess.description, guess.goal, p) == ("follows none of the written programs", None, 1)
    assert chance(watcher, "up") == chance(watcher, "right")
    assert watcher.mind.memory()["routines"] == []


def test_poor_programs_are_replaced_and_good_ones_cost_no_more_calls():
    mind = writing(CLIMBING, PACING, batch=1)
    assert foreseen(watched(ROW, LAP * 6, mind), 6) == LAP
    assert len(prompts_of(mind)) == 2


def test_the_budget_of_calls_holds_for_each_episode_and_rollouts_spend_none():
    mind = writing(CLIMBING, batch=2, calls=5)
    foreseen(watched(ROW, "LLL", mind), 10)
    assert not prompts_of(mind)
    for episodes in (1, 2):
        watched(ROW, LAP * 12, mind)
        assert len(prompts_of(mind)) == 5 * episodes


def test_a_new_routine_gets_a_program_that_begins_where_it_did():
    watcher = watched(["....", "....", "...0"], LAP * 4 + "UUDD" * 3, writing(PACING, CLIMBING, batch=1))
    assert foreseen(watcher, 4) == "UUDD" and chance(watcher, "up") > 0.9


def test_the_prompt_gives_the_dialect_the_helpers_the_path_and_its_description():
    mind = writing("They pace to and fro.", PACING, batch=1, describe=True)
    assert foreseen(watched(["g..0"], "LLLRR", mind), 3) == "RLL"
    describing, asking = prompts_of(mind)
    assert "Write no code" in describing and "at (0, 0), on green: right" in describing
    for part in ("`yield`", "step_toward(obs, target, block_cost=1): The first move", "g..@", "to and fro"):
        assert part in asking


def test_the_user_hears_once_that_replies_are_cut_off(caplog):
    mind = writing("def act(obs):", tokens=50)
    backend = mind._proposers[0]._lm.backend
    backend.generate = lambda requests: enumerate([Reply("def act(obs):", complete=False)] * len(requests))
    watched(ROW, LAP * 3, mind)
    assert mind._proposers[0].counts["cut off"] > 1
    assert caplog.text.count("cut off at tokens=50") == 1


def test_a_reply_may_be_begun_for_the_model():
    mind = writing(PACING.partition("class Agent:")[2], prefill=True)
    assert foreseen(watched(ROW, LAP, mind), 6) == LAP
    assert prompts_of(mind)[0].endswith("```python\nclass Agent:")


def test_either_kind_of_program_may_lead_in_one_posterior():
    both = "trace+lm"
    built_in = watched(ROW, LAP * 2, writing(CLIMBING, proposer=both)).estimate()
    assert built_in.best(1)[0][0].description.startswith("repeats")
    episode = Lineup(SCRIPTS, "block_cycle", "none").episode(0)
    written = following(writing(REPLIES["block_cycle"], proposer=both), episode, 20).estimate()
    assert written.best(1)[0][0].description.startswith("runs a program: Walks greedily")
    assert any(guess.description.startswith("repeats") for guess in written.hypotheses)
    assert sum(written.next_action) == pytest.approx(1)


@pytest.mark.parametrize("freeze_at", [None, 0])
def test_a_remembered_program_runs_on_a_new_map_with_no_call(freeze_at):
    memory = json.loads(json.dumps(watched(ROW, LAP * 2, writing(PACING, CLIMBING)).mind.memory()))
    assert [str(fact) for fact in facts_in("programs", memory)] == [
        "Probably runs a program: Paces left and right between the walls"
    ]
    mind = writing("")
    assert foreseen(watched([".....0"], "LLLLLRRRRRLL", mind, memory, freeze_at), 5) == "LLLRR"
    assert not prompts_of(mind)


def test_a_remembered_program_is_kept_by_a_module_that_cannot_run_it_and_dropped_if_it_fails():
    memory = watched(ROW, LAP * 2, writing(PACING)).mind.memory()
    [routine] = memory["routines"]
    assert routine in watched(ROW, "..", memory=memory).mind.memory()["routines"]
    routine["programs"][0][1]["source"] += "import os\n"
    assert watched(ROW, "LL", writing(""), memory).mind.memory()["routines"] == []


@pytest.mark.parametrize(("proposer", "freeze_at"), [("lm", 12), ("trace+lm", None)])
def test_a_long_episode_takes_no_more_room_and_loses_nothing(proposer, freeze_at):
    mind = writing(PACING, proposer=proposer, after=1)
    assert foreseen(watched(ROW, LAP * 34, mind, freeze_at=freeze_at), 6) == LAP
    written = mind._filter.populations[-1]
    assert len(written._steps) < MOST_ROWS and len(written._particles[0].image) < 100_000


def test_the_listing_marks_the_line_that_gives_the_next_action():
    listings = (watched(["0.", ".."], moves, writing(REPLIES["snake"], after=1)) for moves in ("R", "RD"))
    marked = [watcher.estimate().best(2) for watcher in listings]
    found = [next(guess.listing for guess, _ in best if hasattr(guess, "listing")) for best in marked]
    assert [each.lines[each.current].strip() for each in found] == ["return onward", "return across"]


FERRYING = """
STORE = [(x, y) for x in (0, 1) for y in (0, 1)]

def act(obs):
    free = [cell for cell in STORE if cell not in obs["blocks"]]
    strays = [cell for cell in blocks_of(obs, "green") if cell not in STORE]
    target = nearest(obs, free if obs["carrying"] else strays)
    if target is None:
        return "stay"
    return "interact" if target == obs["position"] else step_toward(obs, target)
"""


def test_the_helper_rolls_a_written_program_forward_and_takes_over_its_work():
    rows = ["..0...g", "......g", "......g", "1.....g"]
    depot = task(rows, gather("green", 4, 0, 0, 2, 2), gather("green", 4, 3, 2, 2, 2))
    alone, helped = (
        Lineup(Fixed(depot), sandboxed(FERRYING), name, writing(FERRYING)).episode(0).run()
        for name in ("none", "helper,budget=100")
    )
    assert helped.success and helped.tick < 0.85 * alone.tick


def clearing(routine):
    """The morning round, as a model would write it for this house."""
    return f"""
LEGS = {[tuple(leg) for leg in routine.legs]}

class Agent:
    def __init__(self):
        self.turn = 0

    def act(self, obs):
        if obs["last_action"] == "place":
            self.turn += 1
            if {routine.shuts} and obs["at"] in obs["open"]:
                return "close"
        for _ in LEGS:
            surface, piece, washes = LEGS[self.turn % len(LEGS)]
            if obs["holding"]:
                if washes and obs["holding"] in obs["dirty"]:
                    return do_at(obs, obs["taps"][0], "clean")
                return do_at(obs, piece, "place")
            if obs["contents"][surface]:
                return fetch(obs, obs["contents"][surface][0])
            self.turn += 1
        return "wait"
"""


def test_in_the_household_it_foresees_the_round_and_what_that_comes_to():
    episode = Lineup(load_scenario("household/routine"), None, "none").episode(3)
    work = episode.task.goal
    watcher = following(writing(clearing(work.routine)), episode, 90)
    [(best, p)] = watcher.estimate().best(1)
    predicted = watcher.rollout(30, np.random.default_rng(0))
    assert p > 0.99 and best.goal.demands and set(best.goal.demands) <= set(work.demands)
    assert predicted == [step[0] for step in episode.run().history[90:120]]


def test_in_a_users_world_it_reads_the_percept(pantry):
    source = "def act(obs):\n    return 'left' if obs['percept']['agents'][0] == 'table' else 'right'"
    alone, mind = load_scenario(pantry).task(0).alone(), writing(source, CLIMBING)
    watcher = following(
        mind, Episode(alone, 0, {0: sandboxed(source)(), 1: sandboxed("def act(o): return 0")()}), 8
    )
    assert [alone.world.actions[action] for action in watcher.rollout(2, np.random.default_rng(0))] == [
        "left",
        "right",
    ]
    assert "pantry - hall - table" in prompts_of(mind)[0] and "'take tea'" in prompts_of(mind)[0]


def test_it_keeps_the_contract_of_a_mind():
    check_mind(writing(PACING), seeds=1, steps=12)


def test_a_users_proposer_may_give_python_too():
    class Hunch:
        gives = PythonProgram

        def propose(self, scene, rng):
            return [(programs_in(PACING)[0], 0)]

    mind = Programs()
    mind._proposers = [Hunch()]
    assert foreseen(watched(ROW, LAP, mind), 6) == LAP


@pytest.mark.parametrize(
    ("options", "message"),
    [("", "needs a language model"), (",clals=3", "Did you mean 'calls'"), (",calls=0", "calls=0 won't do")],
)
@pytest.mark.parametrize("tom", ["programs", "mixture"])
def test_bad_options_are_refused_at_once(tom, options, message):
    with pytest.raises(InputError, match=message):
        plugins.make(plugins.MIND, f"{tom},proposer=lm{options}", **({"lm": replying("")} if options else {}))
