"""Conversations of ToMATO's kind: the thought behind an utterance, of five kinds and two orders."""

import pytest

import otherminds
from tests.experiments.extraction.stand_in import stand_in, table

TALKS = table("conversations.txt")
each_talk = pytest.mark.parametrize("talk", TALKS, ids=lambda talk: talk[3])
OTHERS = ("is counting the tiles", "has lunch in mind")


def ask(talk, turns, quoted, minds, labels=None, **options):
    asks, *said, first, second = talk
    lm = stand_in({"asks": asks, "minds": minds}, labels, sides=[(said[0], first), (said[1], second)])
    opening = "She" if len(minds) == 1 else "He thinks that she"
    choices = [f"{opening} {thought}, all told" for thought in (first, second, *OTHERS)]
    question = f'When {minds[0]} says "{quoted}", what is going on in {minds[-1]}?'
    found = otherminds.answer("\n".join(turns), question, choices, lm=lm, **options)
    assert not any(
        said[0] in prompt and said[1] in prompt for prompt in lm.backend.prompts if "Suppose" in prompt
    )
    return choices.index(found.answer), found


def script(earlier, later):
    return [
        'Bram Okoro: "Hello."',
        f'Ines Moreau: "{earlier}."',
        'Bram Okoro: "I see. Go on."',
        'Ines Moreau: "Well."',
        'Bram Okoro: "Take your time."',
        f'Ines Moreau: "{later}."',
        'Bram Okoro: "Is that so?"',
    ]


@each_talk
def test_the_thought_is_that_of_the_quoted_moment(talk):
    turns = script(*talk[1:3])
    assert [ask(talk, turns, f"{quoted}.", ["Ines"])[0] for quoted in talk[1:3]] == [0, 1]


@each_talk
def test_he_goes_by_what_she_had_said_so_far(talk):
    """His own words show nothing, and what she says later is of no help to him."""
    orders = (talk[1:3], talk[2:0:-1])
    assert [ask(talk, script(*order), "I see. Go on.", ["Bram", "Ines"])[0] for order in orders] == [0, 1]


@each_talk
def test_he_is_wrong_about_her_if_he_missed_what_she_said(talk):
    def picked(remark, label):
        turns = [*(f'Ines: "{said}."' for said in talk[1:3]), remark, 'Bram: "Right."']
        return ask(talk, turns, "Right.", ["Bram", "Ines"], {"3": [label]})[0]

    assert picked("A drill drowns that out for Bram.", "Bram missed that") == 0
    assert picked("Bram catches every word.", "Bram noticed that") == 1


def test_the_search_adds_the_nesting_and_the_utterances():
    explanation = ask(TALKS[0], script(*TALKS[0][1:3]), "Is that so?", ["Bram", "Ines"])[1].explanation
    assert "nested" not in explanation.search[0][0] and "emotion" in explanation.search[0][0]
    assert "nested 2 deep" in explanation.model and "utterance" in explanation.model
    assert explanation.evidence == (f'Ines Moreau: "{TALKS[0][2]}."',)


def test_a_longer_horizon_reaches_earlier_turns():
    turns = script(*TALKS[0][1:3])
    near, far = (ask(TALKS[0], turns, "Take your time.", ["Bram", "Ines"], horizon=n)[1] for n in (3, 4))
    assert near.p == pytest.approx([0.25] * 4) and far.p[0] > 0.25 > far.p[1]
    with pytest.raises(otherminds.InputError, match="at least 1"):
        ask(TALKS[0], turns, "Well.", ["Ines"], horizon=0)
