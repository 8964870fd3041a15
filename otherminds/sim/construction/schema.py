"""Maps, zones and goals as files spell them."""

from collections.abc import Mapping, Sequence
from typing import Any

from otherminds.sim.construction.board import Board
from otherminds.sim.construction.goals import BlockGoal, Zone


def write(start: Board, zones: Sequence[Zone], goals: Sequence[BlockGoal]) -> dict[str, Any]:
    raise NotImplementedError


def read(record: Mapping[str, Any]) -> tuple[Board, tuple[Zone, ...], tuple[BlockGoal, ...]]:
    raise NotImplementedError
