"""What stands in an empty corner, and is never used. The corner is the origin, and +x and +z are the room."""

from collections.abc import Callable

from otherminds.sim.household.habitat.models import BLACK, BRASS, PINE, STEEL, WHITE
from otherminds.sim.household.habitat.shapes import Mesh, ball, both, box, pad, rod, shade, turned

_LEAVES = ((0, 0.72, 0, 0.2), (0.09, 0.95, 0.04, 0.14), (-0.08, 1.0, -0.02, 0.13), (0, 1.2, 0.03, 0.11))


def _plant() -> Mesh:
    pot = turned([(0.11, 0), (0.16, 0.32), (0.14, 0.32), (0, 0.29)], (0.24, 0, 0.24), 0xC4704B, sides=10)
    leaves = [
        ball((r, 1.1 * r, r), (0.24 + x, y, 0.24 + z), shade(0x4F9153, 0.9 + 0.1 * i), 8)
        for i, (x, y, z, r) in enumerate(_LEAVES)
    ]
    return [pot, rod(0.015, 0.5, (0.24, 0.29, 0.24), 0x6B4A2E, sides=4), *leaves]


def _floor_lamp() -> Mesh:
    at = (0.22, 0, 0.22)
    glow = turned([(0, 1.35), (0.2, 1.35), (0.13, 1.65), (0, 1.65)], at, 0xFFF0C0)
    stem = turned([(0.16, 0), (0.15, 0.2), (0.014, 0.24), (0.014, 1.35)], at, BRASS, sides=8)
    return [stem, glow._replace(colours=glow.colours * 1.15)]


def _bath() -> Mesh:
    ends = [pad(x, (0, 0.55), (0.07, 0.63), WHITE) for x in ((0, 0.12), (1.43, 1.5))]
    sides = [pad((0, 1.5), (0, 0.55), z, WHITE) for z in ((0, 0.07), (0.63, 0.7))]
    tap = [rod(0.018, 0.16, (0.06, 0.55, 0.35), STEEL), rod(0.015, 0.14, (0.06, 0.69, 0.35), STEEL, "x")]
    return [*ends, *sides, *tap, box((0.12, 1.43), (0, 0.42), (0.07, 0.63), 0x9AD3E8)]


def _toilet() -> Mesh:
    bowl = [(0.13, 0), (0.12, 0.2), (0.2, 0.38), (0.2, 0.42), (0.13, 0.42), (0.1, 0.33)]
    water = rod(0.11, 0.01, (0.35, 0.33, 0.38), 0x9AD3E8)
    return [pad((0.15, 0.55), (0.3, 0.8), (0, 0.19), WHITE), turned(bowl, (0.35, 0, 0.38), WHITE), water]


def _cooker() -> Mesh:
    rings = [rod(0.09, 0.008, (x, 0.9, z), 0x5A5D63, sides=10) for x in (0.16, 0.44) for z in (0.16, 0.42)]
    knobs = [rod(0.02, 0.02, (0.12 * i, 0.8, 0.58), BLACK, "z", 6) for i in range(1, 5)]
    oven = box(both(0.25, 0.3), (0.25, 0.68), (0.58, 0.585), BLACK)
    return [
        box((0, 0.6), (0, 0.88), (0, 0.58), STEEL),
        box((0, 0.6), (0.88, 0.9), (0, 0.58), BLACK),
        oven,
        *rings,
        *knobs,
    ]


def _boiler() -> Mesh:
    tank = turned([(0.24, 0), (0.24, 1.45), (0.14, 1.56), (0, 1.58)], (0.26, 0, 0.26), WHITE)
    return [tank, *(rod(0.018, 0.95, (x, 1.55, 0.26), 0xC27C4E, sides=6) for x in (0.19, 0.33))]


def _basket() -> Mesh:
    weave = turned([(0.17, 0), (0.22, 0.5), (0.2, 0.5), (0, 0.4)], (0.26, 0, 0.26), PINE)
    return [weave, ball((0.18, 0.09, 0.17), (0.26, 0.48, 0.26), 0x8CC7E0, 8)]


ORNAMENTS: dict[str, Callable[[], Mesh]] = {
    "plant": _plant,
    "floor lamp": _floor_lamp,
    "bath": _bath,
    "toilet": _toilet,
    "cooker": _cooker,
    "boiler": _boiler,
    "basket": _basket,
}
