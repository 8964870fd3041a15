"""`Solver.forecast` as a kernel, for when the person to roll forward is a seeker or a performer."""

from otherminds.sim.construction.board import LOADS
from otherminds.sim.construction.deeds import perform
from otherminds.sim.construction.goal_rows import achieved
from otherminds.sim.construction.jobs import steps_left
from otherminds.sim.construction.routes import END_COUNT, ENDS, FIELD, NOTES
from otherminds.sim.construction.rules import STAY, step
from otherminds.sim.construction.steering import YIELDING, pursue, run_errand
from otherminds.sim.jit import Array, boolean, copy_into, int64, kernel
from otherminds.sim.programs.rollouts import Act, rewind
from otherminds.sim.rollout import evidence_of
from otherminds.sim.seeker import MYOPIC, PAUSE, PLODS, RATIONALITY, SLIP, cheapest, choose
from otherminds.sim.streams import FIRST_AGENT, open_stream, uniform


@kernel
def person_acts(
    board: Array,
    goal: Array,
    aim: int,
    traits: Array,
    tick: int,
    words: Array,
    route: Array,
    work: Array,
    costs: Array,
) -> int:
    """`Seeker.act` for agent 0, after the draw that decides a change of goal."""
    quirk, pick = uniform(words), uniform(words)
    pursue(board, int64(0), goal, aim, traits[MYOPIC] > 0, route, work, costs)
    resting = traits[PLODS] > 0 and tick % 2 == 1 and board[LOADS] > 0
    return choose(costs, traits[RATIONALITY], traits[SLIP], 1.0 if resting else traits[PAUSE], quirk, pick)


@kernel
def forecast(
    start: Array,
    goal: Array,
    aim: int,
    traits: Array,
    act: Act | None,
    tick: int,
    seed: int,
    helper: int,
    hinders_for: int,
    errands: Array,
    off_limits: Array,
    serving: Array,
    delays: Array,
    horizon: int,
    pilots: tuple[Array, Array],
    space: tuple[Array, Array, Array, Array, Array, Array],
    steps: Array,
) -> None:
    """Fill `steps` with one rollout for each errand. `pilots` are the person's and the helper's routes."""
    board, routes, work, costs, actions, words = space
    for i in range(len(errands)):
        copy_into(start, board)
        for j in range(2):
            copy_into(pilots[j][NOTES, : YIELDING + 1], routes[j, NOTES])
            copy_into(pilots[j][ENDS, : pilots[j][NOTES, END_COUNT]], routes[j, ENDS])
            copy_into(pilots[j][FIELD], routes[j, FIELD])
        if act is not None:
            rewind(act)
        open_stream(words, seed, int64(FIRST_AGENT))
        actions[:] = STAY
        taken, running, evidence = 0, True, 0.0
        while taken < horizon and not achieved(board, goal):
            knows = evidence >= delays[i]
            running = running and (serving[i] or not knows) and not 0 < hinders_for <= taken
            running = running and run_errand(board, helper, errands[i], off_limits, routes[1], work, costs)
            if hinders_for and not running:
                run_errand(board, helper, errands[0], off_limits, routes[1], work, costs)
            elif knows and not running:
                pursue(board, helper, goal, aim, boolean(False), routes[1], work, costs)
            actions[helper] = cheapest(costs) if running or knows or hinders_for else STAY
            uniform(words)
            if act is None:
                actions[0] = person_acts(
                    board, goal, aim, traits, tick + taken, words, routes[0], work, costs
                )
            else:
                actions[0] = perform(board, act, work)
            step(board, actions)
            taken, evidence = taken + 1, evidence + evidence_of(actions[0], boolean(True), boolean(False))
        steps[i] = taken + steps_left(board, goal, work)
