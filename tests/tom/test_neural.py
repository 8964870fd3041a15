"""The module's workings, with untrained networks. What training achieves is tested with the trainer."""

import json
from dataclasses import replace

import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.scenarios import load_scenario
from otherminds.sim.cues.lookout import AS_SHOWN, INFORMED
from otherminds.sim.view import ASSISTANT, PERSON
from otherminds.testing import check_mind
from otherminds.tom.neural import Neural
from tests.networks import untrained

torch = pytest.importorskip("torch")


def episode_of(seed, scenario="construction/gather"):
    return Lineup(load_scenario(scenario), None, "random").episode(seed)


def watched(mind, episode, ticks, memory=None):
    """The estimate at each of so many ticks."""
    mind.reset(episode.task.briefing(ASSISTANT, memory=memory), np.random.default_rng(0))
    estimates = []
    for tick in range(ticks):
        if tick:
            episode.step()
        mind.observe(episode.view(ASSISTANT))
        estimates.append(mind.estimate())
    return estimates


@pytest.fixture
def mind(tmp_path):
    untrained(tmp_path)
    return Neural(str(tmp_path))


@pytest.mark.parametrize("scenario", ["construction/pair", "household/rival", "household/snack", "pantry"])
def test_it_keeps_the_contract_and_drives_the_helper_in_every_world(scenario, pantry, tmp_path):
    scenario = pantry if scenario == "pantry" else scenario
    untrained(tmp_path, scenario)
    check_mind(Neural(str(tmp_path)), scenario, seeds=1, steps=12)
    lineup = Lineup(load_scenario(scenario), None, "helper,budget=100", Neural(str(tmp_path)))
    lineup.episode(0).step()
    assert lineup.assistant.decision.estimate.next_action.sum() == pytest.approx(1)


def test_online_and_through_its_memory_it_reads_as_in_training(tmp_path):
    from otherminds.training.neural.lessons import simulated
    from otherminds.training.neural.losses import measure

    network = untrained(
        tmp_path, change=lambda network: [weights.mul_(4) for weights in network.parameters()]
    )
    mind, memory, goal_losses = Neural(str(tmp_path)), None, []
    for seed in range(3):
        episode = episode_of(seed)
        estimates = watched(mind, episode, 6, memory)
        memory = json.loads(json.dumps(mind.memory()))
        goal_losses += [-np.log(e.goals[episode.task.goals.index(episode.goal)]) for e in estimates]
    lessons = [simulated(episode_of(seed), 6) for seed in range(3)]
    known, strangers = (measure(network, people) for people in ([lessons], [[one] for one in lessons]))
    assert known["goal_loss"] == pytest.approx(np.mean(goal_losses), abs=1e-3)
    assert strangers["goal_loss"] != pytest.approx(np.mean(goal_losses), abs=1e-2)


def test_a_character_counts_only_for_the_network_that_made_it(mind, tmp_path):
    watched(mind, episode_of(0), 5)
    memory = mind.memory() | {"goals": {}}
    untrained(tmp_path / "other", seed=1)
    for reader, heeds in ((mind, True), (Neural(str(tmp_path / "other")), False)):
        fresh, known = (watched(reader, episode_of(1), 3, past)[-1] for past in (None, memory))
        assert np.array_equal(fresh.next_action, known.next_action) != heeds


@pytest.mark.parametrize("account", [INFORMED, AS_SHOWN])
def test_the_belief_head_decides_where_the_modelled_person_looks(account, tmp_path):
    untrained(tmp_path, "household/moved", change=lambda network: network.belief[-1].bias[account].add_(50))
    episode = episode_of(1, "household/moved,witnessed=false")
    [hypothesis] = watched(Neural(str(tmp_path)), episode, len(episode.task.opening) + 1)[-1].hypotheses
    holder = ASSISTANT if account == INFORMED else PERSON
    whereabouts = episode.world.solver.whereabouts
    expected = whereabouts(episode.view(holder).percept, "keys")
    state, person = hypothesis.sample(np.random.default_rng(0))
    assert whereabouts(hypothesis.belief, "keys") == whereabouts(person.belief, "keys") == expected
    assert whereabouts(state.memory(PERSON), "keys") == expected


def test_a_denied_goal_and_one_with_no_prior_get_no_weight(mind):
    episode = episode_of(0)
    episode.task = replace(episode.task, prior=[0] + [1] * 15)
    episode.deny(episode.task.goals[1])
    assert np.flatnonzero(watched(mind, episode, 3)[-1].goals == 0).tolist() == [0, 1]


def test_without_a_checkpoint_it_says_how_to_train_one():
    with pytest.raises(InputError, match=r"otherminds train .*neural,checkpoint=DIR"):
        Neural()


def test_a_network_for_another_world_is_refused(mind):
    with pytest.raises(InputError, match=r"cues of 'construction 1'.*those of 'household 1'"):
        watched(mind, episode_of(0, "household/chores"), 1)


def test_weights_that_do_not_fit_their_description_are_refused(mind, tmp_path):
    path = tmp_path / "checkpoint.json"
    path.write_text(path.read_text(encoding="utf-8").replace('"width": 16', '"width": 17'), encoding="utf-8")
    with pytest.raises(InputError, match="don't fit their description"):
        Neural(str(tmp_path))


@pytest.mark.parametrize(
    ("memory", "message"),
    [({"version": 2}, "Upgrade otherminds"), ({"version": 1, "goals": {"tea": -1}}, "damaged")],
)
def test_a_newer_or_damaged_memory_is_refused(mind, memory, message):
    with pytest.raises(InputError, match=message):
        watched(mind, episode_of(0), 1, memory)
