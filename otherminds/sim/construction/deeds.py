"""What each deed and feature of Construction's programs comes to on a board."""

from otherminds.sim.construction.board import CELLS, COUNT, FLOOR, GRID, LOADS, STRIDE, WALL
from otherminds.sim.construction.fields import FAR, HAUL, JOBS, LATER, SOLID, blank, spread
from otherminds.sim.construction.goal_rows import touches
from otherminds.sim.construction.landmarks import CLOCK, HEADING, HOME, NOTES, apart, follow, locate, offset
from otherminds.sim.construction.rules import DOWN, INTERACT, LEFT, RIGHT, STAY, UP, passable
from otherminds.sim.jit import Array, boolean, int64, kernel
from otherminds.sim.programs.rollouts import Act, next_deed
from otherminds.sim.view import PERSON

PAUSE, HANDLE, MOVE, SKIRT, GO_ON, GO, FETCH, DROP = range(8)
HOW, KIND, WHICH = range(3)
"""A deed's row: one of those eight, a kind of place, and which of that kind or which direction."""
CARRYING, ON_BLOCK, BY_WALL, BY_BLOCK, HOME_COLUMN, HOME_ROW = range(6)

SHORTEST, CROW, ROUND_BLOCKS, BACKING, BUMPING = range(5)
FIXED, STRAIGHT, ZIGZAG, LONGER = range(4)
ROUTE, STYLE, ORDER = range(3)
"""A manner's row: how it finds its way, how it breaks ties, and then the directions as it prefers them."""

_ACTIONS = (RIGHT, DOWN, LEFT, UP)
_TOLL, _ARRIVED = 4, -1


@kernel
def perform(board: Array, act: Act, work: Array) -> int:
    """`Performer.act` for the person."""
    person, trail = int64(PERSON), act.trail[0]
    follow(board, person, trail)
    read_facts(board, person, trail, act.deeds, act.needed, work, act.facts)
    deed = act.deeds[next_deed(act)]
    ways, target = _ways(board, person, trail, deed, int64(act.manner[ROUTE]), work)
    return _choose(board, person, trail, deed, act.manner, ways, target)


@kernel
def read_facts(
    board: Array, agent: int, trail: Array, deeds: Array, needed: Array, work: Array, facts: Array
) -> None:
    for fact in range(len(facts)):
        if needed[fact] and fact < len(deeds):
            facts[fact] = _can(board, agent, trail, deeds[fact], work)
        elif needed[fact]:
            facts[fact] = _is(board, agent, trail, fact - len(deeds))


@kernel
def read_choices(
    board: Array, agent: int, trail: Array, deeds: Array, manners: Array, work: Array, choices: Array
) -> None:
    for deed in range(len(deeds)):
        ways, target = 0, 0
        for manner in range(len(manners)):
            if manner == 0 or manners[manner, ROUTE] != manners[manner - 1, ROUTE]:
                ways, target = _ways(board, agent, trail, deeds[deed], int64(manners[manner, ROUTE]), work)
            choices[manner, deed] = _choose(board, agent, trail, deeds[deed], manners[manner], ways, target)


@kernel
def _is(board: Array, agent: int, trail: Array, feature: int) -> bool:
    here, home, stride = int64(board[CELLS + agent]), trail[NOTES, HOME], board[STRIDE]
    if feature == CARRYING:
        return board[LOADS + agent] > 0
    if feature == ON_BLOCK:
        return board[here] > FLOOR
    if feature == BY_WALL:
        return touches(board, here, int64(WALL))
    if feature == BY_BLOCK:
        return max(board[here - 1], board[here + 1], board[here - stride], board[here + stride]) > FLOOR
    return (
        (here - home) % stride == 0
        if feature == HOME_COLUMN
        else (here - GRID) // stride == (home - GRID) // stride
    )


@kernel
def _can(board: Array, agent: int, trail: Array, deed: Array, work: Array) -> bool:
    """Other agents block nothing here, since they will soon have moved."""
    here, how = board[CELLS + agent], deed[HOW]
    if how <= HANDLE:
        return how == PAUSE or board[here] + board[LOADS + agent] > 0
    if how < GO:
        ahead = here + offset(board, _direction(trail, deed))
        return board[ahead] == FLOOR if how == SKIRT else passable(board, agent, ahead)
    count = _targets(board, agent, trail, deed, work)
    return count > 0 and (how != GO or here not in work[JOBS, :count])


@kernel
def _direction(trail: Array, deed: Array) -> int:
    return (deed[WHICH] + trail[NOTES, HEADING] * (deed[HOW] == GO_ON)) % 4


@kernel
def _targets(board: Array, agent: int, trail: Array, deed: Array, work: Array) -> int:
    laden = board[LOADS + agent] > 0
    if deed[HOW] != GO and laden != (deed[HOW] == DROP):
        return 0
    return locate(board, trail, int64(deed[KIND]), int64(deed[WHICH]), boolean(deed[HOW] == DROP), work[JOBS])


@kernel
def _ways(board: Array, agent: int, trail: Array, deed: Array, route: int, work: Array) -> tuple[int, int]:
    """A bit for each direction that is as good as any, and the target that is nearest as the crow flies."""
    here = int64(board[CELLS + agent])
    if deed[HOW] < GO:
        return (1 << _direction(trail, deed) if deed[HOW] >= MOVE else 0), here
    count = _targets(board, agent, trail, deed, work)
    targets = work[JOBS, :count]
    if count == 0 or here in targets:
        return (_ARRIVED if count else 0), here
    target = int64(targets[0])
    for cell in targets:
        if apart(board, here, int64(cell)) < apart(board, here, target):
            target = int64(cell)
    if route >= BACKING:
        return _greedy(board, agent, trail, route, target), target
    field, toll, ways, least = work[HAUL], _TOLL * (route == ROUND_BLOCKS), 0, FAR - 1
    blank(board, field, boolean(board[LOADS + agent] > 0))
    for other in range(board[COUNT]):
        field[board[CELLS + other]] = SOLID
    count = count if route == SHORTEST else 1
    for i in range(count):
        work[LATER, i] = targets[i] if route == SHORTEST else target
    spread(board, field, count, toll, work)
    for direction in range(4):
        near = here + offset(board, direction)
        price = field[near] + toll * (board[near] > FLOOR)
        if field[near] >= 0 and price <= least:
            ways, least = (ways if price == least else 0) | 1 << direction, price
    return ways, target


@kernel
def _greedy(board: Array, agent: int, trail: Array, route: int, target: int) -> int:
    here, nearer, free = int64(board[CELLS + agent]), 0, 0
    for direction in range(4):
        near = here + offset(board, direction)
        nearer |= (apart(board, near, target) < apart(board, here, target)) << direction
        free |= passable(board, agent, near) << direction
    if nearer & free:
        return nearer & free
    return 1 << (trail[NOTES, HEADING] + 2) % 4 if route == BACKING else nearer


@kernel
def _choose(
    board: Array, agent: int, trail: Array, deed: Array, manner: Array, ways: int, target: int
) -> int:
    if ways <= 0:
        return INTERACT if deed[HOW] == HANDLE or (ways == _ARRIVED and deed[HOW] != GO) else STAY
    here, heading, liked = int64(board[CELLS + agent]), trail[NOTES, HEADING], 0
    across, down = 0b0101, 0b1010
    if manner[STYLE] == STRAIGHT and trail[NOTES, CLOCK] > 1:
        liked = 1 << heading
    elif manner[STYLE] == ZIGZAG and trail[NOTES, CLOCK] > 1:
        liked = across if heading & 1 else down
    elif manner[STYLE] == LONGER:
        columns = abs((here - GRID) % board[STRIDE] - (target - GRID) % board[STRIDE])
        rows = apart(board, here, target) - columns
        liked = across if columns > rows else down if rows > columns else 0
    ways = ways & liked or ways
    for direction in manner[ORDER:]:
        if ways >> direction & 1:
            return _ACTIONS[direction]
    return STAY
