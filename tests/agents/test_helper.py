import random
from dataclasses import replace

import numpy as np
import pytest

from otherminds import InputError
from otherminds.agents.lineup import Lineup
from otherminds.experiments.metrics import assistance
from otherminds.scenarios import load_scenario
from otherminds.sim.agent import fork
from otherminds.sim.construction.goals import Pair
from tests.grids import Fixed, after, gather, task

SURE = "rational,rationality=100"


def test_it_saves_most_of_what_the_oracle_saves():
    scenario = load_scenario("construction/gather")
    alone, helped, oracle, blind = (
        [lineup.episode(seed).run().tick for seed in range(20)]
        for lineup in (Lineup(scenario, assistant=name) for name in ("none", "helper", "oracle", "prior"))
    )
    figures = assistance(alone, helped, oracle)
    assert assistance(alone, oracle, oracle).speed_up.value > 0.5
    assert figures.share.value > max(0.75, assistance(alone, blind, oracle).share.value + 0.25)
    assert figures.harm.value <= 0.05


def test_it_does_what_every_hypothesis_needs_before_it_knows_the_goal():
    goals = gather("green", 2, 0, 0, 1, 2), gather("green", 2, 0, 3, 1, 2)
    lineup = Lineup(Fixed(task([".......g..1", "." * 11, "..0g.......", "." * 11, "." * 11], *goals)), SURE)
    lineup.episode(0).step()
    decision = lineup.assistant.decision
    assert decision.estimate.goals.tolist() == pytest.approx([0.5, 0.5])
    assert decision.errand.description == "fetch the green block at (7, 0)"
    assert "100% of its guesses" in decision.reason
    assert 5 <= decision.saving <= 16


def test_it_leaves_a_block_alone_while_moving_it_would_be_a_gamble():
    goals = Pair("green", "blue"), Pair("green", "red"), Pair("green", "cyan")
    lineup = Lineup(
        Fixed(task(["b.......r", ".........", "...1g...0", ".........", "c........"], *goals)), SURE
    )
    episode = lineup.episode(0)
    for _ in range(3):
        episode.step()
        assert episode.state.carrying[1] is None


def test_it_gets_out_of_a_doorway():
    problem = task(["...#...", "0g.1...", "...#..."], gather("green", 1, 6, 1), gather("green", 1, 6, 0))
    assert Lineup(Fixed(problem), SURE).episode(0).run().tick <= 8 + 2


def test_it_takes_a_wrong_block_off_the_slot():
    problem = task(
        ["g.........", "0.........", "........1r"], gather("green", 1, 9, 2), gather("green", 1, 0, 2)
    )
    alone, helped = (Lineup(Fixed(problem), SURE, name).episode(0).run() for name in ("none", "helper"))
    assert helped.tick < alone.tick


def test_it_puts_down_what_it_should_not_have_lifted():
    rows = ["g.......g", ".........", "0...1r...", "........."]
    problem = task(rows, gather("green", 2, 0, 3, 2, 1), gather("red", 1, 8, 3))
    episode = Lineup(Fixed(replace(problem, start=after(rows, "stay right", "stay interact"))), SURE).episode(
        0
    )
    loads = []
    while not episode.over:
        episode.step()
        loads.append(episode.state.carrying[1])
    assert "green" in loads


@pytest.mark.parametrize("assistant", ["helper", "prior", "nearest", "random"])
def test_the_hidden_goal_reaches_no_assistant_but_the_oracle(assistant):
    problem, histories = load_scenario("construction/gather").task(0), []
    for goal in problem.goals[::7]:
        episode = Lineup(Fixed(replace(problem, goal=goal)), assistant=assistant, driven=[0]).episode(0)
        for action in np.random.default_rng(0).integers(6, size=12).tolist():
            episode.step({0: action})
        histories.append(episode.history)
    assert histories[0] == histories[1] == histories[2]


def test_the_oracle_does_not_know_the_persons_future_draws():
    lineup, foreseen = Lineup(load_scenario("construction/gather"), "noisy,epsilon=1", "oracle,budget=100"), 0
    episode = lineup.episode(0)
    for _ in range(40):
        view = episode.view(0)
        episode.step()
        _, twin = lineup.assistant.decision.estimate.hypotheses[0].sample(np.random.default_rng(view.tick))
        foreseen += twin.act(view) == episode.history[-1][0]
    assert foreseen < 20


def test_a_map_with_no_assistant_says_so():
    with pytest.raises(InputError, match="no place for an assistant"):
        Lineup(Fixed(task(["0g."], gather("green", 1, 2, 0))))


class Dice:
    def reset(self, briefing, rng):
        self.hidden = [random.Random(int(rng.integers(1000))), {"rng": rng}]

    def act(self, view):
        return (self.hidden[0].randrange(6) + int(self.hidden[1]["rng"].integers(6))) % 6


def test_a_copy_of_a_plain_python_person_has_draws_of_its_own():
    person = Dice()
    person.reset(None, np.random.default_rng(0))
    twin = fork(person, np.random.default_rng(1))
    assert sum(twin.act(None) == person.act(None) for _ in range(60)) < 25


def test_a_person_who_cannot_be_copied_says_so():
    person = Dice()
    person.script = (action for action in range(6))
    with pytest.raises(InputError, match=r"Dice must be copied.*__deepcopy__"):
        fork(person, np.random.default_rng(0))
