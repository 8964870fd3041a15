"""For a model that can't read a tree of tokens, such as one with recurrent layers: a sequence at a time."""

import inspect
import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from otherminds.lm.decoder import WRITTEN
from otherminds.lm.vocabulary import Tokens, Vocabulary


class Plain:
    """It carries a reply's cache on from one token to the next, and shares nothing between prompts."""

    def __init__(self, model: Any, vocabulary: Vocabulary) -> None:
        self.model, self.vocabulary, self.limit = model, vocabulary, context_limit(model)
        self._keyword, self._lock = cache_keyword(model), threading.Lock()
        self._caches: dict[Tokens, Any] = {}

    def logits(self, contexts: Sequence[Tokens]) -> NDArray[np.float32]:
        rows: dict[Tokens, NDArray[np.float32]] = {}
        with self._lock, torch.inference_mode():
            caches, self._caches = self._caches, {}
            for context in sorted(set(contexts), key=len, reverse=True):
                if context in rows:
                    continue
                cache = caches.pop(context[:-1], None)
                start = 0 if cache is None else len(context) - 1
                tokens = torch.tensor([context[start:]], device=self.model.device)
                output = self.model(input_ids=tokens, use_cache=True, **{self._keyword: cache})
                for prefix in contexts:
                    if len(prefix) > start and prefix == context[: len(prefix)]:
                        rows[prefix] = output.logits[0, len(prefix) - start - 1].float().cpu().numpy().copy()
                if len(self._caches) < WRITTEN:
                    self._caches[context] = getattr(output, self._keyword, None)
        return np.stack([rows[context] for context in contexts])


def context_limit(model: Any) -> int:
    return getattr(model.config.get_text_config(), "max_position_embeddings", None) or 2**31


def cache_keyword(model: Any) -> str:
    """It differs between kinds of model, and between versions of transformers."""
    parameters = inspect.signature(model.forward).parameters
    return next((name for name in ("cache", "cache_params") if name in parameters), "past_key_values")
