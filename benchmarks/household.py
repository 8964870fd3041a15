"""Help, talk, calibration and false beliefs in the household, on paired seeds. Prints Markdown tables.

python benchmarks/household.py [--seeds 200] [--first-seed 10000] [--people rational noisy ...] [--only moved]
"""

import argparse
from concurrent.futures import Executor, ProcessPoolExecutor
from typing import NamedTuple

import numpy as np
from assistance import cell

from otherminds.agents.lineup import Lineup
from otherminds.experiments.metrics import assistance, calibration_error, mean_of
from otherminds.scenarios import load_scenario

BASELINES = {
    "chores": ("prior", "helper,talk=never", "helper,talk=ask first", "helper,talk=tell all"),
    "tidy": ("prior", "helper,talk=never"),
}


class Outcome(NamedTuple):
    steps: int
    success: bool
    messages: int
    guesses: list[tuple[float, bool]]
    """At each tick, the probability of the likeliest goal and whether it was the true one."""


def play(scenario: str, person: str, assistant: str, seeds: range) -> list[Outcome]:
    lineup, outcomes = Lineup(load_scenario(f"household/{scenario}"), person, assistant), []
    for episode in map(lineup.episode, seeds):
        guesses = []
        while not episode.over:
            episode.step()
            if lineup.uses_tom:
                [(best, p)] = lineup.assistant.decision.estimate.best(1)
                guesses.append((p, best.goal == episode.goal))
        outcomes.append(Outcome(episode.tick, episode.success, episode.messages, guesses))
    return outcomes


def help_table(pool: Executor, scenario: str, people: list[str], seeds: range) -> None:
    grid = [
        (p, a) for p in people for a in ("none", "oracle", "helper", *BASELINES[scenario] * (p == "rational"))
    ]
    jobs = {pair: pool.submit(play, scenario, *pair, seeds) for pair in grid}
    print(f"\n### `household/{scenario}`\n")
    print(
        "| Person | Assistant | Success | Steps | Speed-up | Share | Harm | Messages | Calibration error |\n|"
        + "---|" * 9
    )
    for person, assistant in grid:
        alone, helped, oracle = (
            [o.steps for o in jobs[person, name].result()] for name in ("none", assistant, "oracle")
        )
        _, successes, messages, guesses = zip(*jobs[person, assistant].result(), strict=True)
        figures, guesses = assistance(alone, helped, oracle), [guess for some in guesses for guess in some]
        row = [f"`{person}`", f"`{assistant}`", f"{np.mean(successes):.1%}", cell(figures.steps, ".1f")]
        helps = [
            cell(figures.speed_up, ".0%"),
            "" if assistant == "oracle" else cell(figures.share, ".2f"),
            cell(figures.harm, ".1%"),
            f"{np.mean(messages):.2f}",
            f"{calibration_error(*zip(*guesses, strict=True)):.3f}" if guesses else "",
        ]
        print("|", " | ".join(row + ([""] * 5 if assistant == "none" else helps)), "|", flush=True)


def sally_anne(witnessed: bool, beliefs: bool, seeds: range) -> np.ndarray:
    """For each seed: whether it foresees the first look of the person alone, whether it tells, the steps."""
    scenario, rows = load_scenario(f"household/moved,witnessed={witnessed}"), []
    helped, alone = Lineup(scenario, tom=f"bayes,beliefs={beliefs}"), Lineup(scenario, assistant="none")
    for seed in seeds:
        episode, control = helped.episode(seed), alone.episode(seed)
        world, opening = episode.world, len(episode.task.opening)
        while episode.tick <= opening:
            episode.step()
        [(best, _)] = helped.assistant.decision.estimate.best(1)
        foreseen = next(iter(world.solver.whereabouts(best.belief, "keys")))
        while control.tick <= opening or world.actions[control.history[-1][0]] != "open":
            control.step()
        rows.append(
            (foreseen == world.summary(control.state)["agents"][0], episode.run().messages > 0, episode.tick)
        )
    return np.array(rows)


def moved_table(pool: Executor, seeds: range) -> None:
    jobs = {(w, b): pool.submit(sally_anne, w, b, seeds) for w in (False, True) for b in (True, False)}
    print("\n### `household/moved`\n")
    print(
        "| Witnessed | Belief tracking | First look foreseen | Tells them | Steps | Saved by tracking |\n|"
        + "---|" * 6
    )
    for (witnessed, beliefs), job in jobs.items():
        foreseen, tells, steps = job.result().T
        saved = cell(mean_of(jobs[witnessed, False].result()[:, 2] - steps), ".1f") if beliefs else ""
        row = [
            "yes" if witnessed else "no",
            "on" if beliefs else "off",
            f"{foreseen.mean():.1%}",
            f"{tells.mean():.1%}",
        ]
        print("|", " | ".join([*row, cell(mean_of(steps), ".1f"), saved]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=10_000)
    parser.add_argument("--people", nargs="+", default=["rational"])
    parser.add_argument("--only", choices=["moved", *BASELINES])
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    with ProcessPoolExecutor() as pool:
        if options.only in (None, "moved"):
            moved_table(pool, seeds)
        for scenario in (name for name in BASELINES if options.only in (None, name)):
            help_table(pool, scenario, options.people, seeds)


if __name__ == "__main__":
    main()
