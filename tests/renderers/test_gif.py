import io
import tracemalloc

import numpy as np
import pytest
from PIL import Image, ImageSequence

from otherminds.errors import InputError
from otherminds.renderers import encoder, gif, palette
from otherminds.renderers.snapshot import Guess, Snapshot
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.goals import Zone
from otherminds.sim.construction.rules import INTERACT, RIGHT
from otherminds.sim.construction.world import Construction


def written(world, snapshots):
    file = io.BytesIO()
    gif.write_gif(file, world, snapshots, "A title")
    return Image.open(file)


def frames(image):
    return [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(image)]


def durations(image):
    return [frame.info["duration"] for frame in ImageSequence.Iterator(image)]


@pytest.fixture(scope="module")
def errand():
    """Three steps: walk to a block, lift it, and carry it on."""
    boards = [Board.parse(["0r..b"])]
    world = Construction.around(boards[0])
    for action in (RIGHT, INTERACT, RIGHT):
        boards.append(world.step(boards[-1], [action], None))
    return written(world, [Snapshot(tick, board) for tick, board in enumerate(boards)])


def test_it_loops_and_holds_the_first_and_last_frames(errand):
    assert durations(errand) == [1200, *[40] * 17, 3000]
    assert errand.info["loop"] == 0


def test_a_carried_block_glides_between_cells(errand):
    xs = [np.nonzero((frame == palette.BLOCKS["red"]).all(axis=2))[1].mean() for frame in frames(errand)[12:]]
    assert np.diff(xs) == pytest.approx([112 / 6] * 6, abs=1.5)


def test_what_stands_still_keeps_its_exact_pixels(errand):
    first, *rest = [frame[100:, -130:] for frame in frames(errand)]
    assert (first == palette.BLOCKS["blue"]).all(axis=2).sum() > 1000
    assert all((frame == first).all() for frame in rest)


@pytest.mark.parametrize(("width", "height"), [(3, 1), (1, 64), (64, 2), (64, 64)])
def test_one_snapshot_of_any_map_is_one_frame_with_its_far_corner(width, height):
    marks = "0" + "." * (width * height - 2) + "y"
    board = Board.parse([marks[y * width : (y + 1) * width] for y in range(height)])
    world = Construction.around(board, [Zone("a long\0name " * 20, 0, 0, 1, 1)])
    (frame,) = frames(written(world, [Snapshot(0, board, errand="wait")]))
    assert (abs(frame[:, :600].astype(int) - palette.BLOCKS["yellow"]).sum(axis=2) < 40).any()


def test_a_plain_world_plays_as_text_with_gaps_in_what_is_known(plain_world):
    snapshots = [
        Snapshot(0, "shut"),
        Snapshot(1, "ajar", [Guess("wants tea", "tea", 0.5)], truth=0.5),
        Snapshot(2, "open", errand="wait", done=True),
    ]
    cards = {frame[:, :600].tobytes() for frame in frames(written(plain_world, snapshots))}
    assert len(cards) == 3


def test_a_long_episode_is_thinned_and_still_ends_on_its_last_step(monkeypatch):
    monkeypatch.setattr(gif, "MOST_FRAMES", 20)
    start, end = Board.parse(["0.r"]), Board.parse(["0.b"])
    snapshots = [Snapshot(tick, start, truth=tick / 5000) for tick in range(5000)] + [Snapshot(5000, end)]
    played = frames(written(Construction.around(start), snapshots))
    assert [(frame == palette.BLOCKS["blue"]).all(axis=2).any() for frame in played] == [False] * 19 + [True]


def test_no_snapshots_is_an_error(plain_world):
    with pytest.raises(InputError, match="at least one snapshot"):
        written(plain_world, [])


def test_the_encoder_is_lossless_within_its_palette():
    rng = np.random.default_rng(0)
    shades = rng.integers(1 << 24, size=255)
    first = rng.choice(shades, (30, 40))
    second = first.copy()
    second[5:9, 20:33] = rng.choice(shades, (4, 13))
    originals, file = [first, second, second, first], io.BytesIO()
    encoder.encode(file, encoder.choose_colours(originals), [(frame, 50) for frame in originals])
    assert np.array_equal(np.array(frames(Image.open(file))) @ [1 << 16, 1 << 8, 1], originals)


def test_the_encoder_holds_only_a_few_frames(tmp_path):
    def peak(count):
        rng = np.random.default_rng(0)
        noise = ((rng.integers(200, size=(200, 200)), 40) for _ in range(count))
        tracemalloc.start()
        with (tmp_path / "noise.gif").open("wb") as file:
            encoder.encode(file, np.array([[0, 0, blue] for blue in range(200)]), noise)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(100) < peak(5) + 500_000
