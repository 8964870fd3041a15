"""What is added to a prompt for a back end that can't be held to a form of reply."""

import json
from collections.abc import Mapping, Sequence
from string import ascii_letters, ascii_uppercase
from typing import Any

from otherminds.lm.backend import Chat, Message, opened

LETTERS = ascii_uppercase + ascii_letters[:26]


def lettered(chat: Chat, choices: Sequence[str]) -> Chat:
    lines = [f"{letter}. {choice.strip()}" for letter, choice in zip(LETTERS, choices, strict=False)]
    return _told(chat, "\n".join(["The options are:", *lines, "Reply with the letter of one option alone."]))


def in_json(chat: Chat, schema: Mapping[str, Any]) -> Chat:
    return _told(chat, f"Reply with JSON alone, which fits this schema:\n{json.dumps(schema)}")


def _told(chat: Chat, instruction: str) -> Chat:
    messages, opening = opened(chat)
    if opening.strip():
        instruction = f"You have begun: {opening.strip()}\n{instruction}"
    if messages and messages[-1].role == "user":
        return (*messages[:-1], Message("user", f"{messages[-1].content}\n\n{instruction}"))
    return (*messages, Message("user", instruction))
