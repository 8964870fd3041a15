"""The server back end: anything that speaks OpenAI's API."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from multiprocessing.pool import ThreadPool
from typing import Annotated, Any, TypeVar

import numpy as np
from pydantic import Field

from otherminds.errors import InputError
from otherminds.lm import prompts
from otherminds.lm.address import Address
from otherminds.lm.backend import Chat, Message, Profile, Reply, Request, Scored, opened, plain_text
from otherminds.lm.connection import Connection, Refused
from otherminds.lm.grammar import closed

T = TypeVar("T")
R = TypeVar("R")
_PROBE = (Message("user", "Reply with the letter A."),)
_REFRAIN, _FORESEEN = ". ".join(["The cat sat on the mat"] * 4), -2.0
_OPTIONAL = ("max_tokens", "temperature", "seed", "stop", "response_format")
"""Settings that some servers, or some of their models, refuse."""
_TELLING = {"temperature", "response_format"}
"""Those without which a reply is not what was asked for."""
_UNSUPPORTED = re.compile(
    r"support|unknown|unrecogni|unexpected|not (allowed|permitted)|should be", re.IGNORECASE
)
_MOST_STOPS, _MOST_LOGPROBS = 4, 20


class Server:
    """`revision` is any label. Change it when the name comes to mean other weights, to get fresh replies."""

    distant = True

    def __init__(
        self,
        url: str | None = None,
        model: str | None = None,
        revision: str | None = None,
        key_env: str | None = None,
        url_env: str | None = None,
        timeout: Annotated[float, Field(gt=0, le=86_400)] = 120.0,
        retries: Annotated[int, Field(ge=0, le=100)] = 6,
        parallel: Annotated[int, Field(ge=1, le=256)] = 4,
        per_minute: Annotated[float, Field(gt=0)] | None = None,
    ) -> None:
        address = self._address = Address(url, url_env, key_env)
        self._connection = Connection(address, timeout, retries, per_minute)
        if not model:
            listed = ", ".join(self._connection.models()[:10]) or "none"
            raise InputError(f"Say which model, as in 'URL,model=NAME'. The server lists: {listed}.")
        self.name = f"{model}{f'@{revision}' if revision else ''} at {address.name}"
        self._model, self._parallel = model, parallel
        self._refused: set[str] = set()
        self._prompt_tokens = lru_cache(256)(lambda text: self._echo(text)[0])

    def profile(self) -> Profile:
        """Tries out what the server gives, in at most three short calls."""
        self._connection.models()
        with suppress(Refused, IndexError):
            tokens, logprobs = self._echo(_REFRAIN)
            # Some servers give numbers that are a token out of step. Any model foresees a refrain's end.
            if "mat" in tokens[-1] and None not in logprobs[1:] and np.mean(logprobs[-5:]) > _FORESEEN:
                return Profile(self.name, "any")
        with suppress(Refused):
            if self._likeliest(_PROBE)[0]:
                return Profile(self.name, "first")
        self._reply(Request(_PROBE, 16, 0.0, 0))  # If this is refused too, the user has to hear why.
        return Profile(self.name, "none")

    def generate(self, requests: Sequence[Request]) -> Iterator[tuple[int, Reply]]:
        return self._each(self._reply, requests)

    def score(self, pairs: Sequence[tuple[Chat, str]]) -> Iterator[tuple[int, Scored]]:
        return self._each(lambda pair: self._continuation(*pair), pairs)

    def first_tokens(self, chats: Sequence[Chat]) -> Iterator[tuple[int, tuple[dict[str, float], int]]]:
        return self._each(self._likeliest, chats)

    def _each(self, work: Callable[[T], R], items: Sequence[T]) -> Iterator[tuple[int, R]]:
        """This pool's threads don't hold up a Ctrl-C."""
        with ThreadPool(min(self._parallel, len(items))) as pool:
            yield from pool.imap_unordered(lambda index: (index, work(items[index])), range(len(items)))

    def _reply(self, request: Request) -> Reply:
        chat, opening = prompts.unopened(request.chat), opened(request.chat)[1]
        settings: dict[str, Any] = {"max_tokens": request.max_tokens, "temperature": request.temperature}
        settings["seed"] = request.seed
        if stops := [stop for stop in request.stop if stop not in opening]:
            settings["stop"] = stops[:_MOST_STOPS]
        if request.schema is not None:  # Some servers ignore the format, so the prompt has it too.
            chat, form = prompts.in_json(chat, request.schema), closed(request.schema)
            schema = {"name": "reply", "schema": form}
            settings["response_format"] = {"type": "json_schema", "json_schema": schema}
        choice, written, read = self._chat(chat, settings)
        with self._reading():
            # JSON can hold half of a character, as when a reply is cut off, and nothing else can.
            text = (choice["message"].get("content") or "").encode(errors="replace").decode()
        text = self._address.scrubbed(text, reply=True)
        repeated = next((start for start in (opening, opening.strip()) if start in text), None)
        text = text.partition(repeated)[2] if repeated else text
        stopped = min((text.index(stop) for stop in request.stop if stop in text), default=None)
        complete = stopped is not None or choice.get("finish_reason") not in ("length", "content_filter")
        fallback = repeated is None or any(name in self._refused for name in settings.keys() & _TELLING)
        return Reply(text[:stopped], complete, written, read, fallback)

    def _likeliest(self, chat: Chat) -> tuple[dict[str, float], int]:
        settings = {"max_tokens": 1, "logprobs": True, "top_logprobs": _MOST_LOGPROBS}
        choice, _, read = self._chat(prompts.unopened(chat), settings)
        logprobs: dict[str, float] = {}
        with self._reading():
            for first in ((choice.get("logprobs") or {}).get("content") or [])[:1]:
                for one in first.get("top_logprobs") or ():
                    token = one["token"].strip()
                    logprobs[token] = float(np.logaddexp(logprobs.get(token, -np.inf), one["logprob"]))
        return logprobs, read

    def _continuation(self, chat: Chat, text: str) -> Scored:
        """The prompt goes as plain text, since this part of the API knows no chat template."""
        prompt = plain_text(chat)
        alone, (tokens, logprobs) = self._prompt_tokens(prompt), self._echo(prompt + text)
        start = next((i for i, token in enumerate(alone) if tokens[i : i + 1] != [token]), len(alone))
        rest = "".join(alone[start:])  # The prompt's end may be cut up differently when more follows.
        while rest and start < len(tokens) - 1 and rest.startswith(tokens[start]):
            rest, start = rest.removeprefix(tokens[start]), start + 1
        with self._reading():
            return Scored([float(logprob) for logprob in logprobs[start:]], start)

    def _echo(self, text: str) -> tuple[list[str], list[Any]]:
        """The text's tokens and their log-probabilities. Some servers can't be asked to add no token."""
        body = {"model": self._model, "prompt": text, "echo": True, "logprobs": 1, "max_tokens": 1}
        reply = self._connection.post("/completions", body)
        with self._reading():
            scored = reply["choices"][0]["logprobs"]
            tokens, tail = list(scored["tokens"]), text[-32:]
            # The added token is there too, unless it ended the reply or the server leaves it out.
            bare = "".join(tokens).endswith(tail) and not "".join(tokens[:-1]).endswith(tail)
            end = len(tokens) - (not bare)
            return tokens[:end], list(scored["token_logprobs"][:end])

    def _chat(self, chat: Chat, settings: dict[str, Any]) -> tuple[Any, int, int]:
        """The reply's one choice, and the tokens written and read. A refused setting is left out."""
        sent = {name: value for name, value in settings.items() if name not in self._refused}
        if "max_tokens" not in sent:
            sent["max_completion_tokens"] = settings["max_tokens"]
        body = {"model": self._model, "messages": [message._asdict() for message in chat], **sent}
        try:
            reply = self._connection.post("/chat/completions", body)
        except Refused as error:
            blamed = [name for name in _OPTIONAL if name in sent and re.search(rf"\b{name}\b", error.said)]
            if not blamed or not _UNSUPPORTED.search(error.said):
                raise
            self._refused.update(blamed)
            return self._chat(chat, settings)
        with self._reading():
            usage = reply.get("usage") or {}
            written, read = (int(usage.get(name) or 0) for name in ("completion_tokens", "prompt_tokens"))
            return dict(reply["choices"][0]), written, read

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (AttributeError, LookupError, TypeError, ValueError):
            raise Refused(f"A reply of {self.name} isn't in the API's form. Check the server.", "") from None
