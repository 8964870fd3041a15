"""A transformer that reads each distinct prefix once.

The contexts that it has seen form a tree of tokens, and it keeps each node's keys and values. New nodes are
read as one unpadded sequence, under a mask that lets each see only its own ancestors.
"""

import threading
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import DynamicCache

from otherminds.lm.decoder import ROOM
from otherminds.lm.plain import Plain, cache_keyword, context_limit
from otherminds.lm.prefixes import Prefixes
from otherminds.lm.vocabulary import Tokens, Vocabulary

_CHUNK = 256
"""Tokens in one pass. More would only spend attention on pairs that the mask then hides."""


class Tree:
    def __init__(self, model: Any, vocabulary: Vocabulary, room: int = ROOM) -> None:
        self.model, self.vocabulary, self._room = model, vocabulary, room
        self._config = model.config.get_text_config()
        self.limit, self._keyword = context_limit(model), cache_keyword(model)
        self._lock = threading.Lock()
        self.forget()

    def forget(self) -> None:
        self._prefixes, self._pool = Prefixes(), _Pool(2 * self._room)

    def is_faithful(self) -> bool:
        """Whether the model heeds the mask and the positions, as one made of plain attention does."""
        kinds = getattr(self._config, "layer_types", None) or ()
        if set(kinds) - {"full_attention", "sliding_attention"}:
            return False
        start, sibling, end = (40, 41), (50, 51, 52, 53), (60,)
        try:
            packed = self.logits([start + sibling, start + end])[1]
        except Exception:  # There is no one way in which a model refuses.
            return False
        alone = Plain(self.model, self.vocabulary).logits([start + end])[0]
        rounding = 1e-3 if self.model.dtype == torch.float32 else 0.1
        return bool(np.abs(packed - alone).max() <= rounding * np.ptp(alone))

    def logits(self, contexts: Sequence[Tokens]) -> NDArray[np.float32]:
        with self._lock, torch.inference_mode():
            try:
                ends, unread = self._prefixes.add(contexts, self._room)
                rows: dict[int, NDArray[np.float32]] = {}
                for start in range(0, len(unread), _CHUNK):
                    rows |= self._read(unread[start : start + _CHUNK], set(ends))
            except BaseException:  # Ctrl-C too: the tree now has nodes that were never read.
                self.forget()
                raise
        return np.stack([rows[end] for end in ends])

    def _read(self, nodes: list[int], ends: set[int]) -> dict[int, NDArray[np.float32]]:
        """Store the nodes' keys and values, and give the logits after those that end a context."""
        prefixes, device = self._prefixes, self.model.device
        visible, sees = prefixes.ancestry(nodes)
        depths = np.array([prefixes.depth[node] for node in nodes])
        distances = depths[:, None] - np.array([prefixes.depth[node] for node in visible])
        kept = [place for place, node in enumerate(nodes) if node in ends]
        self._pool.aim(torch.tensor(nodes, device=device), torch.tensor(visible, device=device))
        logits = self.model(
            input_ids=torch.tensor([[prefixes.token[node] for node in nodes]], device=device),
            position_ids=torch.tensor(depths[None], device=device),
            attention_mask=self._masks(sees, distances),
            logits_to_keep=torch.tensor(kept or [0], device=device),
            use_cache=True,
            **{self._keyword: self._pool},
        ).logits[0]
        return dict(zip([nodes[place] for place in kept], logits.float().cpu().numpy(), strict=False))

    def _masks(self, sees: NDArray[np.bool_], distances: NDArray[np.int_]) -> Any:
        window, kinds = (
            getattr(self._config, "sliding_window", None),
            getattr(self._config, "layer_types", None),
        )
        if not window or (kinds and "sliding_attention" not in kinds):
            return self._mask(sees)
        near = self._mask(sees & (distances < window))
        return {"full_attention": self._mask(sees), "sliding_attention": near} if kinds else near

    def _mask(self, sees: NDArray[np.bool_]) -> Any:
        hidden = torch.tensor(~sees, device=self.model.device)[None, None]
        return hidden.to(self.model.dtype) * torch.finfo(self.model.dtype).min


class _Pool(DynamicCache):  # type: ignore[misc]
    """Keys and values by node. A row takes no memory on a CPU before it is first written."""

    def __init__(self, rows: int) -> None:
        super().__init__()
        self._rows = rows
        self._stores: dict[tuple[int, int], Any] = {}

    def aim(self, written: Any, visible: Any) -> None:
        self._written, self._visible = written, visible
        if (needed := int(written.max()) + 1) > self._rows:
            self._rows = needed * 3 // 2

    def update(self, keys: Any, values: Any, layer: int, *_: Any, **__: Any) -> tuple[Any, Any]:
        return self._exchange((layer, 0), keys), self._exchange((layer, 1), values)

    def _exchange(self, name: tuple[int, int], states: Any) -> Any:
        rows = states[0].transpose(0, 1)
        old = self._stores.get(name, rows[:0])
        if len(old) < self._rows:
            self._stores[name] = rows.new_empty((self._rows, *rows.shape[1:]))
            self._stores[name][: len(old)] = old
        store = self._stores[name].index_copy_(0, self._written, rows)
        return store.index_select(0, self._visible).transpose(0, 1)[None]
