"""How a human acts in a world: its keys, and what a click is offered."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import pygame
from pygame import Rect

from otherminds.renderers.snapshot import Snapshot
from otherminds.sim.view import IDLE
from otherminds.sim.world import World

_DIGITS = range(pygame.K_1, pygame.K_9 + 1)


class Offer(NamedTuple):
    """Something that a player can ask for with one click. It may take many ticks."""

    label: str
    actions: tuple[int, ...] = ()
    """Each in turn, leaving out any that isn't legal when its turn comes."""
    approach: int | None = None
    """An action to repeat first, for as long as it is legal."""
    aside: bool = False
    """Whether the player then goes on with what they were doing."""
    more: tuple["Offer", ...] = ()
    """If it has these, it is only a heading that leads to them."""


class Target(NamedTuple):
    """What is under the pointer."""

    name: str
    box: Rect
    offers: Sequence[Offer]


class Controls:
    """Those of a world with none of its own: a button and a number key for each action.

    A snapshot here is the player's own, and `legal` says which of the world's actions they can take in it.
    """

    most_players = 1

    def __init__(self, world: World) -> None:
        self._names = world.actions

    def keys(self, players: int) -> Sequence[Mapping[int, int]]:
        """For each player, the action of each key."""
        return [{pygame.K_SPACE: IDLE} | dict(zip(_DIGITS, range(len(self._names)), strict=False))]

    def instructions(self, players: int) -> Sequence[tuple[str, str]]:
        """What to press, and what it does."""
        return [("Buttons, or 1 to 9", "act"), ("Space", "wait")]

    def buttons(self, snapshot: Snapshot, legal: Sequence[bool]) -> Sequence[Offer]:
        """What is offered without pointing at anything."""
        return [
            Offer(f"{action + 1}  {name}" if action < len(_DIGITS) else name, (action,))
            for action, name in enumerate(self._names)
            if legal[action]
        ]

    def target(
        self, box: Rect, snapshot: Snapshot, legal: Sequence[bool], point: tuple[int, int]
    ) -> Target | None:
        """What is at the point, when the world is drawn in the box."""
        return None

    def replies(self, snapshot: Snapshot, legal: Sequence[bool]) -> Sequence[Offer]:
        """The answers to what has just been said to the player. The game waits for one of them."""
        return ()
