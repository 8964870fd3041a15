import pygame
import pytest

from otherminds.renderers.lettering import width, wrap, write

AWKWARD = ["short", "many small words " * 50, "W" * 3000, "Åsa’s café\n\0Жд 😀\ud800", "\u0301\u200b", ""]


@pytest.mark.parametrize("text", AWKWARD, ids=range(len(AWKWARD)))
@pytest.mark.parametrize("align", ["left", "centre", "right"])
@pytest.mark.parametrize("size", [(200, 40), (60, 19), (15, 60), (3, 20), (200, 5)])
def test_text_stays_in_its_box(text, align, size):
    surface, box = pygame.Surface((300, 150), pygame.SRCALPHA), pygame.Rect((50, 40), size)
    write(surface, text, box, 14, (255, 255, 255), align, lines=3)
    inked = surface.get_bounding_rect()
    assert not inked or box.contains(inked)
    if size == (200, 40) and len(text) > 2:
        assert inked


def test_lines_break_between_words_and_an_ellipsis_marks_a_cut():
    room = width("fetch the green", 14) + 2
    assert wrap("fetch the green block", 14, room, 2) == ("fetch the green", "block")
    (line,) = wrap("fetch the green block", 14, room, 1)
    assert line.startswith("fetch the") and line.endswith("…")


def test_control_characters_become_spaces_and_accents_join_their_letters():
    assert wrap("cafe\u0301\0au\nlait", 14, 500, 1) == ("café au lait",)
