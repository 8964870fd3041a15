"""A simulated person who chooses, and then presses the keys and clicks where a human would."""

import numpy as np
import pygame

from otherminds.agents.people import rational

ARROWS = dict(
    zip(
        ("stay", "right", "left", "down", "up", "interact"),
        (pygame.K_PERIOD, pygame.K_RIGHT, pygame.K_LEFT, pygame.K_DOWN, pygame.K_UP, pygame.K_RETURN),
        strict=True,
    )
)
LETTERS = dict(
    zip(ARROWS, (pygame.K_x, pygame.K_d, pygame.K_a, pygame.K_s, pygame.K_w, pygame.K_SPACE), strict=True)
)


def play_by_keys(driver, game, keys=LETTERS, seat=0):
    """Work toward the goal, until the game is over or another screen comes up."""
    episode, player = game.episode, rational(100)
    player.reset(episode.task.briefing(seat, episode.goal), np.random.default_rng(0))
    while driver.top is game and not episode.over:
        driver.press(keys[episode.world.actions[player.act(episode.view(seat))]])
