"""`Solver.forecast` as a kernel, for when the person to roll forward is a seeker or a performer."""

from otherminds.sim.household.dynamics import rules
from otherminds.sim.household.dynamics.goals import achieved, shortfall
from otherminds.sim.household.dynamics.menu import TELL, VERB, WAIT
from otherminds.sim.household.dynamics.scene import AGENTS, HELD, MET, NOTHING, TICK, TRUTH, at, copy_scene
from otherminds.sim.household.houses.tables import Tables
from otherminds.sim.household.planning.costs import considered, pursue
from otherminds.sim.household.planning.errands import run_errand
from otherminds.sim.household.planning.pursuits import steps_left
from otherminds.sim.household.programs.deeds import perform
from otherminds.sim.jit import Array, copy_into, int64, kernel
from otherminds.sim.programs.rollouts import Act, rewind
from otherminds.sim.rollout import evidence_of
from otherminds.sim.seeker import PAUSE, PLODS, RATIONALITY, SLIP, cheapest, choose
from otherminds.sim.streams import FIRST_AGENT, open_stream, uniform
from otherminds.sim.view import PERSON

REVEALING = 0.25
"""What one action shows of a goal, beside a step in Construction: here many goals share each walk."""


@kernel
def person_acts(
    house: Tables,
    scene: Array,
    goal: Array,
    answer: int,
    traits: Array,
    words: Array,
    visits: Array,
    space: tuple[Array, Array],
    costs: Array,
) -> int:
    """`Seeker.act` for agent 0, after the draw that decides a change of goal."""
    quirk, pick, memory = uniform(words), uniform(words), scene[PERSON]
    action = rules.busy(memory, int64(PERSON))
    if action < 0 or len(visits):
        pursue(house, memory, len(scene) - 1, int64(PERSON), goal, answer, visits, space, costs)
    if action >= 0:
        return action
    resting = (
        traits[PLODS] > 0 and memory[AGENTS, TICK] % 2 == 1 and memory[AGENTS, at(PERSON, HELD)] != NOTHING
    )
    pause = 1.0 if resting else traits[PAUSE]
    return choose(considered(costs, WAIT), traits[RATIONALITY], traits[SLIP], pause, quirk, pick)


@kernel
def forecast(
    house: Tables,
    start: Array,
    goal: Array,
    answer: int,
    traits: Array,
    act: Act | None,
    visited: Array,
    seed: int,
    helper: int,
    hinders_for: int,
    errands: Array,
    standby: Array,
    serving: Array,
    delays: Array,
    horizon: int,
    space: tuple[Array, Array],
    spare: tuple[Array, Array, Array, Array, Array],
    steps: Array,
) -> None:
    """Fill `steps` with one rollout for each errand."""
    (scene, visits, costs, actions, words), count = spare, len(start) - 1
    memory, nobody = scene[helper], visits[:0]
    for i in range(len(errands)):
        copy_scene(start, scene)
        copy_into(visited, visits)
        if act is not None:
            rewind(act)
        open_stream(words, seed, int64(FIRST_AGENT))
        taken, running, evidence = 0, True, 0.0
        while taken < horizon and not achieved(scene[TRUTH], goal):
            knows = evidence >= delays[i]
            running = running and (serving[i] or not knows) and not 0 < hinders_for <= taken
            running = running and run_errand(house, memory, count, helper, errands[i], nobody, space, costs)
            helps = knows and not hinders_for
            if helps and not running:
                pursue(house, memory, count, helper, goal, answer, nobody, space, costs)
            acts = running or helps or run_errand(house, memory, count, helper, standby, nobody, space, costs)
            for agent in range(count):
                actions[agent] = max(rules.busy(scene[TRUTH], agent), WAIT)
            actions[helper] = cheapest(considered(costs, WAIT)) if acts else WAIT
            uniform(words)
            if act is None:
                actions[PERSON] = person_acts(house, scene, goal, answer, traits, words, visits, space, costs)
            else:
                actions[PERSON] = perform(house, scene[PERSON], act)
            seen = memory[AGENTS, at(PERSON, MET)] == memory[AGENTS, TICK]
            evidence += REVEALING * evidence_of(
                actions[PERSON], seen, house.actions[actions[PERSON], VERB] >= TELL
            )
            rules.step(house, scene, actions)
            taken += 1
        left = steps_left(house, scene[TRUTH], goal)
        steps[i] = taken + (shortfall(scene[TRUTH], goal) if achieved(scene[TRUTH], goal) else left)
