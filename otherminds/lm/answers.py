"""A back end behind its cache."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from otherminds.lm.backend import Backend, Profile
from otherminds.lm.cache import Cache, key

Q = TypeVar("Q")
_SAVE_EVERY = 1.0
"""Seconds: about the most work that a killed process loses."""


class Answers:
    """Asks the back end only what the cache doesn't hold. A run that is all cached never reaches it."""

    def __init__(self, backend: Backend, cache: Cache) -> None:
        self._backend, self._cache = backend, cache
        self._lock = threading.Lock()
        self._card = key("profile", getattr(backend, "setup", backend.name))
        self._checked = False
        remembered = cache.get([self._card])  # A cache that can't be read is refused here, at the start.
        self.profile = Profile(*remembered[self._card]) if remembered and backend.distant else self._check()
        self._stored = remembered.get(self._card)

    def to(
        self, kind: str, questions: Sequence[Q], ask: Callable[[Sequence[Q]], Iterator[tuple[int, Any]]]
    ) -> list[tuple[Any, bool]]:
        """Each question's answer, as a sequence, and whether the cache gave it."""
        with self._lock:
            keys, found = self._look_up(kind, questions)
            if not self._checked and not found.keys() >= set(keys):
                self.profile = self._check()
                keys, found = self._look_up(kind, questions)
            missing = {name: asked for name, asked in zip(keys, questions, strict=True) if name not in found}
            if missing:
                found |= self._kept(list(missing), ask(list(missing.values())))
            return [(found[name], name not in missing) for name in keys]

    def refresh(self) -> None:
        """A profile that was only remembered may be out of date: a server can be started in another way."""
        with self._lock:
            if not self._checked:
                self.profile = self._check()

    def _check(self) -> Profile:
        profile = self._backend.profile()
        self._checked = True
        return profile

    def _look_up(self, kind: str, questions: Sequence[Any]) -> tuple[list[str], dict[str, Any]]:
        keys = [key(self.profile.identity, kind, question) for question in questions]
        return keys, self._cache.get(keys)

    def _kept(self, keys: Sequence[str], coming: Iterator[tuple[int, Any]]) -> dict[str, Any]:
        """What has come is saved even if the rest never does: it may have been paid for."""
        answers: dict[str, Any] = {}
        unsaved: dict[str, Any] = {} if self._stored == list(self.profile) else {self._card: self.profile}
        saved_at = time.monotonic()
        try:
            for index, answer in coming:
                answers[keys[index]] = unsaved[keys[index]] = answer
                if time.monotonic() > saved_at + _SAVE_EVERY:
                    self._cache.put(unsaved)
                    unsaved, saved_at = {}, time.monotonic()
        finally:
            self._cache.put(unsaved)
            self._stored = list(self.profile)
        return answers
