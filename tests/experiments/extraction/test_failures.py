"""Whatever a model gets wrong is counted and reported."""

import pytest

import otherminds
from otherminds.scenarios.stories.extraction.text import Line, lines_of, moment, named
from tests.experiments.extraction.stand_in import stand_in
from tests.models import scripted

STORY = "Oda is a potter. Oda finds the kiln cold."
QUESTION = {"story": STORY, "question": "What does Oda think?", "choices": ["It is lit.", "It is out."]}
LABELS = {"1": ["background"], "2": ["Oda sees"]}
SIDES = [("kiln cold", "is out"), ("is lit",)]


def test_a_reply_that_does_not_fit_gives_null_with_a_reason():
    lm = scripted(reply=lambda prompt: "Oda thinks it is out.")
    found = otherminds.answer(**QUESTION, lm=lm)
    assert found.answer is None and "didn't fit" in found.reason and lm.usage.unusable == 1


def test_a_made_up_name_is_refused_and_the_choices_are_weighed_in_words():
    statements = dict.fromkeys(QUESTION["choices"], (None, "thinks", "vase", "attic"))
    lm = stand_in({"asks": "things", "minds": ["Oda"]}, LABELS, sides=SIDES, statements=statements)
    found = otherminds.answer(**QUESTION, lm=lm)
    assert found.answer == "It is out." and found.unread == ("Oda is a potter.",)
    [fallback] = found.fallbacks
    assert "that the text doesn't have" in fallback and (lm.usage.unusable, lm.usage.fallbacks) == (1, 1)


def test_an_event_that_the_text_does_not_bear_out_leaves_its_line_unread():
    statements = {p: (None, "really", "fig", p) for p in ("jar", "tin")} | {"Where is it?": (None,) * 4}
    events = [
        (1, None, "is", "figs", "the jar"),
        (2, "Zed", "puts", "fig", "tin"),
        (9, None, "is", "fig", "tin"),
    ]
    lm = stand_in({"asks": "things", "minds": ["Oda"]}, statements=statements, events=events)
    found = otherminds.answer("The fig is in the jar. Oda hums.", "Where is it?", ["jar", "tin"], lm=lm)
    assert (found.answer, found.unread, lm.usage.unusable) == ("jar", ("Oda hums.",), 1)


def test_events_that_run_to_their_limit_are_not_taken_for_the_whole_story():
    places = dict(zip(QUESTION["choices"], ("potter", "kiln"), strict=True))
    statements = {c: (None, "thinks", "cold", p) for c, p in places.items()} | {
        QUESTION["question"]: (None,) * 4
    }
    events = [(2, "Oda", "opens", None, "kiln")] * 6
    lm = stand_in({"asks": "things", "minds": ["Oda"]}, LABELS, statements=statements, events=events)
    assert "limit of 6 events" in otherminds.answer(**QUESTION, lm=lm).fallbacks[0]


def test_a_variable_with_no_hypotheses_is_left_out_and_said_to_be():
    lm = stand_in({"asks": "emotion", "minds": ["Oda"]}, LABELS, {"belief": ["The same.", "The same."]})
    found = otherminds.answer(**QUESTION, lm=lm)
    assert "Oda's belief" in found.fallbacks[0] and "belief" not in found.explanation.model
    assert (lm.usage.unusable, lm.usage.fallbacks) == (1, 1)


def test_a_model_that_cannot_score_is_asked_for_letters_and_that_is_reported():
    lm = stand_in({"asks": "belief", "minds": ["Oda"]}, LABELS, logprobs="none")
    reply = lm.backend.reply
    lm.backend.reply = lambda p: ("A" if "is out" in p else "B") if p.startswith("Use common") else reply(p)
    found = otherminds.answer(**QUESTION, lm=lm)
    assert found.answer == "It is out." and "can't score" in found.fallbacks[0] and lm.usage.fallbacks == 2


@pytest.mark.parametrize("story", ["", "Oda hums. " * 201, "Oda " * 20_000], ids=len)
def test_an_empty_or_overlong_story_costs_no_call(story):
    lm = scripted()
    assert "A model reads" in otherminds.answer(**QUESTION | {"story": story}, lm=lm).reason and not lm.usage


def test_a_turn_stays_whole_and_a_quotation_finds_its_line():
    lines = lines_of("Oda Lund: “No. Never!”\r\nPim sighs. He says, “Fine. Be off.” He goes.")
    assert lines[:2] == [Line('Oda Lund: "No. Never!"', "Oda Lund"), Line("Pim sighs.")]
    quotes = ("No. Never!", "Fine.", "Fine. Be off", "Not there")
    assert [moment(lines, f"Why “{quote}”?") for quote in quotes] == [1, 3, 4, 5]
    assert named("What? Will met Oda. He left Pim.", 'What does Will mean by "Pim"?', ["He likes Oda"]) == [
        "Oda",
        "Will",
    ]
