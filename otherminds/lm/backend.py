"""What a back end is asked, and what it answers."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from otherminds.errors import InputError


class Message(NamedTuple):
    role: Literal["system", "user", "assistant"]
    content: str


Chat: TypeAlias = tuple[Message, ...]
Prompt: TypeAlias = str | Sequence[Message]
"""What the user says, or a whole chat. A last message of the assistant's is the start of its reply."""


def as_chat(prompt: Prompt) -> Chat:
    chat = (Message("user", prompt),) if isinstance(prompt, str) else tuple(Message(*m) for m in prompt)
    if not any(message.content for message in chat):
        raise InputError("The prompt is empty. Give the language model something to read.")
    return chat


def opened(chat: Chat) -> tuple[Chat, str]:
    """The messages before the reply, and what is given of the reply."""
    return (chat[:-1], chat[-1].content) if chat[-1].role == "assistant" else (chat, "")


def plain_text(chat: Chat) -> str:
    """The chat for a model that has no chat template."""
    messages, opening = opened(chat)
    return "".join(f"{message.content}\n\n" for message in messages) + opening


class Request(NamedTuple):
    """For one reply."""

    chat: Chat
    max_tokens: int
    temperature: float
    seed: int
    stop: tuple[str, ...] = ()
    schema: Mapping[str, Any] | None = None
    """The JSON Schema that the reply is to fit."""


class Reply(NamedTuple):
    text: str
    """It holds neither the opening that the prompt gave, nor the text that stopped it."""
    complete: bool = True
    """False if it ran into the limit on tokens, or the server cut it off."""
    tokens: int = 0
    prompt_tokens: int = 0
    fallback: bool = False
    """Whether it isn't quite what was asked for, as when a server refuses the temperature."""


class Scored(NamedTuple):
    logprobs: Sequence[float]
    """One for each token of the continuation."""
    prompt_tokens: int = 0


class Profile(NamedTuple):
    identity: str
    """It changes whenever the answers may: it is the key to the cache."""
    logprobs: Literal["any", "first", "none"] = "any"
    """Which it gives: those of any text, only of a reply's likeliest first tokens, or none."""


class Backend(Protocol):
    """Making one is cheap. Its answers come as they are ready, each with the index of what was asked."""

    @property
    def name(self) -> str:
        """For people to read. It holds no secret."""

    @property
    def distant(self) -> bool:
        """Whether `profile` needs a network. Then the last one is remembered, for runs that are cached.

        It is remembered under `name`, or under the attribute `setup` if more than the name decides it.
        """

    def profile(self) -> Profile:
        """It loads no weights."""

    def generate(self, requests: Sequence[Request]) -> Iterator[tuple[int, Reply]]: ...

    def score(self, pairs: Sequence[tuple[Chat, str]]) -> Iterator[tuple[int, Scored]]:
        """Called only if the profile's `logprobs` is "any"."""


class Peeking(Backend, Protocol):
    """One whose profile's `logprobs` is "first"."""

    def first_tokens(self, chats: Sequence[Chat]) -> Iterator[tuple[int, tuple[dict[str, float], int]]]:
        """The log-probabilities of each reply's likeliest first tokens, and the prompt's length."""
