"""Rolling a guess about the person forward, to see how many steps an errand would leave them."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from otherminds.sim.agent import Agent, fork
from otherminds.sim.jit import kernel
from otherminds.sim.streams import CHANCE, FIRST_AGENT, stream
from otherminds.sim.view import IDLE, PERSON, Event, Goal, State

if TYPE_CHECKING:
    from otherminds.sim.solver import Belief, Errand, Pilot, Solver

_IDLE_EVIDENCE, _ANSWER_EVIDENCE = 0.125, 1e6


class Trial(NamedTuple):
    """One guess at how things stand, to be rolled forward once for each errand."""

    state: State
    person: Agent
    goal: Goal
    seed: int
    """Every errand meets the same random draws, so their difference is measured with less noise."""


class Helping(NamedTuple):
    """The assistant, as a rollout takes it over."""

    agent: int
    tick: int
    belief: "Belief"
    pilot: "Pilot"
    hinders_for: int = 0
    """For how many more ticks it may get in the way, or 0 if it is there to help."""


@kernel
def evidence_of(action: int, seen: bool, spoken: bool) -> float:
    """What a tick shows of the person's goal: all if they say it, and little if they are idle or unseen."""
    if seen and spoken:
        return _ANSWER_EVIDENCE
    return 1.0 if seen and action != IDLE else _IDLE_EVIDENCE


def roll_out(
    solver: "Solver", trial: Trial, helping: Helping, standby: "Errand | None", errand: "Errand", delay: int
) -> float:
    """One entry of `Solver.forecast`. The built-in worlds have kernels that give the same number."""
    world, goal, me = solver.world, trial.goal, helping.agent
    state = solver.implant(trial.state, me, helping.belief)
    person, chance = fork(trial.person, stream(trial.seed, FIRST_AGENT)), stream(trial.seed, CHANCE)
    belief, pilot, horizon = helping.belief, helping.pilot.copy(), solver.horizon(trial)
    running, evidence = True, 0.0
    events: tuple[Event, ...] = ()
    for step in range(horizon):
        if world.achieved(state, goal):
            return step + world.shortfall(state, goal)
        knows = evidence >= delay
        running = running and not 0 < helping.hinders_for <= step
        costs = (
            pilot.errand_costs(belief, errand) if running and (goal in errand.serves or not knows) else None
        )
        running = costs is not None
        if knows and not running and not helping.hinders_for:
            costs = pilot.costs(belief, goal)
        elif standby is not None and not running:
            costs = pilot.errand_costs(belief, standby)
        actions = [world.busy(state, agent) or IDLE for agent in range(world.count(state))]
        actions[PERSON] = person.act(world.view(state, PERSON, helping.tick + step, events))
        actions[me] = IDLE if costs is None else int(np.argmin(costs))
        seen, spoken = bool(world.sees(state, me, PERSON)), world.speaks(actions[PERSON])
        evidence += solver.revealing * evidence_of(actions[PERSON], seen, spoken)
        events, state = world.events(state, tuple(actions)), world.step(state, actions, chance)
        belief = solver.believe(belief, world.view(state, me, helping.tick + step + 1, events))
    left = world.shortfall if world.achieved(state, goal) else solver.steps_left
    return horizon + left(state, goal)
