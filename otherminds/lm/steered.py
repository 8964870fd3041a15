"""Weak-to-strong control: a large model, moved by what a small one has learnt (arXiv 2506.01301)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field

from otherminds.errors import InputError, require
from otherminds.lm.backend import Profile
from otherminds.lm.decoder import Decoder, Network
from otherminds.lm.local import Local, Precision
from otherminds.lm.vocabulary import Tokens, Vocabulary


class Steered(Decoder):
    """At each token, softmax(large + α · (tuned − base)). An adapter's `base` is the one that it names."""

    def __init__(
        self,
        large: str,
        tuned: str,
        base: str | None = None,
        alpha: Annotated[float, Field(ge=-100, le=100)] = 1.0,
        dtype: Precision = "auto",
        device: str = "auto",
    ) -> None:
        self.large, self.tuned = _Part(large, None, dtype, device), _Part(tuned, None, dtype, device)
        if base is not None:
            self.base = _Part(base, None, dtype, device)
        elif source := self.tuned.source.base:
            self.base = _Part(source.name, source.revision, dtype, device)
        else:
            raise InputError(f"{tuned} is no adapter, so it names no base. Add ',base=NAME' to the model.")
        self._alpha, self._parts = alpha, (self.large, self.tuned, self.base)
        self.name = f"{large} steered by {tuned}"
        self.sources = [part.source for part in self._parts]
        self.distant = any(part.distant for part in self._parts)
        self.setup = self._formula(*(part.setup for part in self._parts))

    def profile(self) -> Profile:
        files = [part.source.tokenized_as.config.parent / "tokenizer.json" for part in self._parts]
        # Copies of one file can wait for `load`, so a run that is all cached imports nothing heavy.
        if not all(file.is_file() and file.read_bytes() == files[0].read_bytes() for file in files):
            self._check_tokenizers()
        return Profile(self._formula(*(part.profile().identity for part in self._parts)))

    def load(self) -> Network:
        self._check_tokenizers()
        return _Sum(self.large.network, self.tuned.network, self.base.network, self._alpha)

    def _formula(self, large: str, tuned: str, base: str) -> str:
        return f"{large} + {self._alpha!r} * ({tuned} - {base})"

    def _check_tokenizers(self) -> None:
        require("lm", "A steered language model", "torch", "transformers")
        from otherminds.lm.weights import tokenizer

        large, *small = (Vocabulary(tokenizer(part.source)).fingerprint for part in self._parts)
        for part, fingerprint in zip(self._parts[1:], small, strict=True):
            if fingerprint != large:
                raise InputError(
                    f"{part.name} and {self.large.name} have different tokenizers, so one can't steer the "
                    "other. Take all three models from one family."
                )


@dataclass(frozen=True)
class _Sum:
    large: Network
    tuned: Network
    base: Network
    alpha: float

    @property
    def vocabulary(self) -> Vocabulary:
        return self.large.vocabulary

    @property
    def limit(self) -> int:
        return min(self.large.limit, self.tuned.limit, self.base.limit)

    def logits(self, contexts: Sequence[Tokens]) -> NDArray[np.float32]:
        large, tuned, base = (network.logits(contexts) for network in (self.large, self.tuned, self.base))
        width = min(large.shape[1], tuned.shape[1], base.shape[1])  # Sizes pad one vocabulary differently.
        large[:, :width] += self.alpha * (tuned[:, :width] - base[:, :width])
        return large


class _Part(Local):
    """Asked on its own for what the steered model has just been asked, it computes nothing again."""

    def load(self) -> Network:
        return _Recalling(super().load())


class _Recalling:
    def __init__(self, network: Network) -> None:
        self._network, self.vocabulary, self.limit = network, network.vocabulary, network.limit
        self._last: dict[Tokens, NDArray[np.float32]] = {}

    def logits(self, contexts: Sequence[Tokens]) -> NDArray[np.float32]:
        known = self._last
        if not known.keys() >= set(contexts):
            known = self._last = dict(zip(contexts, self._network.logits(contexts), strict=True))
        return np.stack([known[context] for context in contexts])
