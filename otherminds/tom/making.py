"""From a ToM module's name to the module, with its language model."""

from collections.abc import Callable, Mapping
from typing import Any

from otherminds import plugins
from otherminds.lm import Lm, load
from otherminds.tom.mind import Mind


def takes_lm(tom: Any) -> bool:
    """Whether the module is still to be made, has a parameter `lm`, and has a use for it."""
    if hasattr(tom, "observe") and not isinstance(tom, type):
        return False
    name, options = plugins.split(tom) if isinstance(tom, str) else ("", {})
    asks = _ASKS.get(name.lower())
    return _has_lm(plugins.MIND, tom) and (asks is None or "lm" in options or asks(options))


def model_for(tom: Any, lm: Lm) -> Lm:
    """The model that the module gets: its own option `lm`, or else the one for all, if it takes any."""
    own = plugins.split(tom)[1].get("lm") if isinstance(tom, str) else None
    return (own or lm) if (own or lm) and takes_lm(tom) else None


def make_mind(tom: Any, lm: Lm = None) -> Mind:
    """Its parameter `lm` gets a `LanguageModel`."""
    model = model_for(tom, lm)
    return plugins.make(plugins.MIND, tom, **({"lm": load(model)} if model else {}))


def _has_lm(kind: plugins.Kind, spec: Any) -> bool:
    return "lm" in plugins.signature(plugins.factory(kind, spec)).parameters


def _has_a_writer(options: Mapping[str, str]) -> bool:
    return any(_has_lm(plugins.PROPOSER, name) for name in options.get("proposer", "trace").split("+"))


_ASKS: Mapping[str, Callable[[Mapping[str, str]], bool]] = {
    "bayes": lambda options: options.get("policy") == "lm",
    "programs": _has_a_writer,
    "mixture": _has_a_writer,
}
"""For the built-ins that ask a model only under some options, whether these are such."""
