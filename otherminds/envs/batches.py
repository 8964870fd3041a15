"""Choosing a batch: the scenario's compiled one where it will do, and otherwise single episodes."""

import copy
from collections.abc import Sequence
from typing import Any

import numpy as np

from otherminds.agents.lineup import Lineup
from otherminds.envs import seeds
from otherminds.envs.game import Game
from otherminds.envs.observer import Observer
from otherminds.sim.batch import Batch, Batchable, Ledger, Outputs
from otherminds.sim.jit import Array
from otherminds.sim.seeker import Seeker
from otherminds.sim.task import Scenario
from otherminds.sim.view import PERSON, State
from otherminds.sim.world import World


def make_batch(
    scenario: Scenario,
    count: int,
    people: Sequence[Any],
    driven: tuple[int, ...],
    observer: Observer,
    shaped: bool,
) -> Batch:
    """`people` are dealt round the environments."""
    made = [Lineup(scenario, person, driven=driven).person for person in people]
    # A subclass of Seeker may act in ways that no kernel knows.
    traits = [person.traits for person in made if type(person) is Seeker]
    compilable = PERSON in driven or len(traits) == len(people)
    if compilable and isinstance(scenario, Batchable) and (batch := scenario.batch(count, traits, shaped)):
        return batch
    # A person who was given ready-made can't be in several episodes at once.
    lineups = (
        Lineup(scenario, copy.deepcopy(people[env % len(people)]), driven=driven) for env in range(count)
    )
    return PythonBatch([Game(lineup, observer, shaped) for lineup in lineups], driven)


class PythonBatch:
    """A `Batch` of any world and any people, which steps its episodes one by one."""

    def __init__(self, games: Sequence[Game], driven: tuple[int, ...]) -> None:
        self._games, self._driven = games, driven

    def advance(self, envs: Array, actions: Array, ledger: Ledger, out: Outputs) -> None:
        for env in envs.tolist():
            game, outcome = self._games[env], (0.0, False, False)
            if ledger.due[env]:
                seed = int(ledger.upcoming[env])
                game.reset(seed)
                ledger.seeds[env], ledger.upcoming[env] = seed, seeds.after(seed)
            else:
                outcome = game.step({agent: actions[env, agent] for agent in self._driven})
            out.rewards[env], out.terminated[env], out.truncated[env] = outcome
            ledger.due[env], ledger.goals[env] = game.over, game.goal
            for seat, agent in enumerate(self._driven):
                out.observations[env, seat], out.masks[env, seat] = game.flat(agent), game.mask(agent)

    def situation(self, env: int) -> tuple[World, State]:
        episode = self._games[env].episode
        return episode.world, episode.state

    def attempts(self, env: int) -> tuple[int, ...]:
        return self._games[env].episode.history[-1]

    def states(self) -> Array:
        return np.stack([game.state() for game in self._games])

    def beliefs(self) -> Array | None:
        beliefs = [belief for game in self._games if (belief := game.belief()) is not None]
        return np.stack(beliefs) if len(beliefs) == len(self._games) else None
