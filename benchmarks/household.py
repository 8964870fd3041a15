"""False beliefs, tastes and social goals in the household. Prints Markdown tables.

    python benchmarks/household.py [--seeds 200] [--first-seed 10000] [--only moved]

These look inside episodes, for what no row of an experiment's results holds.
"""

from concurrent.futures import Executor, ProcessPoolExecutor

import numpy as np
from tables import cell, seeds_of, seeds_parser, table

from otherminds.agents.lineup import Lineup
from otherminds.experiments.metrics import mean_of, rate_of
from otherminds.scenarios import load_scenario
from otherminds.sim.attitudes import ATTITUDES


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
    rows = []
    for (witnessed, beliefs), job in jobs.items():
        foreseen, tells, steps = job.result().T
        saved = mean_of(jobs[witnessed, False].result()[:, 2] - steps)
        row = {
            "Witnessed": "yes" if witnessed else "no",
            "Belief tracking": "on" if beliefs else "off",
            "First look foreseen": f"{foreseen.mean():.1%}",
            "Tells them": f"{tells.mean():.1%}",
            "Steps": cell(mean_of(steps), ".1f"),
            "Saved by tracking": cell(saved, ".1f") if beliefs else "",
        }
        rows.append(row)
    table("`household/moved`", rows)


def housemates(lying: bool, seeds: range) -> np.ndarray:
    """For each seed: the attitude, whether it is read right by the end, and success and steps."""
    scenario, rows = load_scenario("household/rival", lying=lying), []
    helped, alone = Lineup(scenario), Lineup(scenario, assistant="none")
    for seed in seeds:
        episode, control, truth = (
            helped.episode(seed).run(),
            alone.episode(seed).run(),
            scenario.attitude(seed),
        )
        [chances] = helped.assistant.decision.estimate.attitudes.values()
        right = max(chances, key=chances.get) == truth
        rows.append((ATTITUDES.index(truth), right, control.success, control.tick, episode.tick))
    return np.array(rows)


def rival_table(pool: Executor, seeds: range) -> None:
    jobs = {lying: pool.submit(housemates, lying, seeds) for lying in (True, False)}
    rows = []
    for lying, job in jobs.items():
        groups = {name: job.result()[job.result()[:, 0] == i] for i, name in enumerate(ATTITUDES)}
        for name, episodes in (groups | {"all": job.result()}).items():
            _, right, success, alone, helped = episodes.T
            row = {
                "Lying": "yes" if lying else "no",
                "Housemate": name,
                "Read right": cell(rate_of(right), ".1%"),
                "Success alone": f"{success.mean():.1%}",
                "Steps alone": cell(mean_of(alone), ".1f"),
                "With `helper`": cell(mean_of(helped), ".1f"),
            }
            rows.append(row)
    table("`household/rival`", rows)


def snacks(assistant: str, seeds: range) -> np.ndarray:
    """For each seed: success, steps, the worth by which the snack falls short of the favourite, messages."""
    episodes = (Lineup("household/snack", assistant=assistant).episode(s).run() for s in seeds)
    return np.array([(e.success, e.tick, e.world.shortfall(e.state, e.goal), e.messages) for e in episodes])


def snack_table(pool: Executor, seeds: range) -> None:
    jobs = {name: pool.submit(snacks, name, seeds) for name in ("none", "oracle", "helper")}
    rows = []
    for name, job in jobs.items():
        success, steps, shortfall, messages = job.result().T
        saved = mean_of(jobs["none"].result()[:, 1:3].sum(axis=1) - steps - shortfall)
        row = {
            "Assistant": f"`{name}`",
            "Success": f"{success.mean():.1%}",
            "Steps": cell(mean_of(steps), ".1f"),
            "Shortfall": cell(mean_of(shortfall), ".1f"),
            "Both, saved": "" if name == "none" else cell(saved, ".1f"),
            "Messages": "" if name == "none" else f"{messages.mean():.2f}",
        }
        rows.append(row)
    table("`household/snack`", rows)


TABLES = {"moved": moved_table, "snack": snack_table, "rival": rival_table}


def main() -> None:
    parser = seeds_parser(__doc__)
    parser.add_argument("--only", choices=TABLES)
    options = parser.parse_args()
    with ProcessPoolExecutor() as pool:
        for scenario in (name for name in TABLES if options.only in (None, name)):
            TABLES[scenario](pool, seeds_of(options))


if __name__ == "__main__":
    main()
