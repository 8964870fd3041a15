"""Stories of MuMA-ToM's kind. The stand-in only translates here: every factor is the simulator's."""

import math
from pathlib import Path

import numpy as np
import pytest

import otherminds
from otherminds.sim.attitudes import weigh_dealing
from tests.experiments.extraction.stand_in import stand_in

_, *STORIES = Path(__file__).with_name("dealings.txt").read_text(encoding="utf-8").strip().split("\n\n")
UNDOING = next(story for story in STORIES if "undoing" in story)


def ask(story, **options):
    """The answer, and the choice that is marked as right."""
    title, *rows = (row.split(" | ") for row in story.split("\n"))
    parsed = {text: [tuple(part or None for part in each.split(",")) for each in own] for text, *own in rows}
    statements = {text[2:]: (*own, (None,) * 4)[0] for text, own in parsed.items() if text[0] in "?+-"}
    lines, (question, *choices) = [text for text in parsed if text[0] not in "?+-"], statements
    events = [(number, *event) for number, text in enumerate(lines, 1) for event in parsed[text]]
    minds, pick = title[0].partition(":")[0].split(), "least" if "least" in question else "most"
    lm = stand_in(
        {"asks": "things", "minds": minds, "pick": f"{pick} likely"}, None, None, (), statements, events
    )
    found = otherminds.answer(" ".join(lines), question, choices, lm=lm, **options)
    assert lm.usage.calls == len(choices) + 3 and not (found.fallbacks or found.unread or lm.usage.unusable)
    return found, next(text[2:] for text in parsed if text[0] == "+")


@pytest.mark.parametrize("story", STORIES, ids=lambda story: story.partition("\n")[0])
@pytest.mark.parametrize("discovery", [True, False])
def test_a_dealing_shows_an_attitude_or_a_belief(story, discovery):
    found, right = ask(story, discovery=discovery)
    assert found.answer == right and sorted(found.p)[-1] > sorted(found.p)[-2] + 0.1


def test_a_helper_names_the_right_place_a_hinderer_any_other_and_the_indifferent_seldom_any():
    weigh_dealing(0, -1, 0.0, np.empty(4), chances := np.empty((3, 3)))
    idly = math.exp(-2) / (1 + 3 * math.exp(-2))
    assert chances == pytest.approx(np.array([[1 / 2, 0, 0], [0, 1 / 3, 1 / 3], [idly] * 3]))


def test_the_dealing_is_the_evidence():
    assert ask(UNDOING)[0].explanation.evidence == ("Once he has gone, she drops it in the coal bunker.",)


def test_without_planning_nothing_tells_the_attitudes_apart():
    assert ask(UNDOING, planning=False)[0].p == pytest.approx([1 / 3] * 3)


def test_a_question_of_place_goes_to_the_same_models_as_with_the_built_in_reader():
    story = """Uma: no dealing
Uma stows the awl in the tin and goes. | Uma,puts,awl,tin | Uma,leaves,,
Tal turns up, and shifts it to the drawer. | Tal,enters,, | Tal,puts,awl,drawer
? Where would Uma rummage?
+ tin | ,looks,awl,tin
- drawer | ,looks,awl,drawer"""
    plain = "Uma puts the awl in the tin and leaves. Tal comes in. Tal puts the awl in the drawer."
    found, _ = ask(story)
    built_in = otherminds.answer(plain, "Where will Uma look for the awl?", ["tin", "drawer"])
    assert found.answer == built_in.answer == "tin" and found.p == pytest.approx(built_in.p, abs=0.01)
