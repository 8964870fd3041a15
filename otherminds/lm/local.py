"""The local back end: a Hugging Face model, by name or folder, run in this process."""

from functools import lru_cache
from typing import Literal, TypeAlias

from otherminds.errors import require
from otherminds.lm.backend import Profile
from otherminds.lm.decoder import Decoder, Network
from otherminds.lm.source import Source

Precision: TypeAlias = Literal["auto", "float32", "bfloat16", "float16"]


class Local(Decoder):
    """The folder may hold a LoRA adapter, as peft saves one. It is merged into the model that it names."""

    def __init__(
        self, name: str, /, revision: str | None = None, dtype: Precision = "auto", device: str = "auto"
    ) -> None:
        self.name = name if revision is None else f"{name}@{revision}"
        self.source, self._dtype, self._device = Source(name, revision), dtype, device
        self.distant, self.setup = self.source.distant, f"{self.source.label} in {dtype}"

    @property
    def sources(self) -> list[Source]:
        return [self.source]

    def profile(self) -> Profile:
        return Profile(self.source.identity + ("" if self._dtype == "auto" else f" in {self._dtype}"))

    def load(self) -> Network:
        require("lm", "A local language model", "torch", "transformers")
        return _shared(self.source, self.source.identity, self._dtype, self._device)


@lru_cache(4)
def _shared(source: Source, identity: str, dtype: Precision, device: str) -> Network:
    """The identity is part of the key, since a folder may be trained further while the process lives."""
    from otherminds.lm.weights import network

    return network(source, dtype, device)
