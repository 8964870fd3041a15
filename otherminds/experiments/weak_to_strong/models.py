"""The models that a run compares."""

from pathlib import Path

from otherminds import plugins
from otherminds.errors import InputError
from otherminds.lm import LanguageModel, load
from otherminds.lm.source import expanded, holds_a_model
from otherminds.lm.steered import Steered
from otherminds.tom.bayes.tuning import check_tuning


def models_for(lm: str | None, tuned: Path | None) -> dict[str, LanguageModel]:
    """The large model alone, or with a tuned one all four. Options after `lm` go to the steered model."""
    if lm is None:
        if tuned is not None:
            raise InputError("--tuned needs a large model to steer. Name one with --lm.")
        return {}
    if tuned is not None:
        name, options = plugins.split(lm)
        if name.lower() == "steered":
            raise InputError("--lm names a steered model already. Leave out --tuned.")
        if "://" in name or name.lower() == "server":
            raise InputError("A server can't be steered, since it hides its logits. Name a local model.")
        if not holds_a_model(expanded(str(tuned))):  # Or else it would be looked for on the Hub.
            raise InputError("There is no model here. Name the --out folder of `otherminds train`.").at(tuned)
        lm = plugins.join(f"steered,large={name},tuned={tuned}", options)
    model = load(lm)
    model.require_scores("Inverse planning")
    check_tuning(model)
    if not isinstance(steered := model.backend, Steered):
        return {"large": model}
    parts = {"small": steered.base, "tuned": steered.tuned, "large": steered.large}
    return {name: LanguageModel(part, model.cache) for name, part in parts.items()} | {"steered": model}
