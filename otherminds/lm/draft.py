"""One reply, while it is being written."""

import numpy as np
from numpy.typing import NDArray

from otherminds.lm.backend import Reply, Request
from otherminds.lm.grammar import Grammar
from otherminds.lm.vocabulary import Tokens, Vocabulary

_GRACE = 256
"""The tokens that JSON may run past its limit, to close what is open."""


class Draft:
    def __init__(self, request: Request, vocabulary: Vocabulary, limit: int) -> None:
        """`limit` is the most tokens in the prompt and the reply together."""
        self._request, self._vocabulary = request, vocabulary
        self.prompt = vocabulary.prompt(request.chat)
        self._rng = np.random.default_rng(request.seed)
        self._grammar = None if request.schema is None else Grammar(request.schema, vocabulary)
        self._most = min(request.max_tokens + (_GRACE if self._grammar else 0), limit - len(self.prompt))
        self._tokens: list[int] = []
        self._hurried = False

    @property
    def context(self) -> Tokens:
        return (*self.prompt, *self._tokens)

    def extend(self, logits: NDArray[np.float32]) -> Reply | None:
        """Take the next token, and any that the schema then forces. Gives the reply once it has ended."""
        if self._grammar:
            self._hurried = len(self._tokens) >= self._request.max_tokens
            logits = self._grammar.masked(logits, closing=self._hurried)
        token = self._draw(logits)
        if token in self._vocabulary.ends:
            return self._reply(self._text(), ended=True)
        self._tokens += [token, *(self._grammar.after(token) if self._grammar else ())]
        if self._grammar and self._grammar.finished:
            return self._reply(self._text(), ended=True)
        if self._request.stop:
            text = self._text()
            if stops := [text.index(stop) for stop in self._request.stop if stop in text]:
                return self._reply(text[: min(stops)], ended=True)
        return self._reply(self._text(), ended=False) if len(self._tokens) >= self._most else None

    def _draw(self, logits: NDArray[np.float32]) -> int:
        if self._request.temperature == 0:
            return int(logits.argmax())
        shares = np.exp((logits - logits.max()) / self._request.temperature).cumsum(dtype=float)
        return int(shares.searchsorted(self._rng.random() * shares[-1], side="right"))

    def _text(self) -> str:
        return self._vocabulary.text(self.prompt, self._tokens)

    def _reply(self, text: str, ended: bool) -> Reply:
        return Reply(text, ended and not self._hurried, len(self._tokens), len(self.prompt), self._hurried)
