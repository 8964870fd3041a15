"""How well a trained `neural` reads people and helps them, beside `bayes`. Prints Markdown tables.

otherminds train examples/training/neural.yaml --out reader
python benchmarks/neural.py reader [--scenario construction/gather] [--people rational myopic] [--seeds 200]
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from tables import cell, seeds_of, seeds_parser, table

from otherminds.agents.lineup import Lineup
from otherminds.experiments.batch.scoring import Judge
from otherminds.experiments.metrics import assistance, mean_of, rate_of
from otherminds.scenarios import load_scenario
from otherminds.sim.agent import Briefing
from otherminds.sim.episode import Episode
from otherminds.sim.view import ASSISTANT, PERSON, Goal, View
from otherminds.tom.bayes import Bayes
from otherminds.tom.mind import Mind
from otherminds.tom.neural import Neural


class Played(NamedTuple):
    """An episode's length, and its first half as the observer and the person saw it."""

    steps: int
    briefing: Briefing
    views: list[tuple[View, View]]
    goal: Goal
    action: int


def play(episode: Episode) -> Played:
    observer, views, goals = ASSISTANT if episode.assisted else None, [], []
    while not episode.over:
        views.append((episode.view(observer), episode.view(PERSON)))
        episode.step()
        goals.append(episode.goal)
    half = (len(episode.task.opening) + episode.tick) // 2
    briefing = episode.task.briefing(observer)
    return Played(episode.tick, briefing, views[: half + 1], goals[half], episode.history[half][PERSON])


def halfway(mind: Mind, played: Played) -> dict[str, float]:
    judge = Judge(played.briefing)
    mind.reset(played.briefing, np.random.default_rng(0))
    for observers, persons in played.views:
        mind.observe(observers)
        judge.follow(observers, persons)
    return judge.score(mind.estimate(), played.goal, played.action)


def readings(minds: list[Mind], episodes: list[Played]) -> Iterator[dict[str, str]]:
    """Both modules watch the same episodes, so their difference is paired."""
    scores = [[halfway(mind, played) for played in episodes] for mind in minds]
    for measure in ("goal", "belief", "action"):
        if (key := f"{measure}_accuracy") in scores[0][0]:
            ours, theirs = (np.array([score[key] for score in some]) for some in scores)
            yield {
                "Accuracy halfway": measure.capitalize(),
                "`neural`": cell(rate_of(ours), ".1%"),
                "`bayes`": cell(rate_of(theirs), ".1%"),
                "Difference, in points": cell(mean_of(100 * (ours - theirs)), ".1f"),
            }


def help_given(alone: list[int], steps: list[int], oracle: list[int]) -> dict[str, str]:
    ours, best = assistance(alone, steps, oracle), assistance(alone, oracle, oracle)
    return {
        "Steps with `helper`": cell(ours.steps, ".1f"),
        "Speed-up": cell(ours.speed_up, ".0%"),
        "The oracle's speed-up": cell(best.speed_up, ".0%"),
        "Share": cell(ours.share, ".2f"),
        "Harm": cell(ours.harm, ".1%"),
    }


def main() -> None:
    parser = seeds_parser(__doc__)
    parser.add_argument("checkpoint")
    parser.add_argument("--scenario", default="construction/gather")
    parser.add_argument("--people", nargs="+", default=["rational", "myopic"])
    options = parser.parse_args()
    seeds = seeds_of(options)
    scenario, minds = load_scenario(options.scenario), [Neural(options.checkpoint), Bayes()]
    read, helped = [], []
    for person in options.people:
        lineups = {name: Lineup(scenario, person, name, minds[0]) for name in ("none", "helper", "oracle")}
        runs = {name: [play(lineup.episode(seed)) for seed in seeds] for name, lineup in lineups.items()}
        who = {"Person": f"`{person}`"}
        for name in ("none", "helper"):
            read += [who | {"Assistant": f"`{name}`"} | row for row in readings(minds, runs[name])]
        alone, steps, oracle = ([played.steps for played in episodes] for episodes in runs.values())
        helped.append(who | help_given(alone, steps, oracle))
    table("Reading the person", read)
    table("Helping them", helped)


if __name__ == "__main__":
    main()
