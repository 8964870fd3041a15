"""Batched, cached scoring beside plain scoring, on what a ToM module really asks at each step.

    pip install -e '.[lm]'
    python benchmarks/scoring.py [--lm MODEL] [--tom MODULE] [--scenario NAME] [--steps 2] [--sample 24]

Plain scoring is one pass of the same model for each prompt and continuation, with logits only where they are
needed. It is timed on a random sample of a step's pairs and scaled by tokens. `--sample 0` times them all.
Both run in float32, and the cache on disk is off.
"""

import argparse
from collections.abc import Iterator, Sequence
from time import perf_counter

import numpy as np
import torch

from otherminds.agents.lineup import Lineup
from otherminds.lm import LanguageModel
from otherminds.lm.backend import Chat, Scored
from otherminds.lm.local import Local
from otherminds.scenarios import load_scenario
from otherminds.tom.making import make_mind

SEED = 10_000


class Timed(Local):
    """Notes what is scored, and how long that takes."""

    def __init__(self, name: str) -> None:
        super().__init__(name, dtype="float32")
        self.scored: list[tuple[Chat, str, Scored]] = []
        self.seconds = 0.0

    def score(self, pairs: Sequence[tuple[Chat, str]]) -> Iterator[tuple[int, Scored]]:
        began = perf_counter()
        answers = list(super().score(pairs))
        self.seconds += perf_counter() - began
        self.scored += [(*pairs[index], scored) for index, scored in answers]
        return iter(answers)


def plain(backend: Timed, chat: Chat, text: str) -> np.ndarray:
    model, words = backend.network.model, backend.network.vocabulary
    prompt, tokens = words.prompt(chat), words.continuation(chat, text)
    with torch.inference_mode():
        given = torch.tensor([prompt + tokens[:-1]], device=model.device)
        logits = model(given, use_cache=False, logits_to_keep=len(tokens)).logits[0]
        return logits.log_softmax(-1)[range(len(tokens)), tokens].cpu().numpy()


def row(backend: Timed, tick: int, sample: int) -> str:
    scored = backend.scored
    lengths = np.array([one.prompt_tokens + len(one.logprobs) - 1 for *_, one in scored])
    chosen = np.random.default_rng(0).permutation(len(scored))[: sample or None]
    began = perf_counter()
    gap = max(np.abs(plain(backend, *scored[i][:2]) - scored[i][2].logprobs).max() for i in chosen)
    seconds = (perf_counter() - began) * lengths.sum() / lengths[chosen].sum()
    prompts = len({chat for chat, *_ in scored})
    return (
        f"| {tick} | {prompts} | {len(scored)} | {seconds:.1f} s | {backend.seconds:.2f} s "
        f"| {seconds / backend.seconds:.1f}× | {gap:.0e} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lm", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--tom", default="bayes,policy=lm")
    parser.add_argument("--scenario", default="household/chores")
    parser.add_argument("--steps", type=int, default=2, help="How many steps that ask the model anything.")
    parser.add_argument("--sample", type=int, default=24)
    given = parser.parse_args()
    backend = Timed(given.lm)
    backend.network  # noqa: B018 (Loading isn't timed.)
    mind = make_mind(given.tom, LanguageModel(backend))
    episode = Lineup(load_scenario(given.scenario), assistant="none").episode(SEED)
    mind.reset(episode.task.briefing(None), np.random.default_rng(0))
    print(f"`{given.tom}` on `{given.scenario}`, with {given.lm}, on {torch.get_num_threads()} threads\n")
    print("| Step | Prompts | Continuations | Plain | Batched and cached | Speed-up | Largest difference |")
    print("|---|---|---|---|---|---|---|")
    while given.steps and not episode.over:
        mind.observe(episode.view(None))
        mind.estimate()
        if backend.scored:
            print(row(backend, episode.tick, given.sample), flush=True)
            backend.scored, backend.seconds, given.steps = [], 0.0, given.steps - 1
        episode.step()


if __name__ == "__main__":
    main()
