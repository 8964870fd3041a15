"""What it costs to draw the window, in Minigrid steps, and its memory as frames go by.

    pip install -e '.[peers]'
    python benchmarks/frames.py [--frames 100000]

Each frame is drawn whole at 1280×800, with the mind panel open, in a game that is under way. The agents'
thinking, which has a thread of its own, isn't counted. Memory is read from /proc, so that part needs Linux.
"""

import argparse
import itertools
import os
from collections.abc import Iterator
from statistics import mean, median, quantiles
from time import perf_counter

import workloads
from memory import megabytes

from otherminds.play.game import Game
from otherminds.play.setup import Setup
from otherminds.play.window import Window

SIZE, BUDGET, ROUNDS, BURST = (1280, 800), 60, 9, 150
SCENARIOS = ("construction/blueprint", "household/chores")


def frames(window: Window, scenarios: tuple[str, ...], pace: float) -> Iterator[float]:
    """The seconds that each frame takes, as a spectator watches one game after another."""
    for seed, scenario in enumerate(itertools.cycle(scenarios)):
        window.show(game := Game(Setup(scenario, seed, "spectator", pace=pace), lambda _: window.quit()))
        while window.top is game:
            window.worker.submit(lambda: None).result()
            start = perf_counter()
            window.frame(1 / 60)
            if game.snapshots and not game.turn.over:
                yield perf_counter() - start


def time_frames(window: Window) -> None:
    minigrid = workloads.minigrid()
    print(f"| Scenario | Mean ms | 95th percentile ms | Mean in Minigrid steps (budget {BUDGET}) |")
    print("|---|---|---|---|")
    for scenario in SCENARIOS:
        # At this pace the agents never stand still, so no frame is the same as the last.
        timed, times, steps = frames(window, (scenario,), pace=0), [], []
        minigrid(), list(itertools.islice(timed, BURST))
        for _ in range(ROUNDS):
            steps.append(minigrid())
            times += itertools.islice(timed, BURST)
        worst, usual = quantiles(times, n=20)[-1], mean(times)
        print(f"| {scenario} | {1000 * usual:.1f} | {1000 * worst:.1f} | {usual / median(steps):.0f} |")


def watch_memory(window: Window, count: int) -> None:
    marks = {max(1, count * share // 100) for share in (1, 10, 25, 50, 75, 100)}
    print("\n| Frames | Resident MB |\n|---|---|")
    for done, _ in zip(range(1, count + 1), frames(window, SCENARIOS, pace=0), strict=False):
        if done in marks:
            print(f"| {done:,} | {megabytes(os.getpid(), 'VmRSS'):.0f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--frames", type=int, default=100_000, help="How many to watch memory over.")
    options = parser.parse_args()
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    with Window(SIZE) as window:
        time_frames(window)
        watch_memory(window, options.frames)


if __name__ == "__main__":
    main()
