"""Counting what language models are asked, and how often they are of no use."""

import threading
from dataclasses import asdict, astuple, dataclass
from typing import Self


@dataclass(frozen=True)
class Usage:
    """A run counts the same whether or not its replies were cached, but for `cached`."""

    calls: int = 0
    """Replies, and prompts whose continuations were scored."""
    cached: int = 0
    """The calls that the cache on disk answered."""
    prompt_tokens: int = 0
    reply_tokens: int = 0
    """Written or scored."""
    unusable: int = 0
    fallbacks: int = 0
    """How often something else stood in for what was asked of the model."""

    def __add__(self, other: Self) -> Self:
        return type(self)(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def __sub__(self, other: Self) -> Self:
        return type(self)(*(a - b for a, b in zip(astuple(self), astuple(other), strict=True)))

    def __bool__(self) -> bool:
        return any(astuple(self))

    def as_keys(self) -> dict[str, dict[str, int]]:
        """For a line of JSON or a recording: nothing, if no model was asked."""
        return {"lm": asdict(self)} if self else {}

    def __str__(self) -> str:
        return (
            f"calls {self.calls:,} ({self.cached:,} cached), tokens {self.prompt_tokens:,} in and "
            f"{self.reply_tokens:,} out, unusable replies {self.unusable:,}, fallbacks {self.fallbacks:,}"
        )


_total, _lock = Usage(), threading.Lock()


def spent() -> Usage:
    """By all the models of this process so far. Subtract an earlier reading to meter a piece of work."""
    return _total


def spend(usage: Usage) -> None:
    global _total
    with _lock:
        _total += usage
