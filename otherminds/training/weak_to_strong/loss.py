"""The loss of many examples in one pass. They are laid out as a tree, so shared tokens are read once."""

from collections.abc import Sequence
from typing import Any

import torch

from otherminds.lm.prefixes import Prefixes
from otherminds.lm.vocabulary import Vocabulary
from otherminds.training.weak_to_strong.lessons import Example


def surprisal(model: Any, vocabulary: Vocabulary, examples: Sequence[Example]) -> Any:
    """Minus the log-probability of all the actions' words. Each token sees only its own example."""
    contexts, targets = [], list[int]()
    for chat, action in examples:
        prompt, tokens = vocabulary.prompt(chat), vocabulary.continuation(chat, action)
        contexts += [prompt + tokens[:place] for place in range(len(tokens))]
        targets += tokens
    tree = Prefixes()
    ends, nodes = tree.add(contexts, room=0)
    columns, sees = tree.ancestry(nodes)
    assert columns == nodes
    places = {node: place for place, node in enumerate(nodes)}
    hidden = torch.tensor(~sees, device=model.device)[None, None]
    logits = model(
        input_ids=torch.tensor([[tree.token[node] for node in nodes]], device=model.device),
        position_ids=torch.tensor([[tree.depth[node] for node in nodes]], device=model.device),
        attention_mask=hidden.to(model.dtype) * torch.finfo(model.dtype).min,
        logits_to_keep=torch.tensor([places[end] for end in ends], device=model.device),
        use_cache=False,
    ).logits[0]
    wanted = torch.tensor(targets, device=model.device)
    return torch.nn.functional.cross_entropy(logits.float(), wanted, reduction="sum")
