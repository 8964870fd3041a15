"""Loading a model onto the hardware. Only safetensors are read, and none of the model's own code is run."""

import logging
import sys
from typing import Any

import torch
import transformers

from otherminds.errors import InputError, require
from otherminds.lm.decoder import Network
from otherminds.lm.plain import Plain
from otherminds.lm.source import Source
from otherminds.lm.tree import Tree
from otherminds.lm.vocabulary import Vocabulary


def network(source: Source, dtype: str = "auto", device: str = "auto") -> Network:
    model = pretrained(source, dtype, device)
    ends = model.generation_config.eos_token_id
    tree = Tree(model, Vocabulary(tokenizer(source), ends if isinstance(ends, list) else [ends]))
    if tree.is_faithful():
        return tree
    logging.getLogger("otherminds").warning(
        f"{source.name} can't share prefixes or batches, so it is slower."
    )
    return Plain(model, tree.vocabulary)


def pretrained(source: Source, dtype: str = "auto", device: str = "auto") -> Any:
    """A fresh copy of the model, with any adapter merged in."""
    place = _device(device)
    if not sys.stderr.isatty():
        transformers.logging.disable_progress_bar()
    precision = _precision(place) if dtype == "auto" else getattr(torch, dtype)
    # An adapter's small changes would be rounded away if they were merged in bfloat16.
    model = _merged(source, torch.float32 if source.base else precision)
    return (model.to(precision) if source.base else model).to(place).eval()


def tokenizer(source: Source) -> Any:
    return _loaded(transformers.AutoTokenizer, source.tokenized_as)


def _merged(source: Source, precision: Any) -> Any:
    if source.base is None:
        model, report = _loaded(
            transformers.AutoModelForCausalLM,
            source,
            dtype=precision,
            use_safetensors=True,
            output_loading_info=True,
        )
        if missing := sorted(report["missing_keys"]):
            raise InputError(
                f"{source.name} lacks the weights of {missing[0]}. Name a causal language model."
            )
        return model
    require("lm", "A LoRA adapter", "peft")
    from huggingface_hub import hf_hub_download
    from peft import PeftModel

    model, weights = _merged(source.base, precision), "adapter_model.safetensors"
    try:
        if not source.folder:
            hf_hub_download(source.name, weights, revision=source.commit)
        if not (source.config.parent / weights).is_file():
            raise FileNotFoundError(f"it has no {weights}")
        return PeftModel.from_pretrained(model, str(source.config.parent)).merge_and_unload()
    except Exception as error:
        raise _unloadable(source, error) from None


def _loaded(kind: Any, source: Source, **options: Any) -> Any:
    options |= {"revision": source.commit, "trust_remote_code": False}
    try:
        try:
            return kind.from_pretrained(source.folder or source.name, local_files_only=True, **options)
        except (OSError, ValueError, TypeError):
            if source.folder:
                raise
            return kind.from_pretrained(source.name, **options)
    except Exception as error:
        raise _unloadable(source, error) from None


def _unloadable(source: Source, error: Exception) -> InputError:
    cause = str(error).strip().partition("\n")[0].rstrip(".") or type(error).__name__
    return InputError(
        f"Can't load {source.name}: {cause}. It has to be a causal language model that transformers knows, "
        "with its weights in safetensors."
    )


def _device(name: str) -> Any:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    try:
        return torch.empty(0, device=name).device
    except (RuntimeError, AssertionError, ImportError):
        raise InputError(f"There is no device {name!r} here. Leave `device` out, or give 'cpu'.") from None


def _precision(device: Any) -> Any:
    """Where bfloat16 is only emulated, it is several times slower than float32."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        probes = ("_is_avx512_bf16_supported", "_is_amx_tile_supported")
        native = device.type == "cpu" and any(getattr(torch.cpu, probe, bool)() for probe in probes)
    return torch.bfloat16 if native else torch.float32
