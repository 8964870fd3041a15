"""How far the oracle and its person are from the best that any two agents could do, on tiny maps.

python benchmarks/optimum.py [--seeds 200]
"""

import argparse
from itertools import count, product

import numpy as np

from otherminds.agents.lineup import Lineup
from otherminds.scenarios.construction.base import Scattered
from otherminds.sim.construction import rules
from otherminds.sim.construction.board import cell_at, code
from otherminds.sim.construction.goals import Gather, Zone

SIZE, ZONE = 7, Zone("corner", 1, 1, 2, 2)
GOAL = Gather("green", 2, ZONE)


def fewest_steps(start: np.ndarray, agents: int) -> int:
    """Breadth-first search over every joint action."""
    joint = np.array(list(product(range(len(rules.ACTIONS)), repeat=agents)))
    zone = [cell_at(x, y, SIZE) for x, y in ZONE.places]
    seen, frontier = {start.tobytes()}, start[None]
    for steps in count(1):
        boards = np.repeat(frontier, len(joint), axis=0)
        rules.step_all(boards, np.tile(joint, (len(frontier), 1)))
        if ((boards[:, zone] == code(GOAL.colour)).sum(axis=1) == GOAL.count).any():
            return steps
        fresh = set(boards.view(f"V{start.nbytes}").ravel().tolist()) - seen
        seen |= fresh
        frontier = np.frombuffer(b"".join(fresh), start.dtype).reshape(len(fresh), -1)
    raise AssertionError("unreachable")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200)
    seeds = range(10_000, 10_000 + parser.parse_args().seeds)
    scenario = Scattered(SIZE, 0.12, [ZONE], [GOAL.colour] * GOAL.count, [GOAL], limit=100)
    print("| Who | Exact optimum | `rational` | Gap | Never errs | Gap |\n|" + "---|" * 6)
    for label, assistant in (("The person alone", "none"), ("With `oracle`", "oracle")):
        lineups = [Lineup(scenario, person, assistant) for person in ("rational", "rational,rationality=100")]
        starts = map(lineups[0].episode, seeds)
        best = np.mean([fewest_steps(episode.state.array, episode.count) for episode in starts])
        means = [np.mean([lineup.episode(seed).run().tick for seed in seeds]) for lineup in lineups]
        print(f"| {label} | {best:.2f} |", *(f"{mean:.2f} | {mean / best - 1:.1%} |" for mean in means))


if __name__ == "__main__":
    main()
