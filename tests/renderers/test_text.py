import re
import subprocess
import sys

from otherminds.renderers.text import ansi
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.goals import Zone
from otherminds.sim.construction.rules import INTERACT, RIGHT, STAY
from otherminds.sim.construction.world import Construction


def uncoloured(text):
    return re.sub(r"\x1b\[[\d;]*m", "", text).splitlines()


def test_the_map_shows_blocks_zones_and_loads_without_its_colours():
    board = Board.parse(["#0g..", "#1.r."])
    world = Construction.around(board, [Zone("ea\x1bst", 3, 0, 2, 2)])
    assert uncoloured(ansi(world, board)) == ["##0 g ::::", "##1 . r:::", "ea st zone: (3, 0) to (4, 1)"]
    board = world.step(board, [RIGHT, STAY], None)
    assert uncoloured(ansi(world, board))[0] == "##. 0g::::"
    board = world.step(board, [INTERACT, STAY], None)
    assert uncoloured(ansi(world, board))[:3] == ["##. 0G::::", "##1 . r:::", "0 carries green"]


def test_a_block_is_painted_in_its_colour():
    board = Board.parse(["0r"])
    red, green, blue = map(
        int, re.search(r"(\d+);(\d+);(\d+)mr", ansi(Construction.around(board), board)).groups()
    )
    assert red > 2 * max(green, blue)


def test_another_world_gives_its_own_words(plain_world):
    assert ansi(plain_world, "the door is shut") == "the door is shut"


def test_pygame_loads_only_for_pictures_and_then_quietly():
    script = """
import os, sys
for name in ("PYGAME_HIDE_SUPPORT_PROMPT", "SDL_VIDEODRIVER", "DISPLAY"):
    os.environ.pop(name, None)
import otherminds.renderers.snapshot, otherminds.renderers.text
assert "pygame" not in sys.modules
from otherminds.renderers.picture import rgb_array
from otherminds.sim.construction.world import Board, Construction, Zone
import pygame
board = Board.parse(["0..", "..."])
for name in ("before", "after"):
    rgb_array(Construction.around(board, [Zone(name, 0, 0, 3, 2)]), board)
    assert not pygame.display.get_init() and "SDL_VIDEODRIVER" not in os.environ
    pygame.quit()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (0, ""), done.stderr
