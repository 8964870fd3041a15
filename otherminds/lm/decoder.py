"""Generating and scoring, on top of anything that gives the next token's logits."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from otherminds.errors import InputError
from otherminds.lm.backend import Chat, Profile, Reply, Request, Scored
from otherminds.lm.draft import Draft
from otherminds.lm.vocabulary import Tokens, Vocabulary

ROOM = 4096
"""The distinct tokens of one batch. A network keeps the keys and values of about as many."""
_SCORED, WRITTEN = 256, 16
"""The most rows of logits at once. Each reply of a batch attends across the others, so they are fewer."""


class Network(Protocol):
    @property
    def vocabulary(self) -> Vocabulary: ...

    @property
    def limit(self) -> int:
        """The most tokens in a context."""

    def logits(self, contexts: Sequence[Tokens]) -> NDArray[np.float32]:
        """A row for each context: the logits of the token that follows it."""


class Decoder(ABC):
    """A back end that runs in this process."""

    name: str
    distant: bool

    @abstractmethod
    def profile(self) -> Profile: ...

    @abstractmethod
    def load(self) -> Network:
        """Called when the cache first lacks an answer."""

    @cached_property
    def network(self) -> Network:
        return self.load()

    def score(self, pairs: Sequence[tuple[Chat, str]]) -> Iterator[tuple[int, Scored]]:
        words = self.network.vocabulary
        wanted: dict[Tokens, list[tuple[int, int, int]]] = defaultdict(list)
        scores = []
        for index, (chat, text) in enumerate(pairs):
            prompt, tokens = words.prompt(chat), words.continuation(chat, text)
            self._check_length(len(prompt) + len(tokens))
            scores.append(([0.0] * len(tokens), len(prompt)))
            for place, token in enumerate(tokens):
                wanted[prompt + tokens[:place]].append((index, place, token))
        contexts = list(wanted)
        for batch in _batches(contexts, [0] * len(contexts), _SCORED):
            for row, logits in zip(batch, self.network.logits([contexts[i] for i in batch]), strict=True):
                total = logits.max() + np.log(np.exp(logits - logits.max()).sum())
                for index, place, token in wanted[contexts[row]]:
                    logprobs, read = scores[index]
                    logprobs[place] = float(logits[token] - total)
                    if place == len(logprobs) - 1:  # Shorter contexts sort first, so the rest are there.
                        yield index, Scored(logprobs, read)

    def generate(self, requests: Sequence[Request]) -> Iterator[tuple[int, Reply]]:
        network = self.network
        drafts = [Draft(request, network.vocabulary, network.limit) for request in requests]
        self._check_length(max(len(draft.prompt) for draft in drafts) + 1)
        for batch in _batches([d.prompt for d in drafts], [r.max_tokens for r in requests], WRITTEN):
            while batch:
                for index, logits in zip(
                    batch, network.logits([drafts[i].context for i in batch]), strict=True
                ):
                    if reply := drafts[index].extend(logits):
                        yield index, reply
                        batch = [other for other in batch if other != index]

    def _check_length(self, tokens: int) -> None:
        if tokens > self.network.limit:
            raise InputError(
                f"A prompt needs {tokens:,} tokens, and {self.name} reads at most {self.network.limit:,}. "
                "Use a model with a longer context."
            )


def _batches(starts: Sequence[Tokens], growth: Sequence[int], most: int) -> Iterator[list[int]]:
    """Indices, in an order that brings shared prefixes together, in groups whose distinct tokens fit."""
    batch: list[int] = []
    size = 0
    for index in sorted(range(len(starts)), key=starts.__getitem__):
        whole = len(starts[index]) + growth[index]
        shared = _shared(starts[batch[-1]], starts[index]) if batch else 0
        if batch and (len(batch) == most or size + whole - shared > max(ROOM, shared + ROOM // 4)):
            yield batch
            batch, size, shared = [], 0, 0
        batch.append(index)
        size += whole - shared
    if batch:
        yield batch


def _shared(first: Tokens, second: Tokens) -> int:
    """The length of the prefix that they have in common."""
    differences = (place for place, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))
