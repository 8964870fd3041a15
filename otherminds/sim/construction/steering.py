"""Following a route from tick to tick, among other agents.

Routes ignore agents, who will mostly have moved by the time one gets there. When one does stand in
the way, the pilot goes round it. Where there is no way round, one of the two backs off to where it
can be passed: the higher-numbered first, so that an assistant gives way to the person.
"""

import numpy as np

from otherminds.sim.construction.board import CELLS, COUNT, FLOOR, LOADS, WALL
from otherminds.sim.construction.fields import (
    CELL_BITS,
    CELL_MASK,
    FAR,
    KEEP_CLEAR,
    LEARNT,
    WANTED,
    crow_flies,
)
from otherminds.sim.construction.routes import (
    DELIVER,
    END_COUNT,
    ENDS,
    FETCH,
    FIELD,
    NOTES,
    PARK,
    PURPOSE,
    REST,
    lay_field,
    plan,
    read_costs,
    stand_aside,
)
from otherminds.sim.construction.rules import INTERACT, RIGHT, occupied, passable, target_of
from otherminds.sim.jit import Array, boolean, int64, kernel

HANDS, AIM, AVOIDING, HELD_UP, GAVE_WAY_TO, FIXTURE, YIELDING = range(2, 9)
"""A pilot's notes: everyone's loads and the aim when the route was made; the cell of an agent that
it goes round; for how many ticks it has been held up, less those on which it wasn't; the cell of
the agent that it last gave way to, and of one who stayed put even so; and for how many more ticks
it will give way."""

KEEP_OUT = REST << CELL_BITS
SEQUEL_BITS = CELL_BITS + 3
"""Above these bits, an errand to fetch a block may hold the cell at which to park it."""

_LONGEST_DETOUR, _GIVE_WAY_FOR = 10, 4
_FIRST_TO_YIELD, _LAST_TO_YIELD = 2, 6


@kernel
def pursue(
    board: Array, agent: int, goal: Array, aim: int, myopic: bool, route: Array, work: Array, costs: Array
) -> None:
    """Fill in the cost of each action toward the goal. `aim` is any negative number that stands for it."""
    notes = route[NOTES]
    same_job = myopic and notes[AIM] == aim and notes[PURPOSE] == (DELIVER if board[LOADS + agent] else FETCH)
    if _needs_a_new_route(board, agent, aim, route):
        for cell in range(len(board) if same_job else 0):
            work[LEARNT, cell] = route[FIELD, cell]
        # The planner knows no agents, so one who won't budge is shown to it as a wall.
        fixture, beneath = notes[FIXTURE], board[notes[FIXTURE]]
        if fixture:
            board[fixture] = WALL
        plan(board, agent, goal, route, work)
        if myopic and notes[PURPOSE] != REST:
            crow_flies(board, route[FIELD], route[ENDS, : notes[END_COUNT]])
            for cell in range(len(board) if same_job else 0):  # A dead end is still one when a block moves.
                if route[FIELD, cell] > 0 and work[LEARNT, cell] < FAR:
                    route[FIELD, cell] = max(route[FIELD, cell], work[LEARNT, cell])
        if fixture:
            board[fixture] = beneath
    if myopic:
        _learn(board, agent, route)
    _negotiate(board, agent, route, work, costs)


@kernel
def run_errand(
    board: Array, agent: int, errand: int, off_limits: Array, route: Array, work: Array, costs: Array
) -> bool:
    """The same toward an errand, which packs a purpose with a cell. Returns False if it is over.

    The errand KEEP_OUT puts down any load and then rests, anywhere that isn't off limits.
    """
    sequel = errand >> SEQUEL_BITS
    if sequel:
        errand = PARK << CELL_BITS | sequel if board[LOADS + agent] else errand - (sequel << SEQUEL_BITS)
    purpose, cell = errand >> CELL_BITS, errand & CELL_MASK
    laden, lying = board[LOADS + agent] > 0, board[cell] > FLOOR
    if purpose != REST and (laden == lying or lying != (purpose == FETCH)):
        return False
    if _needs_a_new_route(board, agent, errand, route):
        if errand == KEEP_OUT:
            for place in range(len(board)):
                work[WANTED, place], work[KEEP_CLEAR, place] = 0, off_limits[place]
            stand_aside(board, agent, int64(PARK if laden else REST), boolean(False), route, work)
        else:
            route[ENDS, 0], route[NOTES, END_COUNT], route[NOTES, PURPOSE] = cell, 1, purpose
            if not lay_field(board, agent, boolean(False), route, work):
                route[NOTES, AIM] = 0
                return False
    _negotiate(board, agent, route, work, costs)
    return True


@kernel
def _needs_a_new_route(board: Array, agent: int, aim: int, route: Array) -> bool:
    """A route holds until a block is lifted or dropped, and nothing does that without changing a load."""
    notes, hands = route[NOTES], 0
    for other in range(board[COUNT]):
        hands = 9 * hands + board[LOADS + other]
    steps = route[FIELD, board[CELLS + agent]]
    fresh = hands == notes[HANDS] and 0 <= steps < FAR
    if notes[GAVE_WAY_TO] and not occupied(board, int64(notes[GAVE_WAY_TO])):
        fresh, notes[GAVE_WAY_TO], notes[FIXTURE] = fresh and notes[FIXTURE] == 0, 0, 0
    if notes[YIELDING] and fresh:
        notes[YIELDING] -= steps == 0 or notes[HELD_UP] > 0
        if notes[YIELDING]:
            return False
    elif fresh and aim == notes[AIM] and (notes[AVOIDING] == 0 or occupied(board, int64(notes[AVOIDING]))):
        return False
    notes[HANDS], notes[AIM], notes[AVOIDING], notes[YIELDING] = hands, aim, 0, 0
    return True


@kernel
def _learn(board: Array, agent: int, route: Array) -> None:
    """Raise a cell's distance when no neighbour bears it out (LRTA*), which is how a dead end is left."""
    field, here, least = route[FIELD], board[CELLS + agent], FAR - 2
    for move in range(RIGHT, INTERACT):
        target = target_of(board, agent, move)
        if passable(board, agent, target) and field[target] >= 0:
            least = min(least, field[target])
    if field[here] > 0:
        field[here] = max(field[here], least + 1)


@kernel
def _negotiate(board: Array, agent: int, route: Array, work: Array, costs: Array) -> None:
    notes, here = route[NOTES], board[CELLS + agent]
    read_costs(board, agent, route, costs)
    other = _agent_in_the_way(board, agent, route[FIELD], costs)
    notes[HELD_UP] = notes[HELD_UP] + 1 if other >= 0 else max(notes[HELD_UP] - 1, 0)
    # If both stepped aside on the same tick, they would meet again.
    if other < 0 or (other < agent and notes[HELD_UP] == 1):
        return
    direct = route[FIELD, here]
    reachable = lay_field(board, agent, boolean(True), route, work)
    stuck = notes[HELD_UP] >= (_FIRST_TO_YIELD if other < agent else _LAST_TO_YIELD)
    if reachable and (route[FIELD, here] <= direct + _LONGEST_DETOUR or notes[HELD_UP] >= _LAST_TO_YIELD):
        notes[AVOIDING], notes[HELD_UP] = board[CELLS + other], 0
    elif stuck and notes[GAVE_WAY_TO] == board[CELLS + other] != notes[FIXTURE] and notes[AIM] < 0:
        notes[FIXTURE], notes[HELD_UP], notes[HANDS] = notes[GAVE_WAY_TO], 0, -1
        lay_field(board, agent, boolean(False), route, work)
    elif stuck:
        work[WANTED, : len(board)], work[KEEP_CLEAR, : len(board)] = 0, 0
        work[KEEP_CLEAR, here] = 1
        stand_aside(board, agent, int64(REST), boolean(True), route, work)
        # The other has as far to come as this one backs off. With nowhere to go, it is the other's turn.
        retreat = route[FIELD, here]
        notes[YIELDING], notes[HELD_UP] = _GIVE_WAY_FOR + retreat // 2 if retreat else 1, 0
        notes[GAVE_WAY_TO], notes[FIXTURE] = board[CELLS + other], 0
    else:
        lay_field(board, agent, boolean(False), route, work)
    read_costs(board, agent, route, costs)


@kernel
def _agent_in_the_way(board: Array, agent: int, field: Array, costs: Array) -> int:
    """The agent who stands on a cell that would beat every legal action, or -1."""
    least = np.inf
    for cost in costs:
        least = min(least, cost)
    for move in range(RIGHT, INTERACT):
        target = target_of(board, agent, move)
        if passable(board, agent, target) and 0 <= field[target] < least - 1:
            for other in range(board[COUNT]):
                if board[CELLS + other] == target:
                    return other
    return -1
