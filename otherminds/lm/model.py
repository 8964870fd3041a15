"""The interface: generate text, score continuations, choose, and fill a schema."""

import re
from collections.abc import Sequence
from itertools import islice, permutations
from typing import Any, Self, TypeVar, cast

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, ValidationError
from pydantic_core import core_schema

from otherminds.errors import InputError
from otherminds.lm import prompts
from otherminds.lm.answers import Answers
from otherminds.lm.backend import Backend, Chat, Peeking, Prompt, Reply, Request, Scored, as_chat
from otherminds.lm.ballot import Ballot
from otherminds.lm.cache import Cache, key
from otherminds.lm.usage import Usage, spend

M = TypeVar("M", bound=BaseModel)
Floats = NDArray[np.float64]


class LanguageModel:
    """A back end, with its cache and its counts. `load` makes one from a name."""

    def __init__(self, backend: Backend, cache: Cache | None = None, spec: str | None = None) -> None:
        self.backend, self.name, self.usage = backend, backend.name, Usage()
        self.cache, self._spec = cache or Cache(None), spec
        self._answers = Answers(backend, self.cache)

    @property
    def identity(self) -> str:
        """The model and its revision."""
        return self._answers.profile.identity

    @property
    def can_score(self) -> bool:
        """Whether `score` works. Everything else works on every back end."""
        return self._answers.profile.logprobs == "any"

    def generate(
        self,
        prompt: Prompt | Sequence[Prompt],
        samples: int = 1,
        *,
        max_tokens: int = 256,
        temperature: float = 0.0,
        seed: int = 0,
        stop: str | Sequence[str] = (),
    ) -> list[Reply]:
        """`samples` replies to the prompt, or to each of a list of prompts in turn, written as one batch."""
        stops = (stop,) if isinstance(stop, str) else tuple(stop)
        return self._replies(
            [
                Request(chat, max_tokens, float(temperature), _seed(chat, temperature, seed, sample), stops)
                for chat in _chats(prompt)
                for sample in range(samples)
            ]
        )

    def json(
        self,
        prompt: Prompt,
        schema: type[M],
        *,
        max_tokens: int = 512,
        temperature: float = 0.0,
        seed: int = 0,
    ) -> M | None:
        """A reply that fits a pydantic model. One that doesn't is counted as unusable, and gives None."""
        chat = as_chat(prompt)
        seed = _seed(chat, temperature, seed, 0)
        [reply] = self._replies(
            [Request(chat, max_tokens, float(temperature), seed, (), schema.model_json_schema())]
        )
        try:  # A server that can't be held to the schema may put a fence or a remark around it.
            filled = schema.model_validate_json(re.sub(r"^[^\[{]*|[^\]}]*$", "", reply.text) or reply.text)
        except ValidationError:
            self.count(unusable=1)
            return None
        return filled

    def score(self, prompt: Prompt, continuations: Sequence[str]) -> list[Floats]:
        """For each continuation, the log-probability of each of its tokens, as the start of the reply."""
        return self.score_all([(prompt, continuations)])[0]

    def score_all(self, asked: Sequence[tuple[Prompt, Sequence[str]]]) -> list[list[Floats]]:
        """`score` for many prompts. What they start with is read once, so put what differs last."""
        self.require_scores("Scoring")
        return self._scores([(as_chat(prompt), texts) for prompt, texts in asked])

    def choose(self, prompt: Prompt, choices: Sequence[str]) -> Floats:
        """The probability that the reply is each choice, given that it is one of them.

        A back end that can't score is asked for a choice's letter instead, which counts as a fallback.
        """
        if not choices or isinstance(choices, str):
            raise InputError("Give a list of choices, with at least one in it.")
        chat = as_chat(prompt)
        if self.can_score:
            # Or else "go" would be at least as likely as "go left", whatever the model thinks.
            end = "." if any(a.startswith(b) for a, b in permutations(set(choices), 2)) else ""
            return _softmax([part.sum() for part in self.score(chat, [text + end for text in choices])])
        self.count(fallbacks=1)
        ballot = Ballot(choices)
        chat = prompts.labelled(chat, ballot.labels, choices)
        if self._answers.profile.logprobs == "first" and ballot.lettered:
            [((top, read), cached)] = self._answers.to(
                "first", [chat], cast(Peeking, self.backend).first_tokens
            )
            self._spend(Usage(1, int(cached), read, 1))
            if (logprobs := ballot.peeked(top)) is not None:
                return _softmax(logprobs)
        if (odds := ballot.marked(self.generate(chat, max_tokens=16)[0].text)) is not None:
            return np.array(odds)
        self.count(unusable=1)
        return np.full(len(choices), 1 / len(choices))

    def require_scores(self, user: str) -> None:
        """Refuse to go on with a back end that can't score. `user` names what needs it to."""
        if not self.can_score:
            self._answers.refresh()
        if not self.can_score:
            raise InputError(
                f"{user} needs the log-probabilities of given text, and {self.name} doesn't give them. "
                "Use a local model, or a server whose /completions takes `echo`, such as vLLM."
            )

    def count(self, *, unusable: int = 0, fallbacks: int = 0) -> None:
        """For a caller to report replies that it couldn't use, and what it did without the model."""
        self._spend(Usage(unusable=unusable, fallbacks=fallbacks))

    def _replies(self, requests: Sequence[Request]) -> list[Reply]:
        if any(request.max_tokens < 1 or not request.temperature >= 0 for request in requests):
            raise InputError("Give `max_tokens` of at least 1, and a `temperature` of at least 0.")
        answers = self._answers.to("reply", requests, self.backend.generate)
        replies = [Reply(*answer) for answer, _ in answers]
        read, written = sum(r.prompt_tokens for r in replies), sum(r.tokens for r in replies)
        cached, fallbacks = sum(cached for _, cached in answers), sum(r.fallback for r in replies)
        self._spend(Usage(len(replies), cached, read, written, 0, fallbacks))
        return replies

    def _scores(self, asked: Sequence[tuple[Chat, Sequence[str]]]) -> list[list[Floats]]:
        if any(isinstance(texts, str) or not all(texts) for _, texts in asked):
            raise InputError("Give a list of continuations to score, none of them empty.")
        pairs = [(chat, text) for chat, texts in asked for text in texts]
        answers = iter(self._answers.to("score", pairs, self.backend.score))
        scores = []
        for _, texts in asked:
            own = [(Scored(*answer), cached) for answer, cached in islice(answers, len(texts))]
            scores.append([np.array(scored.logprobs, float) for scored, _ in own])
            if own:
                cached, written = all(cached for _, cached in own), sum(map(len, scores[-1]))
                self._spend(Usage(1, int(cached), own[0][0].prompt_tokens, written))
        return scores

    def _spend(self, usage: Usage) -> None:
        self.usage += usage
        spend(usage)

    def __repr__(self) -> str:
        return f"LanguageModel({self.name!r})"

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """Copies of a mind share their model."""
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """It travels as its name, and is loaded again where it arrives."""
        from otherminds.lm.names import load

        return (load, (self._spec,)) if self._spec else (type(self), (self.backend, self.cache))

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> core_schema.CoreSchema:
        """So that a plug-in's parameter may be annotated with it, and still be given as text."""
        return core_schema.is_instance_schema(cls)


def _chats(prompt: Any) -> list[Chat]:
    """A message is a pair of texts, and no prompt is."""
    first = prompt if isinstance(prompt, str) else next(iter(prompt), None)
    is_chat = isinstance(first, tuple) and bool(first) and isinstance(first[0], str)
    return [as_chat(one) for one in ([prompt] if isinstance(prompt, str) or is_chat else prompt)]


def _seed(chat: Chat, temperature: float, seed: int, sample: int) -> int:
    """Each sample has its own, so it is the same however many others are drawn with it."""
    return int(key(chat, int(seed), sample)[:7], 16) if temperature > 0 else 0


def _softmax(logprobs: Any) -> Floats:
    weights = np.exp(np.asarray(logprobs) - np.max(logprobs))
    return weights / weights.sum()
