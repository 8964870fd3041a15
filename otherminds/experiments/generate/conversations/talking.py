"""One model plays both speakers, each from a chat of their own."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import cycle, islice

from otherminds.experiments.generate.conversations import prompts
from otherminds.experiments.generate.conversations.casting import Casting
from otherminds.experiments.generate.conversations.prompts import Sharing, Turn
from otherminds.files.models import fold
from otherminds.lm import LanguageModel, Message

_TEMPERATURE, _THOUGHT_TOKENS, _SPEECH_TOKENS = 0.8, 40, 48
_ENDS = ("(", ")", '"', "\u201c", "\u201d", "\n")
"""Brackets end speech too, or a further thought could be spoken aloud."""


def talk(lm: LanguageModel, casting: Casting, turns: int, sharing: Sharing) -> Iterator[Turn]:
    """So many turns each. It ends early if the model falls silent."""
    said: list[Turn] = []
    for speaker in islice(cycle(casting.speakers), 2 * turns):
        chat, stem = prompts.chat(casting, speaker, said, sharing), prompts.stem(casting, speaker)
        # A small model copies its last thought for ever, unless that is taken out of its sight.
        afresh = prompts.chat(casting, speaker, said, sharing, remembering=False)
        thoughts = [turn.thought.removeprefix(stem) for turn in said if turn.speaker == speaker]
        rest = _continued(lm, [chat, afresh, afresh], f"({stem}", thoughts, _THOUGHT_TOKENS, casting.seed)
        if not rest:
            return
        thought, heard = (
            f"{stem}{'' if rest[0] in ',:;' else ' '}{rest}".rstrip(". "),
            [t.words for t in said],
        )
        if not (words := _continued(lm, [chat] * 3, f'({thought}) "', heard, _SPEECH_TOKENS, casting.seed)):
            return
        said.append(Turn(speaker, thought, words))
        yield said[-1]


def _continued(
    lm: LanguageModel,
    chats: Sequence[Sequence[Message]],
    opening: str,
    earlier: Collection[str],
    tokens: int,
    seed: int,
) -> str | None:
    """Each chat is tried in turn, for a text that is new. Failing that, a repeat will do."""
    repeat = None
    for attempt, chat in enumerate(chats):
        [reply] = lm.generate(
            [*chat, Message("assistant", opening)],
            max_tokens=tokens,
            temperature=_TEMPERATURE,
            seed=seed * len(chats) + attempt,
            stop=_ENDS,
        )
        text = " ".join(reply.text.split())
        if not reply.complete:  # Only whole sentences are kept of a reply that was cut off.
            text = text[: max(map(text.rfind, ".?!")) + 1]
        if re.search(r"\w", text):
            if fold(text).rstrip(". ") not in {fold(each).rstrip(". ") for each in earlier}:
                return text
            repeat = text
        lm.count(unusable=1)
    return repeat
