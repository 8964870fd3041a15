"""Replies in the styles of strong models: a correct program for each of ROTE's ten scripts."""

from otherminds.tom.programs import Programs
from tests.models import scripted

REPLIES = {
    "left_right": '''\
The person paces along one row, turning round at each wall.

```python
class Agent:
    """Paces left and right between the walls."""

    def __init__(self) -> None:
        self.heading: str = "left"

    def act(self, obs: dict) -> str:
        if wall_ahead(obs, self.heading):
            self.heading = OPPOSITE[self.heading]
        return self.heading
```

This keeps a single piece of state, the current `heading`.
''',
    "up_down": '''\
```python
from typing import Any, Dict

STAY, RIGHT, LEFT, DOWN, UP, INTERACT = range(6)


def act(obs: Dict[str, Any], memory: Dict[str, int]) -> int:
    """Paces up and down between the walls."""
    x, y = obs["position"]
    dy = memory.setdefault("dy", -1)
    if (x, y + dy) in obs["walls"]:
        dy = memory["dy"] = -dy
    return UP if dy < 0 else DOWN
```
''',
    "clockwise_patrol": '''\
Looking at the trace, there are two phases:

1. **Search**: alternate up and left until a wall is adjacent.
2. **Patrol**: go straight, and turn clockwise when blocked.

```python
from enum import Enum, auto


class Phase(Enum):
    SEARCH = auto()
    PATROL = auto()


class FSMAgent:
    """Finds a wall, then patrols clockwise."""

    def __init__(self):
        self.phase = Phase.SEARCH
        self.heading = "right"

    def act(self, obs):
        if self.phase == Phase.SEARCH:
            if not any(wall_ahead(obs, move) for move in MOVES):
                return "left" if obs["last_action"] == "up" else "up"
            self.phase = Phase.PATROL

        if wall_ahead(obs, self.heading):
            self.heading = CLOCKWISE[self.heading]
        return self.heading
```

Example usage:

```python
agent = FSMAgent()
print(agent.act(obs))
```
''',
    "counter_patrol": '''\
<think>
Perhaps ```python
def act(obs): return "left"
``` would do? No, it turns at the walls.
</think>

```py
from dataclasses import dataclass

MOVES = {"UP": (0, -1), "LEFT": (-1, 0), "DOWN": (0, 1), "RIGHT": (1, 0)}


@dataclass
class Agent:
    """Finds a wall, then patrols anticlockwise."""

    searching: bool = True
    last: str = "LEFT"
    heading: str = "LEFT"

    def _blocked(self, obs, move: str) -> bool:
        (x, y), (dx, dy) = obs["position"], MOVES[move]
        return not is_floor(obs, (x + dx, y + dy))

    def act(self, obs) -> str:
        if self.searching and any(self._blocked(obs, m) for m in MOVES):
            self.searching = False
        if self.searching:
            self.last = "UP" if self.last == "LEFT" else "LEFT"
            return self.last
        if self._blocked(obs, self.heading):
            order = list(MOVES)
            self.heading = order[(order.index(self.heading) + 1) % len(order)]
        return self.heading


if __name__ == "__main__":
    print(Agent().act({}))
```
''',
    "pattern_l": '''\
Here is the program:

class Agent:
    """Traces an L: down, right, back to the starting column, and up."""

    NEXT = {"down": "right", "right": "left", "left": "up", "up": "down"}

    def __init__(self):
        self.leg = "down"
        self.home_x = None

    def act(self, obs):
        x, _ = obs["position"]
        if self.home_x is None:
            self.home_x = x
        match self.leg:
            case "left":
                finished = x <= self.home_x
            case leg:
                finished = wall_ahead(obs, leg)
        if finished:
            self.leg = self.NEXT[self.leg]
        return self.leg

It remembers the starting column, so it works on any map.
''',
    "snake": """\
```python
# Sweeps the room row by row, like a snake.
across, onward = "right", "down"

def policy(obs):
\tglobal across, onward
\tif not wall_ahead(obs, across):
\t\treturn across
\tacross = OPPOSITE[across]  # End of the row.
\tif not wall_ahead(obs, onward):
\t\treturn onward
\tonward = OPPOSITE[onward]
\treturn across
```
""",
    "patrol_with_a_star": '''\
First, a path-finder that treats blocks as costly:

```python
import heapq
from typing import List, Optional, Tuple

Cell = Tuple[int, int]


def a_star(obs: dict, start: Cell, goal: Cell) -> Optional[List[str]]:
    """The moves of a cheapest path, or None."""
    frontier = [(0, start)]
    cost, paths = {start: 0}, {start: []}
    while frontier:
        _, cell = heapq.heappop(frontier)
        if cell == goal:
            return paths[cell]
        for name, (dx, dy) in MOVES.items():
            nxt = (cell[0] + dx, cell[1] + dy)
            if nxt in obs["walls"] or nxt in obs["others"]:
                continue
            new_cost = cost[cell] + (5 if nxt in obs["blocks"] else 1)
            if new_cost < cost.get(nxt, float("inf")):
                cost[nxt], paths[nxt] = new_cost, paths[cell] + [name]
                heapq.heappush(frontier, (new_cost + distance(nxt, goal), nxt))
    return None
```

And then the agent:

```python
class Agent:
    """Visits the four corners clockwise, going round blocks."""

    def __init__(self):
        self.index = 0

    def act(self, obs):
        stops = corners(obs)
        if obs["position"] == stops[self.index]:
            self.index = (self.index + 1) % len(stops)
        path = a_star(obs, obs["position"], stops[self.index])
        return path[0] if path else "stay"
```
''',
    "block_cycle": '''\
```python
class Agent:
    """Walks greedily to the green, blue and purple block in turn.

    It alternates axes, and backs up when it is blocked.
    """

    COLOURS = ("green", "blue", "purple")

    def __init__(self):
        self.visited = 0

    def act(self, obs: dict[str, object]) -> str:
        stops = [cells[0] for colour in self.COLOURS if (cells := blocks_of(obs, colour))]
        if not stops:
            return "stay"
        if obs["position"] == stops[self.visited % len(stops)]:
            self.visited += 1
        return self._greedy(obs, stops[self.visited % len(stops)])

    def _greedy(self, obs, target):
        dx, dy = (b - a for a, b in zip(obs["position"], target))
        wanted = []
        if dy:
            wanted.append("down" if dy > 0 else "up")
        if dx:
            wanted.append("right" if dx > 0 else "left")
        if obs["last_action"] in {"up", "down"}:
            wanted.reverse()
        for move in wanted:
            if not wall_ahead(obs, move):
                return move
        return OPPOSITE.get(obs["last_action"], "stay") if wanted else "stay"
```
''',
    "pair_blue": '''\
~~~python
def choose_action(observation):
    """Carries one blue block next to another, then stays."""
    here = observation["position"]
    blues = blocks_of(observation, "blue")

    def work_at(cell):
        return "interact" if cell in (None, here) else step_toward(observation, cell)

    if observation["carrying"]:
        beside = [moved(blues[0], move) for move in MOVES] if blues else []
        free = [c for c in beside if is_floor(observation, c) and c not in observation["blocks"]]
        return work_at(nearest(observation, free))

    paired = any(distance(a, b) == 1 for a in blues for b in blues)
    return "stay" if len(blues) < 2 or paired else work_at(blues[0])
~~~
''',
    "pickup_green_a_star": '''\
```python
from __future__ import annotations


class Agent:
    """Carries green blocks to the top-left corner, then parks at the top right."""

    def target(self, obs: dict) -> tuple[int, int] | None:
        left, top = corners(obs)[0]
        area = [(left + dx, top + dy) for dx in range(2) for dy in range(2)]
        if obs["carrying"] is not None:
            free = (cell for cell in area if is_floor(obs, cell) and cell not in obs["blocks"])
            return next(iter(free), None)
        strays = [cell for cell in blocks_of(obs, "green") if cell not in area]
        return min(strays, key=lambda cell: distance(obs["position"], cell), default=None)

    def act(self, obs: dict) -> str:
        target = self.target(obs)
        if target is None:
            return step_toward(obs, corners(obs)[1])
        if target == obs["position"]:
            return "interact"
        return step_toward(obs, target)
```
''',
}


def replying(*replies):
    """A model that gives these in turn, and then the last for ever."""
    left = list(replies)
    return scripted(reply=lambda prompt: left.pop(0) if len(left) > 1 else left[0])


def writing(*replies, proposer="lm", **options):
    """`programs`, whose model's first batch is these replies."""
    return Programs(5000, proposer, replying(*replies), **{"batch": len(replies)} | options)
