"""From what follows `--lm` to a model."""

import re
from pathlib import Path
from typing import TypeAlias

from otherminds import plugins
from otherminds.errors import InputError
from otherminds.files.folders import data_folder
from otherminds.lm.backend import Backend
from otherminds.lm.cache import Cache
from otherminds.lm.model import LanguageModel

Lm: TypeAlias = LanguageModel | str | None
"""The annotation of a parameter `lm`, whose value goes to `load`."""

RECOMMENDED = "Qwen/Qwen3-4B-Instruct-2507"
BACKEND = plugins.Kind(
    "language model",
    "otherminds.language_models",
    ("profile", "generate", "score"),
    {"steered": "otherminds.lm.steered:Steered"},
)
_PLUGIN = re.compile(r"(.+\.py|[\w.]+):[A-Za-z_]\w*")


def load(lm: Lm | Path, user: str = "This") -> LanguageModel:
    """A model from a Hugging Face name, a folder, a server's URL or a back end's name, with any options.

    It is quick: weights are loaded when they are first needed, once for the process. `user` names what
    needs the model, for when there is none.
    """
    if isinstance(lm, LanguageModel):
        return lm
    if lm is None or not str(lm).strip():
        raise InputError(
            f"{user} needs a language model. Name one, as in `--lm {RECOMMENDED}`, or give a folder, "
            "or a server as `--lm URL,model=NAME`."
        )
    if not isinstance(lm, str | Path):
        return LanguageModel(plugins.make(BACKEND, lm), _cache(None))
    name, options = plugins.split(str(lm))
    cache = _cache(options.pop("cache", None))
    return LanguageModel(_backend(name, options), cache, str(lm))


def _backend(name: str, options: dict[str, str]) -> Backend:
    if name.lower() in plugins.names(BACKEND) or _PLUGIN.fullmatch(name):
        return plugins.make(BACKEND, name, **options)
    from otherminds.lm.local import Local

    return Local(name, **plugins.checked_options(Local, options))


def _cache(place: str | None) -> Cache:
    if place is None:
        return Cache(data_folder() / "replies.sqlite")
    return Cache(None if place.lower() in ("none", "off", "false", "no", "") else Path(place).expanduser())
