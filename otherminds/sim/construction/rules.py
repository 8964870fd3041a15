"""The rules of ROTE's Construction. Single episodes, batches and rollouts all call `step`."""

from otherminds.sim.construction.board import CELLS, COUNT, FLOOR, LOADS, STRIDE
from otherminds.sim.jit import Array, kernel

ACTIONS = ("stay", "right", "left", "down", "up", "interact")
STAY, RIGHT, LEFT, DOWN, UP, INTERACT = range(6)


@kernel
def step(board: Array, actions: Array) -> None:
    """Advance the board one tick, in place. Everyone acts at once."""
    movers = 0
    for agent in range(board[COUNT]):
        target = target_of(board, agent, actions[agent])
        moves = passable(board, agent, target) & ~occupied(board, target)
        for earlier in range(agent):  # A lower number has right of way, even if its own move fails.
            moves &= target_of(board, earlier, actions[earlier]) != target
        movers |= moves << agent
    for agent in range(board[COUNT]):
        here = board[CELLS + agent]
        if actions[agent] == INTERACT:
            # Nobody carries a block onto another, so a swap is either a pick-up or a drop.
            board[here], board[LOADS + agent] = board[LOADS + agent], board[here]
        board[CELLS + agent] += (movers >> agent & 1) * (target_of(board, agent, actions[agent]) - here)


@kernel
def step_all(boards: Array, actions: Array) -> None:
    for i in range(len(boards)):
        step(boards[i], actions[i])


@kernel
def legal(board: Array, agent: int, mask: Array) -> None:
    """Mark the actions that work, unless a lower-numbered agent heads for the same cell."""
    mask[STAY] = 1
    for move in range(RIGHT, INTERACT):
        target = target_of(board, agent, move)
        mask[move] = passable(board, agent, target) & ~occupied(board, target)
    mask[INTERACT] = board[LOADS + agent] + board[board[CELLS + agent]] > 0


@kernel
def target_of(board: Array, agent: int, action: int) -> int:
    across, down = (action == RIGHT) - (action == LEFT), (action == DOWN) - (action == UP)
    return board[CELLS + agent] + across + down * board[STRIDE]


@kernel
def passable(board: Array, agent: int, cell: int) -> bool:
    """Empty-handed agents walk over blocks."""
    return (board[cell] == FLOOR) | ((board[cell] > FLOOR) & (board[LOADS + agent] == 0))


@kernel
def occupied(board: Array, cell: int) -> bool:
    taken = False
    for agent in range(board[COUNT]):
        taken |= board[CELLS + agent] == cell
    return taken
