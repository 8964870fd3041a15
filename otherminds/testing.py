"""Contract checks, for the built-ins and for your own plug-ins. Each raises `AssertionError` on a breach.

Each takes what the commands take: a name, `file.py:Object`, a class or an instance. What a command would
refuse raises `InputError` here too.
"""

import copy
import json
import pickle
from collections.abc import Iterator
from itertools import compress
from typing import Any

import numpy as np

from otherminds.agents.lineup import Lineup
from otherminds.lm import Lm
from otherminds.scenarios import load_scenario
from otherminds.sim.agent import fork
from otherminds.sim.episode import Episode
from otherminds.sim.search.vetting import vet_values
from otherminds.sim.task import Task
from otherminds.sim.view import ASSISTANT, IDLE, PERSON, Goal, State, View
from otherminds.sim.world import World
from otherminds.tom.making import make_mind
from otherminds.tom.watcher import Watcher

__all__ = ["check_agent", "check_mind", "check_scenario", "check_world"]

_SCENARIO = "construction/gather"


def check_mind(
    mind: Any, scenario: Any = _SCENARIO, *, seeds: int = 2, steps: int = 200, lm: Lm = None
) -> None:
    """Its estimates are distributions over runnable hypotheses, and depend only on what it was shown.

    It watches each episode to its end, or for so many steps. `lm` is its language model, if it takes one.
    """
    watcher = Watcher(make_mind(mind, lm))
    lineup = Lineup(scenario, "noisy", "random")
    for seed in range(seeds):
        episode = lineup.episode(seed)
        views = list(_views(episode, steps))
        first = _estimates(watcher, episode, views, ask_twice=False)
        _require(
            first == _estimates(watcher, episode, views, ask_twice=True),
            "The same views gave other estimates. Start afresh in `reset`, draw only from its `rng`, "
            "and change nothing in `estimate`.",
        )
        twin = copy.deepcopy(watcher)
        _require(
            _numbers(twin) == first[-1], "A deep copy gives another estimate, so it can't be rolled forward."
        )
        state, person = watcher.estimate().best(1)[0][0].sample(np.random.default_rng(seed))
        _require(
            episode.world.perceive(state, ASSISTANT) == views[-1].percept,
            "A hypothesis sampled a state that doesn't look like the last view.",
        )
        action = person.act(episode.world.view(state, PERSON, episode.tick))
        _require(action in range(len(episode.world.actions)), f"A sampled person gave the action {action!r}.")
        if hasattr(watcher.mind, "memory"):
            _check_memory(watcher.mind.memory())


def check_agent(agent: Any, scenario: Any = _SCENARIO, *, role: str = "assistant", seeds: int = 2) -> None:
    """As the "person" or the "assistant", it gives valid actions, and one seed fixes its episode."""
    _require(role in ("person", "assistant"), f"The role is {role!r}. Use 'person' or 'assistant'.")
    person, assistant = (agent, "random") if role == "person" else (None, agent)
    lineup = Lineup(scenario, person, assistant)
    first, again = ([lineup.episode(seed).run().history for seed in range(seeds)] for _ in range(2))
    _require(
        first == again, "One seed gave two episodes. Start afresh in `reset`, and draw only from its `rng`."
    )
    if lineup.person is not None and role == "person":
        fork(lineup.person, np.random.default_rng(0))  # The oracle must be able to copy a person.


def check_scenario(scenario: Any, *, seeds: int = 10) -> None:
    """One seed fixes a task, its goal is a candidate and isn't yet achieved, and a person can do it alone."""
    made = load_scenario(scenario)
    alone = Lineup(made, assistant="none")
    for seed in range(seeds):
        task, again = made.task(seed), made.task(seed)
        same = (task.start, tuple(task.goals), task.goal) == (again.start, tuple(again.goals), again.goal)
        _require(
            same, f"Seed {seed} gave two different tasks. Draw only from a generator made from the seed."
        )
        _require(
            task.goal in task.goals or hasattr(task.goal, "rounds"),  # A routine is no candidate, by design.
            f"On seed {seed}, the true goal isn't among the candidates.",
        )
        _require(
            len(set(task.goals)) == len(task.goals), f"On seed {seed}, a candidate goal is listed twice."
        )
        _require(
            not task.world.achieved(task.start, task.goal), f"On seed {seed}, the goal holds at the start."
        )
        _require(
            alone.episode(seed).run().success, f"On seed {seed}, the person alone didn't finish in time."
        )


def check_world(scenario: Any, *, seeds: int = 3, steps: int = 60) -> None:
    """On the scenario's tasks, the rules are pure, states are values, and views hold what decides a mask.

    A recording gives back the start and the goals.
    """
    made = load_scenario(scenario)
    for seed in range(seeds):
        task, rng = made.task(seed), np.random.default_rng(seed)
        world, state, masks = task.world, task.start, dict[Any, list[bool]]()
        for _ in range(steps):
            vet_values([state, world.perceive(state, PERSON)], f"A state or a percept of {world.name}")
            legal = [np.array(world.legal(state, agent), bool) for agent in range(world.count(state))]
            for agent, mask in enumerate(legal):
                _require(
                    len(mask) == len(world.actions) and mask[IDLE], "`legal` must allow the first action."
                )
                known = masks.setdefault((agent, world.perceive(state, agent)), mask.tolist())
                _require(
                    known == mask.tolist(), "`legal` depends on something that the agent can't perceive."
                )
                _check_illegal_actions(world, state, agent, mask)
            actions = [int(rng.choice(np.flatnonzero(mask))) for mask in legal]
            before, draws = pickle.loads(pickle.dumps(state)), int(rng.integers(2**32))
            after, again = (world.step(state, actions, np.random.default_rng(draws)) for _ in range(2))
            _require(
                before == state and hash(before) == hash(state), "`step` changed its state, or pickling did."
            )
            _require(after == again, "`step` gave two outcomes. Draw only from its `rng`.")
            state = after
        _check_recording(task)


def _check_memory(memory: Any) -> None:
    _require(isinstance(memory, dict) and "version" in memory, "`memory` must give a dict with a 'version'.")
    _require(
        _survives_json(memory),
        "`memory` must give JSON's own types: lists, and no tuples or arrays.",
    )


def _survives_json(value: Any) -> bool:
    try:
        return bool(json.loads(json.dumps(value)) == value)
    except TypeError:
        return False


def _check_recording(task: Task) -> None:
    saved = json.loads(json.dumps(task.world.save(task.start, task.goals)))
    _require(
        _outline(*task.world.load(saved)) == _outline(task.world, task.start, task.goals),
        "A recording gives back another world, start or goals. Give the world its own `save` and `load`.",
    )


def _outline(world: World, start: State, goals: tuple[Goal, ...]) -> tuple[Any, ...]:
    return {*compress(world.actions, world.legal(start, PERSON))}, world.summary(start), goals


def _check_illegal_actions(world: World, state: State, agent: int, mask: Any) -> None:
    actions = [IDLE] * world.count(state)
    idle = world.step(state, actions, np.random.default_rng(0))
    for action in np.flatnonzero(~mask).tolist():
        actions[agent] = action
        same = world.step(state, actions, np.random.default_rng(0)) == idle
        _require(same, f"The illegal action {world.actions[action]!r} must act as the first action does.")


def _views(episode: Episode, steps: int) -> Iterator[View]:
    yield episode.view(ASSISTANT)
    while not episode.over and episode.tick < steps:
        episode.step()
        yield episode.view(ASSISTANT)


def _estimates(watcher: Watcher, episode: Episode, views: list[View], ask_twice: bool) -> list[list[float]]:
    watcher.reset(episode.task.briefing(ASSISTANT), np.random.default_rng(episode.seed))
    estimates = []
    for view in views:
        watcher.observe(view)
        if ask_twice:
            watcher.hypotheses()
        estimates.append(_numbers(watcher))
    return estimates


def _numbers(watcher: Watcher) -> list[float]:
    return [*np.asarray(watcher.hypotheses().weights).tolist(), *watcher.next_action().tolist()]


def _require(condition: Any, message: str) -> None:
    if not condition:
        raise AssertionError(message)
