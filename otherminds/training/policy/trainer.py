"""The training loop: collect, update, and after each round of updates, move on if it is time, and save."""

import logging
import math
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch

from otherminds.agents.learned.description import ROLES
from otherminds.agents.learned.network import Network
from otherminds.agents.learned.trained import save_policy
from otherminds.errors import InputError
from otherminds.files.models import Fault
from otherminds.sim.streams import MAX_SEED, TRAINING_SEEDS
from otherminds.training.policy.course import Course
from otherminds.training.policy.design import Design, Stage
from otherminds.training.policy.ppo import Learner
from otherminds.training.policy.rollouts import Ending
from otherminds.training.policy.shifts import Order, collecting
from otherminds.training.run import Run
from otherminds.training.tensors import computing, restore, snapshot

MAX_ROLLOUT = 2**31
"""Numbers of observations in one rollout."""
_ROUND, _LIMITS = 1024, 4
"""By default a round has at least so many steps of each environment, and so many times an episode's limit."""
_RECENT = 1000
"""The episodes that the logged means are over."""


class Trainer:
    unit = "steps"

    def __init__(self, design: Design, base: Path) -> None:
        self._design, self._course, settings = design, Course(design, base), design.ppo
        self._roles = ROLES if design.self_play else ROLES[1:]
        self._batch = settings.envs * settings.horizon
        if self._batch * len(self._roles) * self._course.senses.size > MAX_ROLLOUT:
            raise Fault(f"A rollout would pass {MAX_ROLLOUT:,} numbers. Lower 'envs' or 'horizon'.", "ppo")
        self._updates = math.ceil(design.steps / self._batch)
        self._round = design.save_every or math.ceil(
            max(_ROUND, _LIMITS * self._course.limit) / settings.horizon
        )
        if self._round < min(self._updates, least := math.ceil(self._course.limit / settings.horizon)):
            raise Fault(
                f"Episodes start afresh at each save, so none could last its {self._course.limit} steps. "
                f"Make 'save_every' {least} or more.",
                "save_every",
            )
        self.identity = design.model_dump() | {"files": self._course.cargo.digests} | self._course.versions
        self.curves = {
            "episode/steps": "Steps in an episode",
            "episode/success": "Success",
            "policy/reward": "Reward a step",
            "policy/entropy": "Entropy",
            "loss/value": "Value loss",
            **({"stage": "Stage"} if design.curriculum else {}),
            **{f"loss/{name}": f"Auxiliary loss: {name}" for name in design.auxiliary.weights},
        }

    def train(self, run: Run) -> None:
        design, course, settings = self._design, self._course, self._design.ppo
        with computing(run.means) as device:
            torch.manual_seed(design.seed)
            network = Network(course.senses, course.agents, design.network).to(device)
            learner, first, stage = Learner(network, design.auxiliary.weights, settings), 0, 0
            recent: list[Ending] = []
            if run.saved:
                restore(learner, learner.optimiser, run.saved.arrays)
                first, stage = run.saved.step // self._batch, run.saved.state["stage"]
                recent = [Ending(*ending) for ending in run.saved.state["recent"]]
            if first == self._updates:
                return
            with collecting(design, course, network, run.means) as collect:
                for update in range(first, self._updates):
                    # Chance comes from the update's number alone, so there is no generator to save.
                    rng, began = np.random.default_rng([design.seed, update]), time.perf_counter()
                    seeds = rng.integers(TRAINING_SEEDS, MAX_SEED, settings.envs).tolist()
                    draws = rng.random((settings.horizon, settings.envs, len(self._roles)))
                    rollout, endings = collect(Order(stage, None if update % self._round else seeds, draws))
                    measures = learner.update(rollout, 1 - update / self._updates, rng)
                    if not math.isfinite(sum(measures.values())):
                        raise InputError("Training has diverged. Lower the 'learning_rate' or the rewards.")

                    recent, step = (recent + endings)[-_RECENT:], (update + 1) * self._batch
                    # The first episodes to end are the short ones, so wait for more.
                    measures |= _means(recent) if len(recent) >= min(settings.envs, _RECENT) else {}
                    measures |= {"policy/reward": rollout.rewards.mean(), "stage": stage}
                    speed = {"steps_a_second": self._batch / (time.perf_counter() - began)}
                    run.log(step, self._updates * self._batch, measures | speed)

                    if (update + 1) % self._round == 0 or update + 1 == self._updates:
                        if stage < len(design.curriculum) and _passed(design.curriculum[stage], measures):
                            stage, recent = stage + 1, []
                        notes = {"steps": step, "file": design.model_dump()}
                        save_policy(run.folder, network, course.legend, self._roles, **notes)
                        run.save(
                            step, {"stage": stage, "recent": recent}, snapshot(learner, learner.optimiser)
                        )
        if run.rows[-1]["stage"] < len(design.curriculum):
            logging.getLogger("otherminds").warning(
                "The run ended within the curriculum, so it never trained on the file's own scenario and "
                "people. Ask less of its stages, or give more 'steps'."
            )


def _means(endings: Sequence[Ending]) -> dict[str, float]:
    steps, success = np.mean(endings, 0).tolist()
    return {"episode/steps": steps, "episode/success": success}


def _passed(stage: Stage, measures: Mapping[str, float]) -> bool:
    succeeds = measures.get("episode/success", -1) >= stage.success
    return succeeds and measures["episode/steps"] <= (stage.length or math.inf)
