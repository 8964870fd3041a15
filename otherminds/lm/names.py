"""From what follows `--lm` to a model."""

import re
from pathlib import Path
from typing import TypeAlias

from otherminds import plugins
from otherminds.errors import InputError, unknown
from otherminds.files.folders import data_folder
from otherminds.lm.address import refuse_secrets
from otherminds.lm.backend import Backend
from otherminds.lm.cache import Cache
from otherminds.lm.model import LanguageModel
from otherminds.lm.source import expanded, holds_a_model

Lm: TypeAlias = LanguageModel | str | None
"""The annotation of a parameter `lm`, whose value goes to `load`."""

RECOMMENDED = "Qwen/Qwen3-4B-Instruct-2507"
BACKEND = plugins.Kind(
    "language model",
    "otherminds.language_models",
    ("profile", "generate", "score"),
    {"server": "otherminds.lm.server:Server", "steered": "otherminds.lm.steered:Steered"},
)
_NO_CACHE = ("none", "off", "false", "no", "")
_PLUGIN = re.compile(r"(.+\.py|[\w.]+):[A-Za-z_]\w*")


def load(lm: Lm | Path, *, user: str = "This") -> LanguageModel:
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
    refuse_secrets(str(lm))
    name, options = plugins.split(str(lm))
    cache = _cache(options.pop("cache", None))
    return LanguageModel(_backend(name, options), cache, str(lm))


def located(lm: str, base: Path) -> str:
    """The name in a form that works from any folder. Its paths are taken from `base`, or else from here."""

    def folder(text: str) -> str:
        paths = (place / expanded(text) for place in (base, Path()))
        return next((str(path.resolve()) for path in paths if holds_a_model(path)), text)

    refuse_secrets(lm)
    name, options = plugins.split(lm)
    if "://" not in name and name.lower() != "server":
        name, options = folder(name), {key: folder(value) for key, value in options.items()}
    if options.get("cache", "").lower() not in _NO_CACHE:
        options["cache"] = str((base / expanded(options["cache"])).resolve())
    return plugins.join(name, options)


def is_plugin(name: str) -> bool:
    return bool(_PLUGIN.fullmatch(name))


def _backend(name: str, options: dict[str, str]) -> Backend:
    if "://" in name:
        return plugins.make(BACKEND, "server", **options | {"url": name})
    if name.lower() in plugins.names(BACKEND) or is_plugin(name):
        return plugins.make(BACKEND, name, **options)
    if "model" in options:
        raise InputError("The option `model` is for a server, whose URL begins with http:// or https://.")
    if options.keys() & {"large", "tuned"}:
        raise unknown("back end", name, plugins.names(BACKEND))
    from otherminds.lm.local import Local

    return Local(name, **plugins.checked_options(Local, options))


def _cache(place: str | None) -> Cache:
    if place is None:
        return Cache(data_folder() / "replies.sqlite")
    return Cache(None if place.lower() in _NO_CACHE else expanded(place))
