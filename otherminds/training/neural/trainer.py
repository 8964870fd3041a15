"""The loop that trains the network of `neural`."""

import math
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import numpy as np
import torch

from otherminds.experiments.workers.cargo import Cargo
from otherminds.files.checkpoint import write_checkpoint
from otherminds.tom.neural.description import KIND, Description
from otherminds.tom.neural.network import Network
from otherminds.training.neural.design import Design
from otherminds.training.neural.lessons import Lesson
from otherminds.training.neural.losses import measure
from otherminds.training.neural.people import People, Recorded, Simulated
from otherminds.training.recorded import read_all
from otherminds.training.run import Run
from otherminds.training.tensors import computing, restore, snapshot, weights_of

_LOG_EVERY, _SAVE_EVERY = 10, 200
_MEASURES = {"goal_loss": "Goal log loss", "action_loss": "Action log loss", "belief_loss": "Belief log loss"}


class Trainer:
    unit = "updates"
    curves = _MEASURES | {f"kept_out/{name}": f"{title}, kept out" for name, title in _MEASURES.items()}

    def __init__(self, design: Design, folder: Path) -> None:
        self._design, self._sources, cargo = design, list[People](), Cargo()
        if design.scenarios:
            self._sources.append(Simulated(design, folder, cargo))
        if design.recordings:
            recordings = (recording for recording, _ in read_all(design, folder, cargo))
            self._sources.append(
                Recorded(design, recordings, self._sources[0].layout if self._sources else None)
            )
        self._description = Description(layout=self._sources[0].layout, network=design.network)
        self.identity = design.model_dump(mode="json") | {"files": cargo.digests}

    def train(self, run: Run) -> None:
        design, recent = self._design, defaultdict(list)
        with computing(run.means) as device:
            torch.default_generator.manual_seed(design.seed)
            network = Network(self._description).to(device)
            optimiser = torch.optim.Adam(network.parameters())
            if run.saved:
                restore(network, optimiser, run.saved.arrays)
            for update in range(run.saved.step + 1 if run.saved else 1, design.updates + 1):
                measures = measure(network, self._batch(update))
                optimiser.zero_grad()
                # Episodes that are all scripted opening, with no goal among the candidates, teach nothing.
                if losses := [measures[name] for name in _MEASURES if name in measures]:
                    torch.stack(losses).sum().backward()
                torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
                fading = (1 + math.cos(math.pi * (update - 1) / design.updates)) / 2
                optimiser.param_groups[0]["lr"] = design.learning_rate * fading
                optimiser.step()

                for name, value in measures.items():
                    recent[name].append(value.item())
                saving = update % _SAVE_EVERY == 0 or update == design.updates
                if saving or update % _LOG_EVERY == 0:
                    means = {name: fmean(recent.pop(name)) for name in list(recent)}
                    run.log(update, design.updates, means | (self._examine(network) if saving else {}))
                if saving:
                    write_checkpoint(run.folder, KIND, self._description, weights_of(network))
                    run.save(update, {}, snapshot(network, optimiser))

    def _batch(self, update: int) -> list[list[Lesson]]:
        """Simulated and recorded people take turns, so that a few recordings aren't swamped."""
        size, sources = self._design.batch, self._sources
        rng = np.random.default_rng([self._design.seed, update, size])
        return [sources[(update * size + place) % len(sources)].draw(rng) for place in range(size)]

    def _examine(self, network: Network) -> dict[str, float]:
        people = [person for source in self._sources for person in source.kept_out()]
        size, measures = self._design.batch, defaultdict(list)
        with torch.no_grad():
            for first in range(0, len(people), size):
                for name, value in measure(network, people[first : first + size]).items():
                    measures[name].append(value.item())
        return {f"kept_out/{name}": fmean(values) for name, values in measures.items()}
