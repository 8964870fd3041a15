"""Holding a reply to a JSON Schema, token by token."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from otherminds.errors import InputError, require
from otherminds.lm.vocabulary import Vocabulary

_CLOSERS = ("]", "}", ",", '"')
"""In order of preference. Inside a string only the quote closes anything."""


class Grammar:
    """Where one reply stands in its schema."""

    def __init__(self, schema: Mapping[str, Any], vocabulary: Vocabulary) -> None:
        require("lm", "JSON from a local model", "llguidance")
        from llguidance import LLMatcher

        grammar = LLMatcher.grammar_from_json_schema(
            closed(schema),
            # Free white space is where a small model would wander for ever.
            defaults={"whitespace_flexible": False, "item_separator": ", ", "key_separator": ": "},
        )
        self._words = _words(vocabulary)
        self._matcher = LLMatcher(self._words, grammar, log_level=0)
        self._check()

    @property
    def finished(self) -> bool:
        return self._matcher.is_stopped()

    def masked(self, logits: NDArray[np.float32], closing: bool) -> NDArray[np.float32]:
        """The logits of the tokens that may come next. With `closing`, of one that hastens the end."""
        allowed = np.flatnonzero(np.frombuffer(self._matcher.compute_logit_bias(), np.uint8)[: len(logits)])
        self._check()
        if closing:
            in_string = self._matcher.validate_tokens(self._words.tokenize_str("]~")) > 1
            closers = [self._words.tokenize_str(text)[0] for text in _CLOSERS[3 if in_string else 0 :]]
            allowed = np.array([token for token in closers if token in allowed][:1] or allowed)
        masked = np.full_like(logits, -np.inf)
        masked[allowed] = logits[allowed]
        return masked

    def after(self, token: int) -> list[int]:
        """Move past the token, and past those that have to follow it, which cost the model no turn each."""
        self._matcher.consume_token(token)
        forced = self._matcher.compute_ff_tokens()
        self._matcher.consume_tokens(forced)
        self._check()
        return forced

    def _check(self) -> None:
        if self._matcher.is_error():
            problem = self._matcher.get_error().partition("\n")[0]
            raise InputError(f"A reply can't be held to this schema: {problem}. Simplify the schema.")


def closed(schema: Any) -> Any:
    """The schema, with no room for keys that it doesn't name."""
    if isinstance(schema, list):
        return [closed(part) for part in schema]
    if not isinstance(schema, Mapping):
        return schema
    shut = (
        {"additionalProperties": False} if schema.get("type") == "object" and "properties" in schema else {}
    )
    return shut | {name: closed(part) for name, part in schema.items()}


@lru_cache(4)
def _words(vocabulary: Vocabulary) -> Any:
    from llguidance.hf import from_tokenizer

    return from_tokenizer(vocabulary.tokenizer, eos_token=sorted(vocabulary.ends) or None)
