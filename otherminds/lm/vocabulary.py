"""Chats as tokens, and tokens as text."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

from otherminds.errors import InputError
from otherminds.lm.backend import Chat, Message, opened, plain_text

Tokens: TypeAlias = tuple[int, ...]


class Vocabulary:
    """A Hugging Face tokenizer. `ends` are the tokens that end a reply, besides the tokenizer's own."""

    def __init__(self, tokenizer: Any, ends: Iterable[int | None] = ()) -> None:
        self.tokenizer = tokenizer
        self.ends = frozenset(end for end in (*ends, tokenizer.eos_token_id) if end is not None)
        self._prompt = lru_cache(256)(self._rendered)

    @cached_property
    def fingerprint(self) -> str:
        """The same for two tokenizers whose tokens have the same numbers."""
        return hashlib.sha256(json.dumps(sorted(self.tokenizer.get_vocab().items())).encode()).hexdigest()

    def prompt(self, chat: Chat) -> Tokens:
        """Up to where the reply goes on."""
        return self._prompt(chat)[1]

    def continuation(self, chat: Chat, text: str) -> Tokens:
        """The tokens that the text has after this prompt, whose own tokens it never changes."""
        tail = self._prompt(chat)[0][-32:]
        before, joined = self._encode(tail), self._encode(tail + text)
        return joined[len(before) :] if joined[: len(before)] == before != joined else self._encode(text)

    def text(self, prompt: Tokens, reply: Sequence[int]) -> str:
        """Some tokenizers drop the space that opens a text, so the reply is read in its place."""
        before, joined = self._decode(prompt[-4:]), self._decode((*prompt[-4:], *reply))
        return joined[len(before) :] if joined.startswith(before) else self._decode(reply)

    def _rendered(self, chat: Chat) -> tuple[str, Tokens]:
        (messages, opening), plain = opened(chat), not self.tokenizer.chat_template
        text = plain_text(chat) if plain else self._templated(messages or (Message("user", ""),)) + opening
        if text.endswith("\n\n"):  # A blank line may be other tokens at the very end than before a word.
            *tokens, last = self._encode(f"{text}A", plain)
            if self._decode([last]) == "A":
                return text, tuple(tokens)
        return text, self._encode(text, plain)

    def _templated(self, messages: Chat) -> str:
        from jinja2 import TemplateError

        try:
            return self.tokenizer.apply_chat_template(
                [message._asdict() for message in messages],
                tokenize=False,
                add_generation_prompt=True,
                enable_thinking=False,
            )
        except TemplateError as error:
            if len(messages) > 1 and messages[0].role == "system":  # Some templates have no such role.
                merged = Message("user", f"{messages[0].content}\n\n{messages[1].content}")
                return self._templated((merged, *messages[2:]))
            raise InputError(f"The model's chat template refuses the prompt: {error}") from None

    def _encode(self, text: str, special: bool = False) -> Tokens:
        return tuple(self.tokenizer.encode(text, add_special_tokens=special, verbose=False))

    def _decode(self, tokens: Sequence[int]) -> str:
        return self.tokenizer.decode(
            list(tokens), skip_special_tokens=True, clean_up_tokenization_spaces=False
        )
