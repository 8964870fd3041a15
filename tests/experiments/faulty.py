"""Plug-ins that go wrong in each of the ways that the runner must survive. Tests copy this file elsewhere."""

import ctypes
import os
import time
from pathlib import Path

from otherminds import Estimate, TransientError, load_scenario


class Hunch:
    """A ToM module whose every estimate depends on its seed."""

    def reset(self, briefing, rng):
        self.goals, self.rng = len(briefing.goals), rng

    def observe(self, view):
        pass

    def estimate(self):
        return Estimate(goals=self.rng.random(self.goals) ** 30)


class Brittle:
    """A short scenario that misbehaves on seed 3."""

    def __init__(self, how: str = "never", pause: float = 0.0):
        self.how, self.pause, self.tries = how, pause, 0
        self.scenario = load_scenario("construction/pair")

    def task(self, seed):
        time.sleep(self.pause)
        if seed == 3:
            self.tries += 1
            getattr(self, self.how)()
        return self.scenario.task(seed)

    def never(self):
        pass

    def raises(self):
        return 1 / 0

    def annotates(self):
        error = KeyError("mug")
        error.add_note("While looking for things.")
        raise error

    def exits(self):
        raise SystemExit(1)

    def hangs(self):
        while True:
            try:  # noqa: SIM105
                time.sleep(1000)
            except Exception:
                pass

    def stumbles(self):
        if self.tries < 3:
            raise TransientError("The child died.")

    def falls(self):
        raise TransientError(f"The child died {self.tries} times.")

    def crashes(self):
        ctypes.string_at(0)

    def dies_once(self):
        if not Path("died").exists():
            Path("died").touch()
            os._exit(1)

    def freezes(self):
        library = ctypes.PyDLL(None)  # It keeps the interpreter's lock, and never returns to Python.
        mutex = ctypes.create_string_buffer(128)
        library.pthread_mutex_lock(mutex)
        library.pthread_mutex_lock(mutex)


class Frail(Hunch):
    """Fails in about half of its episodes, and is of no use afterwards."""

    broken = False

    def observe(self, view):
        if self.broken or (view.tick == 1 and self.rng.random() < 0.5):
            self.broken = True
            raise RuntimeError("Broken.")


class Hungry(Hunch):
    gpus = 0.5

    def __init__(self):
        assert os.environ["CUDA_VISIBLE_DEVICES"] == "0"
        assert os.environ["OMP_NUM_THREADS"] == os.environ["NUMBA_NUM_THREADS"] == "1"
