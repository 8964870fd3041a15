"""`bayes` against posteriors worked out on paper and by brute force."""

import math
import pickle
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.scenarios import load_scenario
from otherminds.sim.episode import Episode
from otherminds.tom.bayes import Bayes
from otherminds.tom.resampling import thin
from tests.grids import gather, task

BETAS = (0.5, 1, 2, 4)
BETA_PRIOR = [beta / sum(BETAS) for beta in BETAS]


def watched(mind, problem, steps, memory=None):
    episode = Episode(problem, 0, {})
    observer = 1 if episode.count > 1 else None
    mind.reset(replace(problem.briefing(observer), memory=memory), np.random.default_rng(0))
    mind.observe(episode.view(observer))
    for actions in steps:
        episode.step(dict(enumerate(actions)))
        mind.observe(episode.view(observer))
    return mind.estimate()


def chance(costs, action, beta, lapse):
    weights = [math.exp(-beta * (cost - min(costs))) for cost in costs]
    return (1 - lapse) * weights[action] / sum(weights) + lapse / len(costs)


def corridor():
    return task(["..g.0.b.."], gather("green", 1, 0, 0), gather("blue", 1, 8, 0))


def test_one_step_down_a_corridor_on_paper():
    # Toward the block costs 0 extra, staying 1, and away 2. The other three actions are illegal.
    total = 1 + math.exp(-1) + math.exp(-2)
    toward, away = (0.94 * weight / total + 0.01 for weight in (1, math.exp(-2)))
    estimate = watched(Bayes(rationality=1, lapse=0.06, switch=0), corridor(), [[2]])
    assert estimate.goals.tolist() == pytest.approx(
        [toward / (toward + away), away / (toward + away)], abs=1e-12
    )


@pytest.mark.parametrize("seed", range(4))
def test_it_equals_a_sum_over_every_sequence_of_goals(seed):
    goals = gather("green", 2, 0, 0, 2, 1), gather("blue", 1, 4, 2), gather("green", 2, 3, 2, 2, 1)
    prior, lapse, switch = (0.5, 0.3, 0.2), 0.02, 0.1
    problem = task(["..#.g", ".0g.1", "b#..."], *goals, prior=prior)
    steps = np.random.default_rng(seed).choice([1, 1, 2, 3, 4, 5, 5, 0], size=(6, 2)).tolist()
    states = [problem.start]
    for actions in steps:
        states.append(problem.world.step(states[-1], actions, None))
    costs = [problem.world.solver.costs_toward(goals, 0)(state).tolist() for state in states]

    posterior, next_action = np.zeros(3), np.zeros(6)
    for (beta, weight), path in product(zip(BETAS, BETA_PRIOR, strict=True), product(range(3), repeat=7)):
        weight *= prior[path[0]]
        for t, (action, _) in enumerate(steps):
            weight *= chance(costs[t][path[t]], action, beta, lapse)
            weight *= (1 - switch) * (path[t + 1] == path[t]) + switch * prior[path[t + 1]]
        posterior[path[-1]] += weight
        next_action += [weight * chance(costs[-1][path[-1]], action, beta, lapse) for action in range(6)]

    estimate = watched(Bayes(switch=switch), problem, steps)
    np.testing.assert_allclose(estimate.goals, posterior / posterior.sum(), rtol=0, atol=1e-9)
    np.testing.assert_allclose(estimate.next_action, next_action / posterior.sum(), rtol=0, atol=1e-9)


def test_out_of_sight_it_equals_a_sum_over_every_unseen_history(pantry):
    problem = load_scenario(pantry).task(0)
    world, solver, lapse, beta = problem.world, problem.world.solver, 0.02, 2.0
    first = world.starts[0]._replace(things=("pantry", "pantry", "cellar"))
    steps = [(action, 0) for action in (1, 1, 0, 3, 3, 2, 2)]  # Off, and back with the tea, one tick late.
    episode, costs = Episode(replace(problem, start=first), 0, {}), solver.costs_toward(problem.goals, 0)
    views = [episode.step(dict(enumerate(actions))) or episode.view(1) for actions in steps]

    @cache
    def continuations(state, tick):
        """Every run of the person's actions, legal or not, that gives the rest of the assistant's views."""
        runs = [] if tick < len(views) else [()]
        for action in range(6) if tick < len(views) else ():
            events, after = world.events(state, (action, 0)), world.step(state, (action, 0), None)
            if world.view(after, 1, tick + 1, events) == views[tick]:
                runs += [(action, *rest) for rest in continuations(after, tick + 1)]
        return runs

    histories = []
    for start in world.starts:
        for run in continuations(start, 0):
            state, belief, weights = start, solver.believe(None, world.view(start, 0)), np.ones(3)
            for tick, action in enumerate(run, 1):
                if (busy := world.busy(state, 0)) is None:
                    weights *= [chance(row, action, beta, lapse) for row in costs(belief).tolist()]
                else:
                    weights *= (1 - lapse) * (action == busy) + lapse / 6
                events, state = world.events(state, (action, 0)), world.step(state, (action, 0), None)
                belief = solver.believe(belief, world.view(state, 0, tick, events))
            histories.append((run, weights))
    assert len({run for run, _ in histories}) > 10

    posterior = sum(weights for *_, weights in histories)
    estimate = watched(Bayes(rationality=beta, switch=0, branches=100_000), episode.task, steps)
    np.testing.assert_allclose(estimate.goals, posterior / posterior.sum(), rtol=0, atol=1e-9)
    assert estimate.goals[problem.goals.index("oats and milk")] < 0.2


def test_it_recovers_when_thinning_has_lost_the_truth(pantry):
    episode = Lineup(load_scenario(pantry), "noisy", "random").episode(1).run()
    estimate = watched(Bayes(branches=1), episode.task, episode.history)
    state, _ = estimate.best(1)[0][0].sample(np.random.default_rng(0))
    assert episode.world.perceive(state, 1) == episode.view(1).percept
    assert estimate.goals.sum() == pytest.approx(1)


def test_bumping_a_wall_is_not_staying():
    stays, bumps = (watched(Bayes(), corridor(), [[action]] * 5) for action in (0, 4))
    assert stays.next_action[0] > 1.5 * bumps.next_action[0]


def test_it_follows_a_change_of_goal():
    lineup, right = Lineup(load_scenario("construction/gather"), "fickle", "none"), 0
    for seed in range(20):
        episode = lineup.episode(seed).run()
        right += watched(Bayes(), episode.task, episode.history).best(1)[0][0].goal == episode.goal
    assert right >= 19


def test_a_long_episode_neither_underflows_nor_grows():
    short, long = Bayes(switch=0), Bayes(switch=0)
    problem = corridor()
    watched(short, problem, [[2]] + [[4]] * 300)
    estimate = watched(long, problem, [[2]] + [[4]] * 3000)
    assert estimate.goals.sum() == pytest.approx(1)
    assert estimate.goals[0] > 0.9
    assert len(pickle.dumps(long)) == len(pickle.dumps(short))


def test_memory_leans_the_next_prior_toward_the_usual_goal():
    mind = Bayes()
    watched(mind, corridor(), [[2], [2], [5], [2], [2]])
    # One sure episode, beside a prior that counts for three.
    assert watched(Bayes(), corridor(), [], mind.memory()).goals[0] == pytest.approx(2.5 / 4, abs=0.01)


def test_thinning_keeps_each_weight_on_average():
    weights, rng, totals = np.array([0.5, 0.2, 0.1, 0.1, 0.06, 0.04]), np.random.default_rng(0), Counter()
    for _ in range(2000):
        kept, logs = thin(np.log(weights), 3, rng)
        assert len(set(kept)) == 3
        totals.update(dict(zip(kept.tolist(), np.exp(logs) / 2000, strict=True)))
    assert [totals[i] for i in range(6)] == pytest.approx(weights, abs=0.01)
