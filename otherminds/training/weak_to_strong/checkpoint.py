"""A tuned model on disk: our checkpoint, and beside it the same adapter as peft and `--lm` read it."""

import json
from pathlib import Path
from typing import Any

from otherminds.files.checkpoint import packed, write_checkpoint
from otherminds.files.output import replacing
from otherminds.lm.source import ADAPTER, Source
from otherminds.tom.bayes import prompts
from otherminds.tom.bayes.tuning import KIND, Tuning


def save_adapter(folder: Path, model: Any, base: Source, episodes: int) -> None:
    from peft import get_peft_model_state_dict

    tensors = get_peft_model_state_dict(model, save_embedding_layers=False)
    weights = {name: tensor.detach().float().cpu().numpy() for name, tensor in tensors.items()}
    settings = model.peft_config["default"].to_dict() | {
        "base_model_name_or_path": str(base.folder or base.name),
        "revision": base.commit,  # It fits these weights, whatever the name comes to mean.
        "inference_mode": True,
    }
    text = json.dumps(settings, indent=2, sort_keys=True, default=sorted)
    for name, contents in (("adapter_model.safetensors", packed(weights)), (ADAPTER, f"{text}\n".encode())):
        with replacing(folder / name) as file:
            file.write(contents)
    tuning = Tuning(base=base.identity, prompts=prompts.VERSION, episodes=episodes)
    write_checkpoint(folder, KIND, tuning, weights)
