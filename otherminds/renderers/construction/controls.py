"""Construction's keys, for one player or for two at a keyboard."""

from collections.abc import Mapping, Sequence

import pygame

from otherminds.renderers.controls import Controls, Offer
from otherminds.renderers.snapshot import Snapshot
from otherminds.sim.construction.rules import DOWN, INTERACT, LEFT, RIGHT, STAY, UP

_LEFT_HAND = {
    pygame.K_w: UP,
    pygame.K_a: LEFT,
    pygame.K_s: DOWN,
    pygame.K_d: RIGHT,
    pygame.K_SPACE: INTERACT,
    pygame.K_x: STAY,
}
_RIGHT_HAND = {
    pygame.K_UP: UP,
    pygame.K_LEFT: LEFT,
    pygame.K_DOWN: DOWN,
    pygame.K_RIGHT: RIGHT,
    pygame.K_RETURN: INTERACT,
    pygame.K_PERIOD: STAY,
}


class ConstructionControls(Controls):
    most_players = 2

    def keys(self, players: int) -> Sequence[Mapping[int, int]]:
        return [_LEFT_HAND | _RIGHT_HAND] if players == 1 else [_LEFT_HAND, _RIGHT_HAND]

    def instructions(self, players: int) -> Sequence[tuple[str, str]]:
        if players == 1:
            return [("Arrows or WASD", "move"), ("Space", "pick up or put down"), ("X", "wait")]
        return [
            ("WASD, Space, X", "player 1: move, lift, wait"),
            ("Arrows, Enter, full stop", "player 2"),
        ]

    def buttons(self, snapshot: Snapshot, legal: Sequence[bool]) -> Sequence[Offer]:
        return ()
