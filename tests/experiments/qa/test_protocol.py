import re
from collections import Counter
from random import Random

import pytest

from otherminds.experiments.qa import results
from otherminds.experiments.qa.items import item, sample, shuffled
from otherminds.experiments.qa.perturbations import irrelevant, people, rename, reorder
from otherminds.experiments.qa.running import Outcome
from otherminds.experiments.qa.shortcuts import last_placed, shares
from otherminds.lm.usage import Usage
from otherminds.tom.auto.answer import Answer

STORY = "1 Uma and Piet entered the shed.\n2 The fig is in the red_tub.\n"
STORY += "3 Piet left.\n4 Uma moved the fig to the tub."


def asked(story=STORY, question="Where will Piet look for the fig?", choices=("red_tub", "tub"), **groups):
    return item(choices[0], groups, story=story, question=question, choices=list(choices))


def test_a_shuffle_keeps_nothing_of_the_files_order():
    first, last = (
        [shuffled(asked(f"Story {n}.", choices=order), 0).question.choices for n in range(200)]
        for order in ("abc", "cba")
    )
    assert first == last
    assert all(50 < count < 85 for count in Counter(choices[0] for choices in first).values())


def test_a_sample_is_proportional_seeded_and_nested():
    items = [asked(f"Story {n}.", type="rare" if n < 20 else "common") for n in range(100)]
    few = sample(items, 10, 1)
    assert Counter(each.groups["type"] for each in few) == {"rare": 2, "common": 8}
    assert few == sample(items, 10, 1) != sample(items, 10, 2)
    assert all(each in sample(items, 30, 1) for each in few)
    assert sample(items, 1000, 1) == items


def test_renaming_is_one_to_one_and_carries_the_answer_along():
    before = asked()
    after = rename(before, Random(0))
    old, new = (
        re.findall(r"\w+", f"{each.question.story} {each.question.question}") for each in (before, after)
    )
    swaps = {(a, b) for a, b in zip(old, new, strict=True) if a != b}
    assert sorted(a for a, _ in swaps) == ["Piet", "Uma", "fig", "red_tub", "tub"]
    assert len({b for _, b in swaps} - set(old)) == 5
    assert after.answer == dict(swaps)["red_tub"] == after.question.choices[0]


def test_only_people_are_taken_for_people():
    story = 'Uma bakes in Lisbon. Meanwhile, Piet moved it. Saturdays are busy.\nAda Rao: "Well, it rained."'
    assert people(asked(story, "Does Uma know?")) == ["Ada", "Piet", "Uma"]


def test_reordering_moves_every_choice():
    for seed in range(5):
        choices = reorder(asked(choices="abcd"), Random(seed)).question.choices
        assert sorted(choices) == list("abcd") and all(map(str.__ne__, choices, "abcd"))


def test_irrelevant_sentences_leave_the_story_in_order_and_stay_out_of_quotes():
    lines = [line.split(" ", 1) for line in irrelevant(asked(), Random(0)).question.story.split("\n")]
    own = [line.split(" ", 1)[1] for line in STORY.split("\n")]
    assert [number for number, _ in lines] == list("1234567")
    assert [text for _, text in lines if text in own] == own
    quote = '"Look in the shed. Then look in the loft. Good luck."'
    for seed in range(5):
        assert quote in irrelevant(asked(f"Uma waved. Piet said, {quote}"), Random(seed)).question.story


def test_shortcuts_share_a_tie():
    question = asked(
        "The fig left the red pot for the tin.", "Is it in a pot?", ["tin", "red pot", "tub", "box"]
    )
    marks = {name: list(each) for name, each in results.shortcut_marks([question]).items()}
    assert marks == {"chance": [0.25], "overlap": [0], "last-mentioned": [1], "last-placed": [0.25]}


def test_the_place_last_named_with_the_thing_need_not_be_the_last_named():
    story = "The fig is in the tin. Uma moved the fig to the jar. Uma moved the pea to the tin."
    assert shares(last_placed(story, "Where was the fig at the beginning?", ["tin", "jar"])) == [0, 1]


def test_null_is_wrong_and_calibration_is_as_worked_out_on_paper():
    answers = [Answer("red_tub", (0.8, 0.2)), Answer("tub", (0.2, 0.8)), Answer(None, None, "Unreadable.")]
    items, outcomes = [asked()] * 3, [Outcome(answer, 0, Usage()) for answer in answers]
    assert list(results.marks(items, outcomes)) == [1, 0, 0]
    assert results.quality(items, outcomes) == pytest.approx((1, 0, (0.08 + 1.28 + 0.5) / 3, 0.3))
