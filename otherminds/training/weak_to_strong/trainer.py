"""LoRA on the words of the person's actions."""

import math
import time
from collections.abc import Mapping
from itertools import product
from pathlib import Path
from typing import Any

import torch

from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError, require
from otherminds.experiments.workers.cargo import Cargo
from otherminds.files.models import within
from otherminds.lm.names import located
from otherminds.lm.source import Source
from otherminds.lm.vocabulary import Vocabulary
from otherminds.plugins import SCENARIO
from otherminds.scenarios import load_scenario
from otherminds.sim.streams import TRAINING_SEEDS
from otherminds.tom.bayes import prompts
from otherminds.training.run import Run
from otherminds.training.tensors import computing, restore, snapshot
from otherminds.training.weak_to_strong.checkpoint import save_adapter
from otherminds.training.weak_to_strong.design import MOST_EPISODES, Design
from otherminds.training.weak_to_strong.lessons import lesson
from otherminds.training.weak_to_strong.loss import surprisal

_LORA_ALPHA, _WARM_UP = 32, 0.04
_SAVE_EVERY = 60.0
"""Seconds."""


class Trainer:
    unit = "episodes"
    curves: Mapping[str, str] = {"surprisal": "Surprisal of an action's words, nats"}

    def __init__(self, design: Design, folder: Path) -> None:
        require("lm", "Fine-tuning", "transformers", "peft")
        self._design, self._lineups, cargo = design, [], Cargo()
        for (i, name), (j, person) in product(enumerate(design.scenarios), enumerate(design.people)):
            with within("scenarios", i):
                scenario = load_scenario(cargo.add(name, folder, SCENARIO))
            with within("people", j):
                self._lineups.append(Lineup(scenario, cargo.add(person, folder), "none"))
        with within("model"):
            self._base = Source(located(design.model, folder))
            sources = {"model": self._base.identity, "prompts": prompts.VERSION, "files": cargo.digests}
        self.identity = design.model_dump() | sources

    def train(self, run: Run) -> None:
        from otherminds.lm.weights import tokenizer

        design, done = self._design, run.saved.step if run.saved else 0
        if done == design.episodes:
            return
        with computing(run.means) as device:
            vocabulary = Vocabulary(tokenizer(self._base))
            model = self._adapted(device, vocabulary)
            adapter = torch.nn.ParameterList(part for part in model.parameters() if part.requires_grad)
            optimiser = torch.optim.Adam(adapter.parameters(), betas=(0.9, 0.98))
            if run.saved:
                restore(adapter, optimiser, run.saved.arrays)
            first_seed, saved_at = TRAINING_SEEDS + design.seed * MOST_EPISODES, time.monotonic()
            while done < design.episodes:
                seeds = range(first_seed + done, first_seed + min(done + design.batch, design.episodes))
                lessons = [lesson(self._lineups, seed, design.choices) for seed in seeds]
                actions, loss = sum(map(len, lessons)), 0.0
                for examples in filter(None, lessons):
                    share = surprisal(model, vocabulary, examples) / actions
                    share.backward()
                    loss += share.item()
                if not math.isfinite(loss):
                    raise InputError("The loss is no longer finite. Lower `learning_rate`, and start afresh.")
                torch.nn.utils.clip_grad_norm_(adapter.parameters(), 1.0)
                optimiser.param_groups[0]["lr"] = self._rate(done + len(seeds) / 2)
                optimiser.step()
                optimiser.zero_grad()
                done += len(seeds)
                run.log(done, design.episodes, {"surprisal": loss} if actions else {})
                if done == design.episodes or time.monotonic() > saved_at + _SAVE_EVERY:
                    save_adapter(run.folder, model, self._base, done)
                    run.save(done, {}, snapshot(adapter, optimiser))
                    saved_at = time.monotonic()

    def _adapted(self, device: str, vocabulary: Vocabulary) -> Any:
        from peft import LoraConfig, get_peft_model

        from otherminds.lm.tree import Tree
        from otherminds.lm.weights import pretrained

        model = pretrained(self._base, device=device)
        if not Tree(model, vocabulary).is_faithful():  # Each example would see the answers to the others.
            raise InputError(
                f"{self._base.name} can't read examples as a tree, so it can't be tuned here. "
                "Name a model that has only attention layers."
            )
        torch.manual_seed(self._design.seed)
        settings = LoraConfig(
            task_type="CAUSAL_LM", r=self._design.rank, lora_alpha=_LORA_ALPHA, target_modules="all-linear"
        )
        return get_peft_model(model, settings)

    def _rate(self, done: float) -> float:
        """It rises for a little while, and then falls in a line to nothing."""
        progress = done / self._design.episodes
        return self._design.learning_rate * min(progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
