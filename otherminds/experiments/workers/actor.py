"""What runs in a Ray worker's process."""

import faulthandler
import os
import shutil
import signal
from contextlib import suppress
from pathlib import Path
from typing import Any

import ray

from otherminds.experiments.workers.cargo import Cargo
from otherminds.experiments.workers.job import Bench, Chunk, Job, run_chunk
from otherminds.experiments.workers.patience import Patience
from otherminds.experiments.workers.source import source_digest

_LAST_WORDS = "last-words.txt"


class Worker:
    """Lives for the whole run, so whatever the job has compiled or loaded stays warm."""

    def prepare(self, job: Job, cargo: Cargo, timeout: float | None, name: str) -> tuple[str, str]:
        """Returns which node this is, and which otherminds it has."""
        self._job, self._folder = job, _folder(name)
        self._folder.mkdir(parents=True)
        last_words = (self._folder / _LAST_WORDS).open("w", encoding="utf-8")
        faulthandler.enable(last_words)
        # Ray's own handler raises SystemExit, which would pass for a failure of the episode in hand.
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        self._bench = Bench(cargo.unpack(self._folder / "files"), Patience(timeout, last_words))
        return ray.get_runtime_context().get_node_id(), source_digest()

    def run(self, chunk: Chunk) -> tuple[list[Any], float]:
        return run_chunk(self._job, self._bench, chunk)

    def tidy(self) -> None:
        os.chdir(self._folder.parent)
        shutil.rmtree(self._folder, ignore_errors=True)


def last_words(name: str) -> str:
    """The stack of a worker of this node that crashed, or whose fuse blew."""
    with suppress(OSError):
        words = (_folder(name) / _LAST_WORDS).read_text(encoding="utf-8", errors="replace")
        return words.partition("\nExtension modules")[0]
    return ""


def _folder(name: str) -> Path:
    return Path(ray.get_runtime_context().get_temp_dir(), "otherminds", name)
