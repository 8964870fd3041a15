"""Key presses as the screens expect them, whatever the keyboard's layout."""

import pygame
from pygame.event import Event

_BY_WHAT_THEY_TYPE = frozenset("0123456789.")
"""These need Shift in some layouts, and are on the keypad too."""
_LAST_ASCII = 127


def plain(event: Event) -> Event | None:
    """None for a shortcut of the system's, such as Cmd+W. AltGr may come as Ctrl with Alt, and is none."""
    key, typed = event.key, event.dict.get("unicode", "")
    held, place = event.dict.get("mod", 0), event.dict.get("scancode", 0)
    if held & pygame.KMOD_GUI or (held & pygame.KMOD_CTRL and not held & pygame.KMOD_ALT):
        return None
    if typed in _BY_WHAT_THEY_TYPE:
        key = ord(typed)
    elif key == pygame.K_KP_ENTER:
        key = pygame.K_RETURN
    elif key > _LAST_ASCII and pygame.KSCAN_A <= place <= pygame.KSCAN_Z:  # Another alphabet goes by place.
        key = pygame.K_a + place - pygame.KSCAN_A
    return Event(pygame.KEYDOWN, key=key, unicode=typed)
