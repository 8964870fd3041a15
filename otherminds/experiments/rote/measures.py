"""One module's accuracy on one case. It is shown the episodes just as `infer` shows them."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any, TypeAlias

import numpy as np

from otherminds.experiments.rote.cases import Case, Spans
from otherminds.experiments.watching import watch
from otherminds.sim.jit import Array
from otherminds.sim.recording import Recording
from otherminds.sim.view import PERSON
from otherminds.tom.watcher import Watcher

MEASURES = ("single-step", "multi-step", "open-loop", "transfer", "new-map", "first-tool", "next-tool")
FROZEN = ("multi-step", "transfer")
WHOLE = ("first-tool", "next-tool")
"""Those over whole episodes, which have no part that could be idle."""
Memory: TypeAlias = Mapping[str, Any] | None


def credit(chances: Sequence[float] | Array, truth: int) -> float:
    """A tie among n best actions earns 1/n."""
    best = np.isclose(chances, np.max(chances), rtol=1e-9, atol=0)
    return float(best[truth] / best.sum())


def freezes(watcher: Watcher) -> bool:
    """A module with no method `freeze` goes on learning from the true steps."""
    return hasattr(watcher.mind, "freeze")


def score(watcher: Watcher, case: Case, spans: Spans) -> dict[str, float]:
    """The accuracy on each measure that the case is long enough for, over the person's choices."""
    credits: dict[str, list[float]] = {}
    if not case.whole and len(case.episode.actions) >= spans.end:
        memory = _in_context(watcher, case.episode, spans, credits)
        if case.sequel is not None and len(case.sequel.actions) >= spans.horizon:
            credits["new-map"] = credits["transfer"] = _afresh(watcher, case.sequel, memory, spans, False)
            if freezes(watcher):
                credits["transfer"] = _afresh(watcher, case.sequel, memory, spans, True)
    if any(" " in name for name in case.episode.world.actions):
        credits["first-tool"] = _tools(watcher, case.episode, None)
        if case.sequel is not None:
            credits["next-tool"] = _tools(watcher, case.sequel, _memory(watcher))
    return {measure: float(np.mean(earned)) for measure, earned in credits.items() if earned}


def _in_context(
    watcher: Watcher, episode: Recording, spans: Spans, credits: dict[str, list[float]]
) -> Memory:
    """Add the credits for the steps after the context, and return what was learnt from the context."""
    ticks = _choices(watcher, episode, None)
    deque(islice(ticks, spans.context), maxlen=0)
    first, memory = next(ticks), _memory(watcher)
    rollout = watcher.rollout(spans.horizon, np.random.default_rng(0))
    credits["single-step"] = [] if first is None else [credit(watcher.next_action(), first)]
    credits["open-loop"] = [] if first is None else [float(rollout[0] == first)]
    credits["multi-step"] = credits["single-step"].copy()
    _freeze(watcher)
    for guess, truth in zip(rollout[1:], ticks, strict=False):
        if truth is not None:
            credits["multi-step"].append(credit(watcher.next_action(), truth))
            credits["open-loop"].append(float(guess == truth))
    return memory


def _afresh(watcher: Watcher, sequel: Recording, memory: Memory, spans: Spans, frozen: bool) -> list[float]:
    earned = []
    for tick, truth in enumerate(islice(_choices(watcher, sequel, memory), spans.horizon)):
        if frozen and tick == 0:
            _freeze(watcher)
        if truth is not None:
            earned.append(credit(watcher.next_action(), truth))
    return earned


def _tools(watcher: Watcher, episode: Recording, memory: Memory) -> list[float]:
    """An action's tool is the first word of its name, and a tool's chance is the sum of its actions'."""
    numbers: defaultdict[str, int] = defaultdict(lambda: len(numbers))
    tools = [numbers[name.partition(" ")[0]] for name in episode.world.actions]
    return [
        credit(np.bincount(tools, watcher.next_action()), tools[truth])
        for truth in _choices(watcher, episode, memory)
        if truth is not None
    ]


def _choices(watcher: Watcher, episode: Recording, memory: Memory) -> Iterator[int | None]:
    """Show each tick to the watcher, and give what the person then chose, or None if they had no choice."""
    for tick, state, _ in watch(episode, watcher, memory):
        chooses = episode.opening <= tick < len(episode.actions) and episode.world.busy(state, PERSON) is None
        yield episode.actions[tick][PERSON] if chooses else None


def _memory(watcher: Watcher) -> Memory:
    return watcher.mind.memory() if hasattr(watcher.mind, "memory") else None


def _freeze(watcher: Watcher) -> None:
    if hasattr(watcher.mind, "freeze"):
        watcher.mind.freeze()
