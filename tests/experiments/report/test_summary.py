import numpy as np
import pytest

from otherminds.errors import InputError
from otherminds.experiments.report.contents import Report
from otherminds.experiments.report.courses import miscalibration
from tests.experiments.report.folders import episodes, save, scores

ALONE, ORACLE = episodes("none", [10, 20, 30, 40]), episodes("oracle", [5, 10, 15, 20])


def last_row(folder, rows):
    return Report(save(folder, rows)).rows[-1].flat()


def test_the_figures_on_paper(tmp_path):
    row = last_row(tmp_path, ALONE + ORACLE + episodes("helper", [11, 23, 15, 20], "bayes", messages=2))
    expected = {"steps": 69 / 4, "speed_up": (10 / 11 + 20 / 23 + 2 + 2) / 4 - 1, "share": 31 / 50}
    expected |= {"success": 1, "harm": 1 / 4, "messages": 2, "oracle_speed_up": 1, "share_counts": True}
    assert {key: row[key] for key in expected} == pytest.approx(expected)
    assert row["share_low"] is None  # Four seeds are too few.


@pytest.mark.parametrize(
    ("alone", "oracle", "counts"),
    [
        ([60] * 100, 50, True),
        ([60] * 100, 51, False),
        ([60] * 99 + [100], 30, True),
        ([60] * 98 + [100] * 2, 30, False),
        ([60] * 100, 60, None),
    ],
)
def test_a_share_counts_with_a_strong_oracle_and_an_able_person(tmp_path, alone, oracle, counts):
    rows = episodes("none", alone) + episodes("oracle", [oracle] * 100) + episodes("prior", [55] * 100)
    report = Report(save(tmp_path, rows))
    assert report.rows[-1].facts["share_counts"] is counts
    assert ("†" in report.text(200)) is (counts is False)


def test_an_episode_that_raised_counts_as_a_failure_at_the_limit(tmp_path):
    row = last_row(tmp_path, ALONE + ORACLE + episodes("helper", [5, 10, 15, None], "mine"))
    assert (row["errors"], row["success"], row["steps"], row["harm"]) == (1, 0.75, 130 / 4, 0.25)
    assert row["share"] == pytest.approx(-30 / 50)


def test_a_baseline_that_raised_flatters_nobody(tmp_path):
    alone, oracle = episodes("none", [None, 20, 30, 40]), episodes("oracle", [5, None, 15, 20])
    row = last_row(tmp_path, alone + oracle + episodes("prior", [10, 20, 30, 30]))
    assert (row["paired"], row["speed_up"], row["share"]) == pytest.approx((3, 1 / 9, 10 / 35))


def test_a_run_cut_short_pairs_the_seeds_that_it_has(tmp_path):
    rows = ALONE + episodes("helper", [15, 20, 7], "bayes", first_seed=2)
    report = Report(save(tmp_path, rows, planned=15))
    row = report.rows[-1].flat()
    assert (row["episodes"], row["paired"], row["speed_up"], row["share"]) == (3, 2, 1, None)
    assert "Only 7 of 15 episodes" in report.text(200)


def test_an_episode_that_raised_is_charged_before_its_run_alone_is_in(tmp_path):
    report = Report(save(tmp_path, ALONE[:1] + episodes("prior", [10, None])))
    assert report.rows[-1].figures["steps"].value == 55
    assert "2 (1 paired)" in report.text(200)


def test_differences_are_paired_and_from_bayes(tmp_path):
    steps = np.arange(20, 80, 2)
    rows = episodes("none", steps) + episodes("oracle", steps - 10)
    rows += episodes("helper", steps - 8, "mine", **scores(0.75))
    rows += episodes("helper", steps - 5, "bayes", **scores(0.5))
    (row,) = Report(save(tmp_path, rows)).differences
    assert (row.cell.tom, row.facts["versus"]) == ("mine", "bayes")
    for name, gap in {"steps": -3, "share": 0.3, "action_accuracy": 0.25}.items():
        assert row.figures[name] == pytest.approx((gap, gap, gap))


def test_choices_weigh_the_same_in_an_episode_and_episodes_in_a_row(tmp_path):
    short = scores(0) | {"choices": [1, 3] + [0] * 8, "action_accuracy": [1, 0] + [None] * 8}
    rows = episodes("helper", [4], "bayes", **short) + episodes("helper", [99], "bayes", 1, **scores(0.5))
    report = Report(save(tmp_path, rows))
    assert report.rows[0].figures["action_accuracy"].value == (1 / 4 + 0.5) / 2
    (course,) = report.results.courses.values()
    assert [point.value for point in course.curve("action_accuracy")] == [0.75, 0.25] + [0.5] * 8
    assert miscalibration(course.bins("action")) == pytest.approx(0.95 - 0.25)


def test_lines_are_over_the_people_that_every_module_met(tmp_path):
    rows = episodes("helper", [9], "bayes", **scores(1)) + episodes("helper", [9], "ngram", **scores(0.5))
    report = Report(save(tmp_path, rows + episodes("helper", [9], "bayes", person="noisy", **scores(0))))
    ((_, comparison),) = report.comparisons(report.modules)
    assert comparison.courses["bayes"].curve("action_accuracy")[0].value == 1
    assert "rational" in comparison.scope


def recorded(people, each):
    return [
        {"file": "games.jsonl", "tom": "bayes", "person": f"p{person}", "episode": 1 + person * each + game}
        | scores(person % 2)
        | {"steps": 10, "command": "otherminds infer games.jsonl"}
        for person in range(people)
        for game in range(each)
    ]


def test_a_few_recorded_people_have_a_row_each(tmp_path):
    rows = [row.flat() for row in Report(save(tmp_path, recorded(2, 3))).rows]
    assert [(x["person"], x["action_accuracy"], x["success"]) for x in rows] == [
        ("p0", 0, None),
        ("p1", 1, None),
    ]


def test_many_recorded_people_are_resampled_whole(tmp_path):
    row = last_row(tmp_path, recorded(20, 25))
    # Half of 20 people are always predicted. Student's interval is 0.5 ± 0.24, however often each plays.
    assert (row["action_accuracy_low"], row["action_accuracy_high"]) == pytest.approx((0.26, 0.74), abs=0.05)


def test_the_order_in_which_episodes_ran_makes_no_difference(tmp_path):
    rng = np.random.default_rng(0)
    rows = episodes("none", rng.integers(50, 99, 60)) + episodes("oracle", rng.integers(9, 40, 60))
    rows += [
        row | scores(rng.integers(9) / 8) for row in episodes("helper", rng.integers(9, 99, 60), "bayes")
    ]
    shuffled = save(tmp_path / "b", rows, part_size=7, order=rng.permutation(len(rows)))
    assert Report(shuffled).sheets() == Report(save(tmp_path / "a", rows)).sheets()


def test_a_part_that_was_copied_is_refused(tmp_path):
    with pytest.raises(InputError, match="twice"):
        Report(save(tmp_path, ALONE + ALONE))
