import csv

import numpy as np
import pytest

from otherminds.errors import InputError
from otherminds.training.run import Means, open_run, train

pytest.importorskip("torch")


class Counter:
    unit, curves = "steps", {"square": "The square"}

    def __init__(self, stop=None, **identity):
        self.identity, self.stop, self.done = identity, stop, []

    def train(self, run):
        for step in range(run.saved.step + 1 if run.saved else 1, 7):
            self.done.append(step)
            run.log(step, 6, {"square": step**2})
            if step == self.stop:
                raise KeyboardInterrupt
            if step % 2 == 0:
                run.save(step, {}, {"step": np.array(step)})


def test_a_stopped_run_goes_on_from_its_last_save_and_logs_each_step_once(tmp_path):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    with pytest.raises(KeyboardInterrupt):
        train(Counter(stop=3), tmp_path)
    train(again := Counter(), tmp_path)
    assert again.done == [3, 4, 5, 6]
    rows = csv.DictReader((tmp_path / "log.csv").read_text(encoding="utf-8").splitlines())
    assert [float(row["square"]) for row in rows] == [1, 4, 9, 16, 25, 36]
    events = EventAccumulator(str(tmp_path / "tensorboard")).Reload().Scalars("square")
    assert {event.step: event.value for event in events} == {step: step**2 for step in range(1, 7)}
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_a_folder_of_another_run_or_of_other_things_or_in_use_is_refused(tmp_path):
    with open_run(tmp_path / "run", {"ppo": {"rate": 1}}, Means()) as run:
        run.save(1, {}, {})
        with pytest.raises(InputError, match="Another run is writing"):
            train(Counter(ppo={"rate": 1}), tmp_path / "run")
    with pytest.raises(InputError, match="its 'rate' was 1, and is now 2"):
        train(Counter(ppo={"rate": 2}), tmp_path / "run")
    with pytest.raises(InputError, match="holds other things"):
        train(Counter(), tmp_path)
