"""From a ToM module's name to the module, with its language model."""

from typing import Any

from otherminds import plugins
from otherminds.lm import Lm, load
from otherminds.tom.mind import Mind


def takes_lm(tom: Any) -> bool:
    """Whether the module is still to be made, and has a parameter `lm`."""
    if hasattr(tom, "observe") and not isinstance(tom, type):
        return False
    return "lm" in plugins.signature(plugins.factory(plugins.MIND, tom)).parameters


def model_for(tom: Any, lm: Lm) -> Lm:
    """The model that the module gets: its own option `lm`, or else the one for all, if it takes any."""
    own = plugins.split(tom)[1].get("lm") if isinstance(tom, str) else None
    return (own or lm) if (own or lm) and takes_lm(tom) else None


def make_mind(tom: Any, lm: Lm = None) -> Mind:
    """Its parameter `lm` gets a `LanguageModel`."""
    model = model_for(tom, lm)
    return plugins.make(plugins.MIND, tom, **({"lm": load(model)} if model else {}))
