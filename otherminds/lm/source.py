"""Where a local model's files are, and which revision they are of. Nothing here loads them."""

import hashlib
import json
import os
import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from otherminds.errors import InputError, require
from otherminds.files.checkpoint import is_checkpoint, read_header
from otherminds.lm.cache import key

ADAPTER, CONFIG = "adapter_config.json", "config.json"
_HUB_NAME = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*")
_SAMPLES, _SAMPLE = 4096, 1 << 12


def expanded(text: str) -> Path:
    return Path(os.path.expanduser(text))  # noqa: PTH111 (Path.expanduser raises on an unknown user.)


def holds_a_model(folder: Path) -> bool:
    return any(os.path.isfile(folder / name) for name in (CONFIG, ADAPTER))  # noqa: PTH113


@dataclass(frozen=True)
class Source:
    """A folder or a name on the Hugging Face Hub, which holds a whole model or a LoRA adapter."""

    name: str
    revision: str | None = None
    adapters: tuple[Path, ...] = field(default=(), compare=False)
    """The files of those that led here, each naming the next as its base."""

    @cached_property
    def folder(self) -> Path | None:
        path = expanded(self.name)
        if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long.)
            if not holds_a_model(path):
                problem = f"There is no {CONFIG} or {ADAPTER} here. Name a model's own folder."
                raise InputError(problem).at(path)
            if is_checkpoint(path):
                read_header(path)  # It refuses one of a newer version.
            return path.resolve()
        if os.path.isfile(path):  # noqa: PTH113
            raise InputError("This is a file. Name a model's folder, or the URL of a server for it.").at(path)
        if not _HUB_NAME.fullmatch(self.name):
            raise InputError(
                f"There is no folder {self.name}. Name a model's folder, a Hugging Face model as "
                "'owner/name', or a server as 'http://HOST:PORT/v1,model=NAME'."
            )
        return None

    @property
    def distant(self) -> bool:
        if not self.folder and not self._downloaded():
            return True
        return self.base is not None and self.base.distant

    @cached_property
    def config(self) -> Path:
        """An adapter's or a whole model's. The copy on this machine is used without asking for a newer."""
        if self.folder:
            return self.folder / (ADAPTER if (self.folder / ADAPTER).is_file() else CONFIG)
        return self._downloaded() or self._download()

    @cached_property
    def base(self) -> "Source | None":
        """The model that an adapter was trained on."""
        if self.config.name != ADAPTER:
            return None
        try:
            settings = json.loads(self.config.read_bytes())
            name, revision = settings["base_model_name_or_path"].strip(), settings.get("revision")
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            problem = "This doesn't name a `base_model_name_or_path`. Mend it."
            raise InputError(problem).at(self.config) from None
        if self.config in self.adapters:
            raise InputError("This names itself as its base. Name the model that it adapts.").at(self.config)
        return Source(name, revision and str(revision), (*self.adapters, self.config))

    @property
    def tokenized_as(self) -> "Source":
        """Whose tokenizer it has: an adapter needn't have one of its own."""
        has_own = (self.config.parent / "tokenizer_config.json").is_file()
        return self if has_own or self.base is None else self.base.tokenized_as

    @property
    def commit(self) -> str | None:
        return None if self.folder else self.config.parent.name

    @cached_property
    def label(self) -> str:
        """As much of the identity as is known before anything is downloaded."""
        try:
            return _fingerprint(self.folder) if self.folder else f"{self.name}@{self.revision or 'main'}"
        except OSError as error:
            raise InputError(f"Can't read it: {error.strerror}. Check its permissions.").at(
                self.name
            ) from None

    @cached_property
    def identity(self) -> str:
        """A folder's follows from what it holds, so it survives a move, and changes with more training."""
        own = self.label if self.folder else f"{self.name}@{self.commit}"
        return own if self.base is None else f"{own} on {self.base.identity}"

    def _downloaded(self) -> Path | None:
        require("lm", "A model from the Hugging Face Hub", "huggingface_hub")
        from huggingface_hub import try_to_load_from_cache

        try:
            found = [
                try_to_load_from_cache(self.name, file, revision=self.revision) for file in (ADAPTER, CONFIG)
            ]
        except ValueError:  # The Hub has no such names.
            return None
        return next((Path(path) for path in found if isinstance(path, str)), None)

    def _download(self) -> Path:
        from huggingface_hub import hf_hub_download
        from huggingface_hub.errors import RemoteEntryNotFoundError

        try:
            try:
                return Path(hf_hub_download(self.name, CONFIG, revision=self.revision))
            except RemoteEntryNotFoundError:
                return Path(hf_hub_download(self.name, ADAPTER, revision=self.revision))
        except Exception as error:
            raise InputError(
                f"{self.name!r} is no folder here, and the Hugging Face Hub didn't give it "
                f"({type(error).__name__}). Check the name and the connection. A gated model needs HF_TOKEN."
            ) from None


def _fingerprint(folder: Path) -> str:
    """Large files are sampled, evenly: reading gigabytes would cost more than a cached run does."""
    digests = []
    for path in sorted(folder.iterdir()):
        if path.is_file() and path.suffix in (".safetensors", ".json", ".jinja", ".model"):
            size, digest = path.stat().st_size, hashlib.sha256()
            with path.open("rb") as file:
                for start in range(0, size, max(size // _SAMPLES, _SAMPLE)):
                    file.seek(start)
                    digest.update(file.read(_SAMPLE))
            digests.append((path.name, size, digest.hexdigest()))
    return f"folder@{key(digests)[:40]}"
