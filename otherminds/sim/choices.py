"""A choice that an agent faces, in words, for a language model that stands in for them."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np

from otherminds.sim.solver import Belief
from otherminds.sim.view import Goal
from otherminds.sim.world import World

_WORTH_SAYING = 0.05


class Choice(NamedTuple):
    """It says only what bears on the choice, so that beliefs which differ elsewhere share one."""

    facts: tuple[tuple[str, str], ...]
    """Each has a heading, such as "Goal". Those that most choices share come first."""
    options: tuple[str, ...]
    actions: tuple[int, ...]
    """The action that each option stands for."""


Narrator: TypeAlias = Callable[[Belief, Goal], Choice]
"""Words the choice of one agent, who has that belief and that goal."""


def plain_choice(world: World, agent: int, belief: Belief, goal: Goal) -> Choice:
    """From `describe`. Its lines that the agent is sure of are the state, and the others their belief."""
    possibilities, chances = world.solver.possibilities(belief), Counter[tuple[int, str]]()
    for state, chance in possibilities:
        chances.update(dict.fromkeys(enumerate(world.describe(state).splitlines()), chance))
    lines = [(line, chance) for (_, line), chance in sorted(chances.items())]
    sure = [line for line, chance in lines if chance > 1 - _WORTH_SAYING]
    unsure = [f"{line} ({p:.0%})" for line, p in lines if _WORTH_SAYING <= p <= 1 - _WORTH_SAYING]
    facts = ("State", "\n".join(sure)), ("Belief", "\n".join(unsure)), ("Goal", str(goal))
    actions = np.flatnonzero(world.legal(possibilities[0][0], agent)).tolist()
    return Choice(facts, tuple(world.actions[action] for action in actions), tuple(actions))
