"""Help and false beliefs with the Habitat body, and its frame rate beside bare Habitat-Sim. Prints Markdown.

python benchmarks/habitat.py [--seeds 100] [--first-seed 10000] [--only chores|moved|frames] [--seconds 40]
"""

import argparse
import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from tables import cell

import otherminds
from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.experiments.metrics import assistance, mean_of
from otherminds.scenarios import load_scenario
from otherminds.sim.household import habitat
from otherminds.sim.household.dynamics.scene import AJAR, TRUTH, WHERE
from otherminds.sim.household.habitat import interpreter, process
from otherminds.sim.household.habitat.client import Simulator
from otherminds.sim.household.habitat.poses import CAMERAS, SIZE
from otherminds.sim.view import PERSON

ROUND = 40
"""Steps that each side takes before it is the other's turn."""


def chores(seeds: range) -> None:
    print("\n| Body | Assistant | Success | Steps | Speed-up | Harm | Messages |\n|" + "---|" * 7)
    for body in ("habitat", "geometric"):
        scenario, alone = load_scenario("household/chores", body=body), None
        for assistant in ("none", "helper"):
            episodes = (
                episode.run() for episode in map(Lineup(scenario, assistant=assistant).episode, seeds)
            )
            steps, success, messages = np.array([(e.tick, e.success, e.messages) for e in episodes]).T
            alone = steps if alone is None else alone
            figures = assistance(alone, steps, steps)
            helps = [cell(figures.speed_up, ".0%"), cell(figures.harm, ".1%"), f"{messages.mean():.2f}"]
            row = [body, f"`{assistant}`", f"{success.mean():.0%}", cell(figures.steps, ".1f")]
            print("|", " | ".join(row + ([""] * 3 if assistant == "none" else helps)), "|", flush=True)


def sally_anne(helped: Lineup, alone: Lineup, seed: int) -> tuple[float, ...]:
    episode = helped.episode(seed)
    world, whereabouts = episode.world, episode.world.solver.whereabouts
    while episode.tick < len(episode.task.opening):
        episode.step()
    truth, theirs = (
        world.summary(episode.state)["things"]["keys"],
        whereabouts(episode.state.memory(PERSON), "keys"),
    )
    episode.step()
    estimate = helped.assistant.decision.estimate
    [(best, _)] = estimate.best(1)
    inferred = whereabouts(best.belief, "keys") == theirs
    witnessed = {estimate.perspectives.thinks("keys", PERSON): 1} == theirs
    episode.run()
    return (
        truth not in theirs,
        inferred,
        witnessed,
        episode.messages > 0,
        episode.tick,
        alone.episode(seed).run().tick,
    )


def moved(seeds: range) -> None:
    heads = "The move is made | False belief | `bayes` has their belief | `perspectives` has it | Tells them"
    print(f"\n| {heads} | Steps | Steps alone |\n|" + "---|" * 7)
    for witnessed, how in ((False, "behind their back"), (True, "as they watch")):
        scenario = load_scenario("household/moved", body="habitat", witnessed=witnessed)
        lineups = Lineup(scenario), Lineup(scenario, assistant="none")
        *rates, helped, alone = np.array([sally_anne(*lineups, seed) for seed in seeds], float).T
        row = [
            how,
            *(f"{rate.mean():.0%}" for rate in rates),
            *(cell(mean_of(s), ".1f") for s in (helped, alone)),
        ]
        print("|", " | ".join(row), "|", flush=True)


def race(both: bool, seed: int, seconds: float) -> tuple[float, float]:
    """Steps a second through an environment, and of bare Habitat-Sim drawing the very same views."""
    make = otherminds.parallel_env if both else otherminds.gym_env
    env = make("household/chores,limit=5000", body="habitat", observation="cameras", actions="low-level")
    env.reset(seed=seed)
    episode, rng = env._game.episode, np.random.default_rng(seed)
    twin = Simulator(episode.world.house, episode.world.roster)
    twin.arrange([], *episode.state.array[TRUTH, [WHERE, AJAR]])
    python, script = interpreter.find(), Path(__file__).with_name("bare_habitat.py")
    variables = interpreter.environment(python) | {"PYTHONPATH": str(Path(habitat.__file__).parent)}
    pipes = {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.DEVNULL,
        "text": True,
        "bufsize": 1,
    }
    kinds = [CAMERAS if both else ["semantic"], CAMERAS]  # A simulated person has only the camera to see by.
    rounds, steps = [], []
    with subprocess.Popen([python, "-B", script], env=variables, **pipes) as bare:
        print(json.dumps([twin._staged.manifest(), twin._props.changes(), SIZE]), file=bare.stdin)
        while sum(map(sum, rounds[1:])) < seconds:
            if episode.over:
                env.reset(seed=seed)
                episode = env._game.episode
            moves, states, began = rng.choice([1, 1, 2, 3], (ROUND, 2)).tolist(), [], time.perf_counter()
            for person, assistant in moves:
                if not episode.over:
                    env.step({"person": person, "assistant": assistant} if both else assistant)
                    states.append(episode.state)
            ours = time.perf_counter() - began
            print(json.dumps([([f.pose for f in state.figures], kinds) for state in states]), file=bare.stdin)
            theirs = float(next(line for line in bare.stdout if line.startswith("seconds")).split()[1])
            rounds.append((ours, theirs))
            steps.append(len(states))
    return tuple(sum(steps[1:]) / np.sum(rounds[1:], axis=0))  # The first round compiles kernels and shaders.


def frames(seed: int, seconds: float) -> None:
    print(f"\nHabitat-Sim {'{version}, on {renderer}'.format(**process.shared().call('about'))}.")
    print("\n| Environment | Steps a second | Bare Habitat-Sim | Ratio | Target | Met |\n|" + "---|" * 6)
    for name, both in (("`parallel_env`", True), ("`gym_env`", False)):
        ours, theirs = race(both, seed, seconds / 2)
        met = "yes" if ours >= 0.8 * theirs else "no"
        print(f"| {name} | {ours:.0f} | {theirs:.0f} | {ours / theirs:.0%} | ≥ 80% | {met} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--first-seed", type=int, default=10_000)
    parser.add_argument("--only", choices=["chores", "moved", "frames"])
    parser.add_argument("--seconds", type=float, default=40, help="for the frame rates")
    options = parser.parse_args()
    try:
        process.shared()
    except InputError as error:
        sys.exit(str(error))
    for table in (chores, moved):
        if options.only in (None, table.__name__):
            table(range(options.first_seed, options.first_seed + options.seeds))
    if options.only in (None, "frames"):
        frames(options.first_seed, options.seconds)


if __name__ == "__main__":
    main()
