"""Agents' bodies."""

from otherminds.sim.household.habitat.models import BLACK, STEEL, WHITE
from otherminds.sim.household.habitat.poses import EYE_HEIGHT
from otherminds.sim.household.habitat.shapes import Mesh, ball, both, box, pad, rod, turned
from otherminds.sim.view import ASSISTANT

_PEOPLE = {
    0: (0xFFF0D6, 0xFAC8A0, 0x9E5830),
    2: (0x96DEC8, 0xB07852, 0x463434),
    3: (0xCCB4FA, 0xFFDABE, 0xE8BE60),
}
"""By agent: shirt, skin and hair, as on the floor plan."""
_GLOW = 0x5ED6F0


def figure(agent: int) -> Mesh:
    return _robot() if agent == ASSISTANT else _person(*_PEOPLE[agent])


def _person(shirt: int, skin: int, hair: int) -> Mesh:
    parts = [
        pad(both(0.18), (0.82, 1.35), both(0.1), shirt, 0.06),
        rod(0.045, 0.08, (0, 1.33, 0), skin),
        ball((0.098, 0.12, 0.105), (0, EYE_HEIGHT - 0.01, 0), skin, 12),
        ball((0.108, 0.11, 0.11), (0, EYE_HEIGHT + 0.025, -0.022), hair, 12),
        ball((0.014, 0.018, 0.018), (0, EYE_HEIGHT - 0.025, 0.103), skin, 6),
    ]
    for side in (-1, 1):
        parts += [
            turned([(0.055, 0.06), (0.085, 0.84)], (side * 0.088, 0, 0), 0x687AB8, sides=8),
            pad(both(0.055, side * 0.088), (0, 0.08), (-0.07, 0.16), BLACK),
            turned([(0, 0), (0.038, 0), (0.052, 0.42), (0, 0.46)], (side * 0.22, 0.87, 0), shirt, sides=8),
            ball((0.038, 0.055, 0.04), (side * 0.225, 0.83, 0.01), skin, 6),
            ball((0.012, 0.014, 0.01), (side * 0.038, EYE_HEIGHT, 0.094), BLACK, 6),
        ]
    return parts


def _robot() -> Mesh:
    parts = [
        rod(0.2, 0.06, (0, 0.01, 0), BLACK, sides=14),
        turned([(0.22, 0.07), (0.22, 0.2), (0.09, 0.32), (0.07, 0.75)], (0, 0, 0), WHITE, sides=14),
        turned([(0, 0.72), (0.13, 0.74), (0.19, 1.2), (0.13, 1.31), (0, 1.32)], (0, 0, 0), WHITE, sides=14),
        rod(0.05, 0.03, (0, 1.1, 0.16), _GLOW, "z", 10),
        rod(0.04, 0.1, (0, 1.3, 0), STEEL),
        pad(both(0.15), both(0.11, EYE_HEIGHT), both(0.1), WHITE, 0.04),
        box(both(0.12), both(0.06, EYE_HEIGHT - 0.01), (0.1, 0.106), 0x1C2740),
    ]
    for side in (-1, 1):
        parts += [
            rod(0.026, 0.012, (side * 0.055, EYE_HEIGHT, 0.1), _GLOW, "z"),
            ball((0.055, 0.055, 0.055), (side * 0.215, 1.2, 0), _GLOW, 8),
            rod(0.03, 0.34, (side * 0.235, 0.85, 0), STEEL),
            box(both(0.03, side * 0.235), both(0.03, 0.85), (-0.03, 0.14), BLACK),
        ]
    return parts
