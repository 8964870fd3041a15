"""From a conversation to four-way questions, under the keys that ToMATO's files have."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from otherminds.experiments.generate.conversations import prompts
from otherminds.experiments.generate.conversations.casting import STATES, Casting
from otherminds.experiments.generate.conversations.prompts import Sharing, Turn
from otherminds.files.models import fold
from otherminds.lm import LanguageModel

FORMAT, TRANSCRIPT_FORMAT, VERSION = "otherminds.conversation-question", "otherminds.conversation", 1
CHOICES = 4
WARNING = (
    "Take care if you train on this. In ToMATO's paper, fine-tuning on such conversations raised ToMATO from "
    "50% to 75%, but cut SocialIQa from 64% to 47%. Never train on ToMATO itself."
)


def questions(lm: LanguageModel, casting: Casting, turns: Sequence[Turn]) -> Iterator[dict[str, Any]]:
    """One for each utterance that is said only once, by a speaker who has had three other thoughts."""
    rng, state = Random(casting.seed), STATES[casting.state]
    conversation = "\n".join(f'{turn.speaker.name}: "{turn.words}"' for turn in turns)
    for number, turn in enumerate(turns):
        speaker, own = turn.speaker, [each for each in turns if each.speaker == turn.speaker]
        others = {fold(each.thought): each.thought for each in own}
        del others[fold(turn.thought)]
        if len(others) < CHOICES - 1 or sum(fold(each.words) == fold(turn.words) for each in own) > 1:
            continue
        choices = [turn.thought, *rng.sample(list(others.values()), CHOICES - 1)]
        rng.shuffle(choices)
        asked, missed = state.asked.format(speaker.name), None
        if speaker.order == 2:
            asked = state.asked_of_other.format(speaker.name, turns[number - 1].speaker.name)
            missed = _misses(lm, turns[number - 1], turn)
        yield {
            "format": FORMAT,
            "version": VERSION,
            "q_id": f"{casting.seed}_{number}",
            "conversation": conversation,
            "q": f'{asked} when {speaker.name} says "{turn.words}"?',
            **{f"a{index}": choice for index, choice in enumerate(choices)},
            "a_idx": choices.index(turn.thought),
            "a_str": turn.thought,
            "mental_state": casting.state,
            "order": speaker.order,
            "false_belief": missed,
            "big_five": speaker.big_five,
            "u_id": str(number),
            "model": lm.identity,
        }


def transcript(
    lm: LanguageModel, casting: Casting, turns: Sequence[Turn], sharing: Sharing
) -> dict[str, Any]:
    """All that the questions keep hidden."""
    return {
        "format": TRANSCRIPT_FORMAT,
        "version": VERSION,
        "seed": casting.seed,
        "model": lm.identity,
        "setting": casting.setting,
        "mental_state": casting.state,
        "shared": [name for name, shared in sharing._asdict().items() if shared],
        "speakers": [
            {"name": each.name, **each.role.model_dump(), "big_five": each.big_five, "order": each.order}
            for each in casting.speakers
        ],
        "turns": [{"speaker": t.speaker.name, "thought": t.thought, "words": t.words} for t in turns],
    }


def _misses(lm: LanguageModel, actual: Turn, guess: Turn) -> bool | None:
    """The model's label, or None where it leans neither way."""
    right, wrong = lm.choose(prompts.verdict(actual, guess), ["Yes", "No"]).tolist()
    return None if right == wrong else wrong > right
