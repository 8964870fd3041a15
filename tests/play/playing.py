"""Playing as a human would, by keys and by clicks, and checking what was recorded."""

import json

import numpy as np
import pygame

from otherminds.agents.people import rational
from otherminds.renderers.household import legend
from otherminds.renderers.household.agents import figure_size, poses
from otherminds.renderers.household.plan import Plan
from otherminds.renderers.snapshot import Moment
from otherminds.sim.recording import read_recordings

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


def player(game, seat=0):
    """A function that gives the name of a sensible action toward the true goal."""
    episode, seeker = game.episode, rational(100)
    seeker.reset(episode.task.briefing(seat, episode.goal), np.random.default_rng(0))
    return lambda: episode.world.actions[seeker.act(episode.view(seat))]


def play_by_keys(driver, game, keys=LETTERS, seat=0):
    """Work toward the goal, until the game is over or another screen comes up."""
    choose = player(game, seat)
    while driver.top is game and not game.episode.over:
        driver.press(keys[choose()])


def point_at(game, name):
    """Where a piece of furniture, a room or an agent (by number) is on the screen."""
    stage = game.table.stage
    plan = Plan(game.episode.world, pygame.Rect(stage.topleft, (stage.width, stage.height - legend.HEIGHT)))
    if isinstance(name, int):
        return poses(plan, Moment.at(game.turn.snapshot), figure_size(plan))[name].box.center
    places = {room.name: plan.rect(room.box) for room in plan.rooms.values()}
    return (places | {piece.name: plan.footprint(piece) for piece in plan.pieces.values()})[name].center


def use(driver, game, name, offer=None):
    """Click on something, take the offer if it is made, and give the first reply to whatever is said."""
    driver.click_at(point_at(game, name))
    if taken := offer is not None and any(label.startswith(offer) for label in driver.labels):
        driver.click(offer)
    while game.replies and driver.top is game:
        driver.click(game.replies[0].label)
    return taken


def tidy_by_mouse(driver, game):
    """Wash each thing, and carry it to its place. It peeks at the true state, to keep the game short."""
    episode = game.episode
    for _ in range(60):
        if episode.over:
            return
        summary = episode.world.summary(episode.state)
        places, wanted = summary["things"], {d.thing: d.place or "person" for d in episode.goal.demands}
        dirty = [
            d.thing for d in episode.goal.demands if d.condition and d.thing not in summary["conditions"]
        ]
        unmet = [thing for thing, place in wanted.items() if places[thing] != place or thing in dirty]
        thing = min(unmet, key=lambda thing: (places[thing] != "person", places[thing] == "assistant"))
        if places[thing] == "person" and thing in dirty:
            use(driver, game, next(p.name for p in episode.world.house.furniture if p.tap), "Wash the")
        elif places[thing] == "person":
            use(driver, game, wanted[thing], "Put the")
        elif places[thing] == "assistant":
            driver.click("Thanks" if game.replies else "Wait")
        elif not use(driver, game, places[thing], f"Pick up the {thing}"):
            use(driver, game, places[thing], "Open the") or use(driver, game, places[thing], "Go to the")
    raise AssertionError("The house never got tidy.")


def replays(path, world=None):
    """The file's games as JSON, once each has been seen to reach its final state."""
    for recording in read_recordings(path, world=world):
        *_, (state, _) = recording.replay()
        assert recording.final is not None
        assert recording.reaches_final(state)
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
