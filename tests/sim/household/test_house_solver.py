import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.sim.household.dynamics.goals import Chore, Demand
from otherminds.sim.household.houses.house import CLEAN, FILLED
from otherminds.sim.rollout import Helping, Trial
from tests.grids import Fixed
from tests.homes import BOOK_TO_SINK, MUG_TO_DESK, PLACES, home, played
from tests.rollouts import agreed_forecast

SURE = "rational,rationality=100"


def fewest_steps(task):
    def physical(state):
        return state.array[-1, :, 1:].tobytes() + state.array[-1, 1:, 0].tobytes()

    world, frontier, seen, steps = task.world, [task.start], set(), 0
    while not any(world.achieved(state, task.goal) for state in frontier):
        after = (
            world.step(s, (a, 0), None) for s in frontier for a in np.flatnonzero(world.legal(s, 0)).tolist()
        )
        fresh = {physical(state): state for state in after if physical(state) not in seen}
        frontier, seen, steps = list(fresh.values()), seen | fresh.keys(), steps + 1
    return steps


@pytest.mark.parametrize(
    "goal",
    [
        MUG_TO_DESK,
        Chore("tea", (Demand("mug", "desk", CLEAN | FILLED),)),
        Chore("swap", (*BOOK_TO_SINK.demands, *MUG_TO_DESK.demands)),
        Chore("leave", (Demand("mug", None), Demand("book", "sink"))),
        Chore("hide", (Demand("book", "drawer"),)),
    ],
    ids=str,
)
def test_one_who_knows_where_things_are_takes_the_fewest_steps(goal):
    task = home(goal)
    assert Lineup(Fixed(task), SURE, "none").episode(0).run().tick == fewest_steps(task.alone())


def test_a_person_looks_in_the_likely_places_first():
    task = home(Chore("wash", (Demand("mug", "sink"),)), known=({}, {}), places=PLACES | {"mug": "drawer"})
    episode = Lineup(Fixed(task), SURE, "none").episode(0).run()
    names = list(dict.fromkeys(task.world.actions[actions[0]] for actions in episode.history))
    assert episode.success
    assert names.index("navigate drawer") > max(
        names.index("navigate cupboard"), names.index("explore study")
    )


def test_reading_the_persons_mind_finds_what_they_put_away_before_it_was_missed():
    task = home(rooms=("kitchen", "kitchen"), places=PLACES | {"book": "sink"}, known=({}, {}))
    world = task.world
    away = ["wait, explore study"] * 3
    hide = ["navigate sink", "pick book", "navigate drawer", "navigate drawer", "open", "place", "close"]
    back = ["wait, explore kitchen"] * 3
    state = played(task, *away, *hide, *back).state
    mine, theirs = state.memory(1), state.memory(0)
    assert world.solver.whereabouts(mine, "book") != {"drawer": 1.0}
    assert world.solver.whereabouts(world.solver.pool(mine, theirs), "book") == {"drawer": 1.0}


def test_reading_the_persons_mind_does_not_overrule_a_later_look():
    task = home(rooms=("study", "kitchen"), known=({"book": "sink"},) * 2, places=PLACES | {"book": "drawer"})
    state, solver = played(task, "wait").state, task.world.solver
    assert solver.whereabouts(state.memory(0), "book") == {"sink": 1.0}
    assert solver.whereabouts(solver.pool(state.memory(1), state.memory(0)), "book").get("sink", 0) < 0.01


@pytest.mark.parametrize("person", ["rational", "noisy", "myopic", "slow"])
def test_the_compiled_rollout_equals_the_python_one(person):
    lineup = Lineup(load_scenario("household/tidy,rooms=3"), person, "random")
    episode, outcomes, spoken = lineup.episode(2), set(), 0
    solver = episode.world.solver
    while episode.tick < 24:
        belief, twin = episode.view(1).percept, lineup.person.fork(np.random.default_rng(0))
        errands = solver.errands(belief, 1, [episode.goal, episode.task.goals[0]])
        errands = [*errands[:4], *(errand for errand in errands if errand.asks or errand.tells)]
        arguments = (
            Trial(episode.state, twin, episode.goal, 5),
            Helping(1, episode.tick, belief, solver.pilot(1)),
            errands,
            [3] * len(errands),
        )
        compiled = agreed_forecast(solver, *arguments)
        outcomes, spoken = outcomes | set(compiled), spoken + len(errands) - 4
        for _ in range(8):
            episode.step()
    assert len(outcomes) > 3
    assert spoken > 2


def test_nothing_is_filled_until_the_assistant_is_sure_that_it_is_wanted():
    lineup, chances = Lineup(load_scenario("household/tidy"), assistant="helper,budget=1000"), []
    for episode in map(lineup.episode, range(4)):
        while not episode.over:
            episode.step()
            if episode.world.actions[episode.history[-1][1]] == "fill":
                decision = lineup.assistant.decision
                wanted = [goal in decision.errand.serves for goal in episode.task.goals]
                chances.append(decision.estimate.goals[wanted].sum())
    assert chances
    assert min(chances) > 0.8
