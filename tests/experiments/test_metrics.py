import math

import numpy as np
import pytest
from scipy.stats import binomtest

from otherminds.experiments.metrics import assistance, mean_of, rate_of


def test_the_figures_on_paper():
    figures = assistance(alone=[10, 20, 30, 40], helped=[11, 23, 15, 20], oracle=[5, 10, 15, 20])
    assert figures.steps.value == 69 / 4
    assert figures.speed_up.value == pytest.approx((10 / 11 + 20 / 23 + 2 + 2) / 4 - 1)
    assert figures.share.value == 31 / 50
    assert figures.harm.value == 1 / 4  # Exactly 10% longer is no harm.


def test_intervals_keep_the_pairing():
    alone = list(range(20, 220, 4))
    share = assistance(alone, [steps - 3 for steps in alone], [steps - 4 for steps in alone]).share
    assert share == pytest.approx((0.75, 0.75, 0.75))


def test_there_is_no_share_where_the_oracle_saves_nothing():
    assert math.isnan(assistance([5, 5], [4, 4], [5, 5]).share.value)


def paired_steps(rng, seeds, failing):
    """Skewed steps, alone, helped and with the oracle. Some helped episodes run to a limit of 200."""
    alone = np.round(rng.gamma(16, 3, seeds)) + 5
    oracle = np.round(alone * rng.beta(22, 17, seeds))
    helped = np.round(oracle + (alone - oracle) * rng.gamma(1.2, 0.25, seeds))
    return alone, np.where(rng.random(seeds) < failing, 200, helped), oracle


@pytest.mark.parametrize(("seeds", "failing"), [(20, 0), (50, 0), (50, 0.08), (200, 0.02)])
def test_intervals_cover_the_truth_95_times_in_100(seeds, failing):
    rng = np.random.default_rng(0)
    alone, helped, oracle = paired_steps(rng, 10**6, failing)
    share = (alone - helped).mean() / (alone - oracle).mean()
    truths = [helped.mean(), (alone / helped).mean() - 1, share, (helped / alone > 1.1).mean()]
    figures = np.array([assistance(*paired_steps(rng, seeds, failing)) for _ in range(600)])
    covered = ((figures[..., 1] <= truths) & (truths <= figures[..., 2])).mean(axis=0)
    assert covered[:3] == pytest.approx([0.95] * 3, abs=0.03)  # Three standard errors, and a little.
    assert covered[3] > 0.9  # Counts are whole, so a rare harm can't be covered at exactly 95%.


def test_very_many_seeds_give_the_textbook_interval():
    values = np.random.default_rng(0).normal(3, 2, 100_500)
    figure = mean_of(values)
    assert figure.value == pytest.approx(values.mean())
    assert figure.high - figure.low == pytest.approx(2 * 1.96 * 2 / 100_500**0.5, rel=0.1)


def test_one_odd_seed_gives_about_the_poisson_interval():
    assert np.multiply(mean_of([1] + [0] * 199), 200) == pytest.approx([1, 0.03, 5.57], abs=0.6)


@pytest.mark.parametrize("count", [0, 7, 200])
def test_a_rate_has_wilsons_interval(count):
    expected = binomtest(count, 200).proportion_ci(method="wilson")
    assert rate_of(np.arange(200) < count) == pytest.approx((count / 200, *expected), abs=1e-6)


def test_a_share_has_no_interval_where_the_oracle_may_save_nothing():
    share = assistance([10] * 6, [9] * 6, [5, 15, 5, 15, 5, 14]).share
    assert share.value == 6
    assert math.isnan(share.low)
