"""What is added to a prompt for a back end that can't be held to a form of reply."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from otherminds.lm.backend import Chat, Message, opened


def labelled(chat: Chat, labels: Sequence[str], choices: Sequence[str]) -> Chat:
    lines = [f"{label}. {choice.strip()}" for label, choice in zip(labels, choices, strict=True)]
    kind = "letter" if labels[0].isalpha() else "number"
    return _told(chat, "\n".join(["The options are:", *lines, f"Reply with the {kind} of one option alone."]))


def in_json(chat: Chat, schema: Mapping[str, Any]) -> Chat:
    return _told(chat, f"Reply with JSON alone, which fits this schema:\n{json.dumps(schema)}")


def unopened(chat: Chat) -> Chat:
    """The API has no way to give the start of a reply."""
    messages, opening = opened(chat)
    return (
        _told(messages, f"Begin your reply with exactly this, and go on from there:\n{opening}")
        if opening.strip()
        else messages
    )


def _told(chat: Chat, instruction: str) -> Chat:
    messages, opening = opened(chat)
    if opening.strip():
        instruction = f"Your answer follows these words: {opening.strip()}\n{instruction}"
    if messages and messages[-1].role == "user":
        return (*messages[:-1], Message("user", f"{messages[-1].content}\n\n{instruction}"))
    return (*messages, Message("user", instruction))
