"""The person, the robot who assists, and everyone else."""

from functools import lru_cache

from pygame import Surface

from otherminds.renderers import palette
from otherminds.renderers.lettering import lettered
from otherminds.renderers.palette import Colour
from otherminds.renderers.pen import Pen
from otherminds.sim.view import ASSISTANT

_OUTLINE, _RIM = palette.PAGE, 0.028
_SHELL, _STEEL, _VISOR, _GLOW = (232, 239, 250), (150, 166, 200), (20, 30, 58), (104, 240, 255)
_TROUSERS = (104, 122, 184)
_LOOKS: dict[int, tuple[Colour, Colour, Colour]] = {  # Skin, hair and shirt.
    0: ((250, 200, 160), (158, 88, 48), (255, 240, 214)),
    2: ((176, 120, 82), (70, 52, 52), (150, 222, 200)),
    3: ((255, 218, 190), (232, 190, 96), (204, 180, 250)),
    4: ((224, 168, 118), (84, 76, 96), (250, 176, 166)),
    5: ((146, 98, 70), (214, 216, 226), (170, 204, 255)),
    6: ((252, 208, 178), (214, 92, 54), (206, 226, 140)),
    7: ((204, 148, 104), (120, 86, 170), (200, 204, 216)),
}


def hand_colour(agent: int) -> Colour:
    return _SHELL if agent == ASSISTANT else _LOOKS[agent][0]


@lru_cache(maxsize=512)
def figure(agent: int, size: int, gaze: int = 0, laden: bool = False) -> Surface:
    """`gaze` is -1 for left and 1 for right. A laden figure has no arms: they go on with its load."""
    pen = Pen((size, size), size)
    pen.oval((*_OUTLINE, 150), 0.5, 0.93, 0.3, 0.06)
    if agent == ASSISTANT:
        _robot(pen, 0.035 * gaze, laden)
    else:
        _human(pen, 0.035 * gaze, laden, *_LOOKS[agent])
    sprite = pen.finish()
    if agent > ASSISTANT:
        number = lettered(str(agent), max(round(size * 0.27), 1), _OUTLINE)
        sprite.blit(number, number.get_rect(center=(size * 0.5, size * 0.7)))
    return sprite


def _human(pen: Pen, gaze: float, laden: bool, skin: Colour, hair: Colour, shirt: Colour) -> None:
    for x in (0.37, 0.52):
        _part(pen, _TROUSERS, x, 0.76, 0.11, 0.18, 0.04)
    for x in () if laden else (0.22, 0.68):
        _part(pen, skin, x, 0.59, 0.1, 0.2, 0.05)
    _part(pen, shirt, 0.32, 0.53, 0.36, 0.3, 0.1)
    pen.oval(_OUTLINE, 0.5, 0.29, 0.255 + _RIM, 0.245 + _RIM)
    pen.oval(hair, 0.5, 0.285, 0.255, 0.24)
    pen.oval(skin, 0.5 + gaze / 2, 0.36, 0.21, 0.185)
    pen.oval(hair, 0.43 + gaze, 0.19, 0.15, 0.085)
    pen.oval(hair, 0.62 + gaze / 2, 0.2, 0.085, 0.06)
    for x in (0.415, 0.585):
        pen.oval(_OUTLINE, x + gaze, 0.365, 0.028, 0.038)
    smile = [(0.455 + gaze, 0.45), (0.5 + gaze, 0.468), (0.545 + gaze, 0.45)]
    pen.line(palette.mix(skin, (110, 30, 30), 0.7), smile, 0.022)


def _robot(pen: Pen, gaze: float, laden: bool) -> None:
    _part(pen, _STEEL, 0.32, 0.82, 0.36, 0.12, 0.06)
    for x in () if laden else (0.21, 0.7):
        _part(pen, _STEEL, x, 0.6, 0.09, 0.19, 0.045)
    _part(pen, _SHELL, 0.33, 0.56, 0.34, 0.26, 0.08)
    pen.oval(palette.mix(_GLOW, _VISOR, 0.25), 0.5, 0.69, 0.05)
    _part(pen, _STEEL, 0.17, 0.29, 0.66, 0.14, 0.04)
    pen.box(_STEEL, 0.483, 0.07, 0.034, 0.1)
    _part(pen, _SHELL, 0.23, 0.17, 0.54, 0.37, 0.12)
    pen.oval(_GLOW, 0.5, 0.06, 0.048)
    pen.box(_VISOR, 0.29 + gaze / 2, 0.24, 0.42, 0.23, 0.085)
    for x in (0.385, 0.545):
        pen.box(_GLOW, x + gaze, 0.3, 0.07, 0.11, 0.035)


def _part(pen: Pen, colour: Colour, x: float, y: float, width: float, height: float, radius: float) -> None:
    """Outlined, so that a figure stands out from a block that it is standing on."""
    pen.box(_OUTLINE, x - _RIM, y - _RIM, width + 2 * _RIM, height + 2 * _RIM, radius + _RIM)
    pen.box(colour, x, y, width, height, radius)
