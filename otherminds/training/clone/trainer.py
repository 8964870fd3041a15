"""Behaviour cloning: the policy network learns to give the recorded person's actions."""

import math
from pathlib import Path
from statistics import fmean
from typing import Annotated

import numpy as np
import torch
from pydantic import Field

from otherminds.agents.learned.description import Architecture
from otherminds.agents.learned.legend import Legend
from otherminds.agents.learned.network import Network, Tensor
from otherminds.agents.learned.senses import Senses
from otherminds.agents.learned.trained import save_policy
from otherminds.experiments.batch.design import Text
from otherminds.experiments.workers.cargo import Cargo
from otherminds.files.models import within
from otherminds.plugins import SCENARIO
from otherminds.scenarios import load_scenario
from otherminds.sim.jit import Array
from otherminds.training.clone.demonstrations import Demonstrations, admit, demonstrations, staged
from otherminds.training.kinds import Names
from otherminds.training.recorded import KEPT_OUT_EVERY, FromRecordings, read_all
from otherminds.training.run import Run
from otherminds.training.tensors import computing, restore, snapshot

_SAVE_EVERY, _MOST_KEPT_OUT = 100, 100
_CURVES = {
    "loss": "Log loss",
    "kept_out/loss": "Log loss, kept out",
    "kept_out/accuracy": "Accuracy, kept out",
    "kept_out/best": "The checkpoint's loss, kept out",
}
_STRETCH = 32
"""The ticks in a row that a network with a memory reads."""


class Design(FromRecordings):
    scenario: Text
    """The one that was played, and that the clone will play."""
    recordings: Names
    updates: Annotated[int, Field(ge=1, le=10_000_000)] = 1500
    batch: Annotated[int, Field(ge=1, le=65_536)] = 256
    """Ticks to an update."""
    learning_rate: Annotated[float, Field(gt=0, le=1)] = 0.003
    weight_decay: Annotated[float, Field(ge=0, le=1)] = 0.3
    network: Architecture = Architecture()


class Trainer:
    unit = "updates"
    curves = _CURVES

    def __init__(self, design: Design, folder: Path) -> None:
        cargo = Cargo()
        with within("scenario"):
            scenario = load_scenario(cargo.add(design.scenario, folder, SCENARIO))
        task = scenario.task(0)
        recordings = [staged(*read, scenario) for read in read_all(design, folder, cargo)]
        senses = Senses.of(task)
        for recording in recordings:
            admit(recording, senses, [str(goal) for goal in task.goals])
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(design.seed)
            self._network = network = Network(senses, task.world.count(task.start), design.network)
        kept_out = recordings[KEPT_OUT_EVERY - 1 :: KEPT_OUT_EVERY][:_MOST_KEPT_OUT]
        self._shown = demonstrations([one for one in recordings if one not in kept_out], network)
        self._kept_out = demonstrations(kept_out, network) if kept_out else None
        # What it never meets, such as a goal if none was recorded, is to have no effect.
        with torch.no_grad():
            network.context.weight.mul_(torch.from_numpy(self._shown.inputs[0].any(axis=0)))
        self._design, self._episodes, self._legend = design, len(recordings), Legend.of(scenario)
        self.identity = design.model_dump(mode="json") | {"files": cargo.digests}

    def train(self, run: Run) -> None:
        """Recordings are few and soon learnt by heart, so the checkpoint is the best on those kept out."""
        design, losses = self._design, []
        with computing(run.means) as device:
            network, best = self._network.to(device), run.saved.state["best"] if run.saved else math.inf
            optimiser = torch.optim.AdamW(network.parameters(), weight_decay=design.weight_decay)
            if run.saved:
                restore(network, optimiser, run.saved.arrays)
            for update in range(run.saved.step + 1 if run.saved else 1, design.updates + 1):
                loss, _ = self._measure(self._shown, self._ticks(update))
                optimiser.zero_grad()
                loss.backward()
                torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
                optimiser.param_groups[0]["lr"] = design.learning_rate * (1 - (update - 1) / design.updates)
                optimiser.step()
                losses.append(loss.item())

                if update % _SAVE_EVERY == 0 or update == design.updates:
                    measures, losses = {"loss": fmean(losses)} | self._examine(), []
                    if (score := measures.get("kept_out/loss", best)) <= best:
                        notes = {"episodes": self._episodes, "updates": update}
                        save_policy(run.folder, network, self._legend, ["person"], **notes)
                        best = score
                    run.log(
                        update, design.updates, measures | ({"kept_out/best": best} if self._kept_out else {})
                    )
                    run.save(update, {"best": best}, snapshot(network, optimiser))

    def _ticks(self, update: int) -> Array:
        """Stretches of ticks drawn at random, as steps × stretches."""
        design, count = self._design, len(self._shown.actions)
        length = min(_STRETCH, design.batch) if design.network.memory else 1
        firsts = np.random.default_rng([design.seed, update]).integers(count, size=design.batch // length)
        return (firsts + np.arange(length)[:, None]) % count

    def _measure(self, shown: Demonstrations, ticks: Array) -> tuple[Tensor, Tensor]:
        """The log loss and the accuracy."""
        network = self._network
        *inputs, masks, starts, actions, chosen = (
            torch.from_numpy(part[ticks]).to(network.device) for part in (*shown.inputs, *shown[1:])
        )
        chances = network(inputs, masks, starts, network.blank_memory(ticks.shape[1])).log_probabilities
        weights = chosen / chosen.sum().clamp(min=1)
        losses, right = -chances.gather(2, actions[..., None])[..., 0], chances.argmax(2) == actions
        return (losses * weights).sum(), (right * weights).sum()

    def _examine(self) -> dict[str, float]:
        if self._kept_out is None:
            return {}
        with torch.no_grad():
            loss, accuracy = self._measure(self._kept_out, np.arange(len(self._kept_out.actions))[:, None])
        return {"kept_out/loss": loss.item(), "kept_out/accuracy": accuracy.item()}
