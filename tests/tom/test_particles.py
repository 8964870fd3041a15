"""The particle filter against exact enumeration, in a two-room house."""

from collections import defaultdict
from itertools import product

import numpy as np
import pytest

from otherminds.sim.household.dynamics.goals import Chore, Demand
from otherminds.tom.bayes import Bayes
from tests.homes import BOOK_TO_SINK, MUG_TO_DESK, PLACES, home, played

GOALS = (
    MUG_TO_DESK,
    BOOK_TO_SINK,
    Chore("mug to sink", (Demand("mug", "sink"),)),
    Chore("book to drawer", (Demand("book", "drawer"),)),
)
BETA, FAMILIAR = 1.0, 0.5
UNAWARE = {"book": "desk", "diary": "desk"}


def task_with(mug, recalled):
    places = PLACES | {"mug": mug}
    known = {thing: places[thing] for thing in recalled}
    return home(*GOALS, rooms=("kitchen", "study"), known=(known, UNAWARE), places=places, familiar=FAMILIAR)


def exact_posteriors(views, costs=None):
    """Sum over where the mug is, what the person recalls, and all that they may do unseen."""
    usual = {"desk": 0.5825, "cupboard": 0.3925, "drawer": 0.0125, "sink": 0.0125}
    weights = defaultdict(lambda: np.zeros(len(GOALS)))
    for (mug, chance), recalled in product(usual.items(), [(), ("mug",), ("book",), ("mug", "book")]):
        task = task_with(mug, recalled)
        if task.world.view(task.start, 1) == views[0]:
            weights[task.start] += chance
    world, costs = task.world, costs or task.world.solver.costs_toward(GOALS, 0)
    for view in views[1:]:
        after = defaultdict(lambda: np.zeros(len(GOALS)))
        for state, weight in weights.items():
            weight = weight * [0.5 if world.achieved(state, goal) else 1 for goal in GOALS]
            policy = np.exp(-BETA * costs(state.memory(0)))
            if (busy := world.busy(state, 0)) is not None:
                policy = np.eye(len(world.actions))[[busy] * len(GOALS)]
            policy /= policy.sum(axis=1, keepdims=True)
            for action in np.flatnonzero(policy.any(axis=0)).tolist():
                actions = action, view.action_of(1)
                outcome = world.step(state, actions, None)
                if world.view(outcome, 1, view.tick, world.events(state, actions)) == view:
                    after[outcome] += weight * policy[:, action]
        weights = after
        total = sum(weights.values())
        yield total / total.sum()


@pytest.mark.parametrize(
    "steps",
    [
        ["wait", "explore study", "explore study", "navigate desk"],
        ["navigate cupboard", "open", "pick mug", *["explore study"] * 3],
        ["navigate cupboard, explore kitchen", "open, explore kitchen", "pick mug"],
    ],
    ids=["comes empty-handed", "comes with the mug", "is found at the cupboard"],
)
def test_it_is_within_two_hundredths_of_exact_enumeration(steps):
    task = task_with("cupboard", ["mug"])
    views = [played(task, *steps[:tick]).view(1) for tick in range(len(steps) + 1)]
    mind = Bayes(rationality=BETA, lapse=1e-5, switch=0, particles=60_000)
    mind.reset(task.briefing(1), np.random.default_rng(0))
    mind.observe(views[0])
    for view, exact in zip(views[1:], exact_posteriors(views), strict=True):
        mind.observe(view)
        assert np.abs(mind.estimate().goals - exact).sum() / 2 <= 0.02
    assert np.abs(exact - 1 / len(GOALS)).sum() / 2 > 0.1


def test_what_has_moved_out_of_sight_is_evidence():
    task = home(*GOALS, rooms=("study", "kitchen"))
    steps = ["navigate desk, navigate sink", "pick book", *["wait"] * 3, *["wait, explore study"] * 2]
    mind = Bayes()
    mind.reset(task.briefing(1), np.random.default_rng(0))
    for tick in range(len(steps) + 1):
        mind.observe(played(task, *steps[:tick]).view(1))
    assert mind.estimate().goals[[1, 3]].sum() > 0.9
