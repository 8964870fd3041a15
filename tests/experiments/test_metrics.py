import math

import pytest

from otherminds.experiments.metrics import assistance, calibration_error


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


def test_calibration_error_on_paper():
    # One bin says 0.95 and is right half the time. The other says 0.25 and is right once in four.
    confidences, right = [0.95, 0.95, 0.25, 0.25, 0.25, 0.25], [True, False, True, False, False, False]
    assert calibration_error(confidences, right) == pytest.approx(0.45 * 2 / 6)
