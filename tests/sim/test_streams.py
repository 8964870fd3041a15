import numpy as np
import pytest

from otherminds.errors import InputError
from otherminds.sim.streams import stream, stream_words, uniform, weighted_index


def test_a_kernel_draws_what_numpy_draws():
    words = stream_words(7, 2)
    assert [uniform(words) for _ in range(100)] == stream(7, 2).random(100).tolist()


def test_neighbouring_seeds_and_purposes_are_unrelated():
    firsts = np.array([[stream(seed, purpose).random() for purpose in range(3)] for seed in range(1000)])
    assert np.abs(np.corrcoef(np.hstack([firsts[1:], firsts[:-1]]).T) - np.eye(6)).max() < 0.1
    assert firsts.mean() == pytest.approx(0.5, abs=0.02)


def test_an_index_is_drawn_by_its_weight():
    weights, draws = np.array([1.0, 0.0, 2.0, 1.0]), (np.arange(12) + 0.5) / 12
    assert np.bincount([weighted_index(weights, -1, draw) for draw in draws]).tolist() == [3, 0, 6, 3]
    assert np.bincount([weighted_index(weights, 2, draw) for draw in draws]).tolist() == [6, 0, 0, 6]


def test_a_negative_seed_is_refused():
    with pytest.raises(InputError, match="seed is -1"):
        stream(-1, 0)
