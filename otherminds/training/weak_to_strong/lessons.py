"""What the small model learns from: stretches of simulated episodes, worded as `bayes` words them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from otherminds.agents.lineup import Lineup
from otherminds.experiments.weak_to_strong.decisions import decisions
from otherminds.lm import Message
from otherminds.sim.narrators import narrator_of
from otherminds.sim.view import PERSON
from otherminds.tom.bayes.prompts import continuations, prompt_for


class Example(NamedTuple):
    prompt: tuple[Message, ...]
    action: str


def lesson(lineups: Sequence[Lineup], seed: int, length: int) -> list[Example]:
    """Choices in a row, from anywhere in the episode. They share their goal, and so most of their tokens."""
    episode = lineups[seed % len(lineups)].episode(seed)
    narrator, examples = narrator_of(episode.world, PERSON), []
    for belief, goal, action in decisions(episode):
        choice = narrator(belief, goal)
        if action in choice.actions and len(choice.actions) > 1:
            examples.append(Example(prompt_for(choice), continuations(choice)[choice.actions.index(action)]))
    # The stretch may overhang either end, and is pushed back in, or the first choice would seldom be in it.
    start = int(np.random.default_rng(seed).integers(-(length // 2), max(len(examples) - length // 2, 1)))
    return examples[max(min(start, len(examples) - length), 0) :][:length]
