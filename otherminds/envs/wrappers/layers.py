"""What a wrapper does to a single environment, whichever API it has."""

from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces

from otherminds.agents.learned.layout import Observation
from otherminds.agents.learned.reader import GOALS, NEXT_ACTION, Reader, extended
from otherminds.agents.learned.runner import Runner
from otherminds.agents.learned.senses import Senses
from otherminds.envs.game import Game, checked_action
from otherminds.envs.observer import unit_box
from otherminds.errors import InputError
from otherminds.sim.jit import Array
from otherminds.sim.task import Scenario
from otherminds.sim.view import ASSISTANT, PERSON


class Layer:
    """Changes nothing."""

    def __init__(self, game: Game, senses: Senses, action_names: tuple[str, ...]) -> None:
        self.senses, self.action_names = senses, action_names

    def observation_space(self, inner: spaces.Space[Any]) -> spaces.Space[Any]:
        return inner

    def action_space(self, inner: spaces.Space[Any]) -> spaces.Space[Any]:
        return inner

    def observation(self, agent: int, inner: Observation) -> Observation:
        return inner

    def mask(self, agent: int, inner: Array) -> Array:
        return inner

    def actions(self, outer: dict[int, Any]) -> dict[int, Any]:
        return outer


class Tom(Layer):
    def __init__(self, game: Game, senses: Senses, action_names: tuple[str, ...], tom: Any) -> None:
        super().__init__(game, replace(senses, tom=tom), action_names)
        self._reader = Reader(tom)
        game.attach(self._reader, ASSISTANT)

    def observation_space(self, inner: spaces.Space[Any]) -> spaces.Space[Any]:
        return extended_space(inner, self.senses)

    def observation(self, agent: int, inner: Observation) -> Observation:
        numbers = self._reader.numbers
        return extended(inner, numbers if agent == ASSISTANT else np.zeros_like(numbers), self.senses.goals)


class Errands(Layer):
    def __init__(self, game: Game, senses: Senses, action_names: tuple[str, ...]) -> None:
        names = errand_names(game.lineup.scenario)
        super().__init__(game, replace(senses, errands=len(names)), names)
        driven = (PERSON, ASSISTANT) if game.lineup.person is None else (ASSISTANT,)
        self._game, self._runners = game, {agent: Runner(len(names)) for agent in driven}
        for agent, runner in self._runners.items():
            game.attach(runner, agent)

    def action_space(self, inner: spaces.Space[Any]) -> spaces.Space[Any]:
        return spaces.Discrete(self.senses.errands)

    def mask(self, agent: int, inner: Array) -> Array:
        return self._runners[agent].mask

    def actions(self, outer: dict[int, Any]) -> dict[int, Any]:
        self._game.running()
        choices = {agent: checked_action(agent, given, self.senses.errands) for agent, given in outer.items()}
        return {agent: self._runners[agent].act(choice) for agent, choice in choices.items()}


def errand_names(scenario: Scenario) -> tuple[str, ...]:
    task = scenario.task(0)
    return task.world.solver.agenda(task.goals, ASSISTANT).names


def extended_space(
    inner: spaces.Space[Any], senses: Senses, seats: tuple[int, ...] = ()
) -> spaces.Space[Any]:
    """The space of `extended` observations. `seats` is their leading axis, if they have one."""
    if isinstance(inner, spaces.Dict):
        added = (GOALS, unit_box((*seats, senses.goals))), (NEXT_ACTION, unit_box((*seats, senses.moves)))
        return spaces.Dict([*inner.items(), *added])
    if not isinstance(inner, spaces.Box) or inner.shape[:-1] != seats or inner.dtype != np.float32:
        raise InputError(f"Can't add an estimate to observations in {inner}. Put with_tom further in.")
    zeros = np.zeros((*seats, senses.goals + senses.moves), np.float32)
    return spaces.Box(np.append(inner.low, zeros, -1), np.append(inner.high, zeros + 1, -1))
