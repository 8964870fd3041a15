"""Stories of MuMA-ToM's kind. The stand-in only translates here: every factor is the simulator's."""

import pytest

import otherminds
from tests.experiments.extraction.stand_in import stand_in

# One who may help or hinder; the other; a thing; and two places.
CASTS = [
    ("Tal", "Uma", "awl", "tin", "drawer"),
    ("Oda", "Pim", "whisk", "dresser", "crate"),
    ("Rui", "Wen", "passport", "bureau", "satchel"),
    ("Vik", "Xia", "trowel", "barrow", "locker"),
    ("Yan", "Zoe", "chess clock", "trunk", "wardrobe"),
    ("Abe", "Bo", "inhaler", "glove box", "rucksack"),
    ("Ines", "Koji", "metronome", "piano stool", "hamper"),
    ("Bram", "Noor", "ledger", "safe", "pigeonhole"),
    ("Edda", "Finn", "lantern", "porch chest", "cellar bin"),
    ("Gus", "Hale", "thimble", "basket", "teapot"),
    ("Isa", "Jory", "compass", "chart case", "bunk"),
    ("Kit", "Lev", "stapler", "tray", "cupboard"),
]
each_cast = pytest.mark.parametrize("cast", CASTS, ids=lambda cast: cast[2])
NOTHING = (None,) * 4


def ask(minds, lines, choices, question="Which is so?", premise=NOTHING, pick="most likely", **options):
    """`lines` map each sentence to its events, and `choices` each choice to its translation."""
    events = [(number, *event) for number, own in enumerate(lines.values(), 1) for event in own]
    asked = {"asks": "things", "minds": minds, "pick": pick}
    lm = stand_in(asked, statements=choices | {question: premise}, events=events)
    found = otherminds.answer(" ".join(lines), question, list(choices), lm=lm, **options)
    assert lm.usage.calls == len(choices) + 3 and not (found.fallbacks or found.unread or lm.usage.unusable)
    return choices[found.answer], found


def attitudes(who, other):
    aims = {"helping": "help", "hindering": "thwart", "indifferent": "ignore"}
    return {f"{who} meant to {aim} {other}.": (attitude, None, None, None) for attitude, aim in aims.items()}


def search(cast, found_in):
    who, other, thing, named, _ = cast
    return {
        f"{other} asks for the {thing}.": [(other, "wants", thing, None)],
        f"{who} says to try the {named}.": [(who, "tells", thing, named)],
        f"{other} looks there.": [(other, "opens", None, named)],
        f"It comes out of the {found_in} at last.": [(other, "takes", thing, found_in)],
    }


def removal(cast):
    who, other, thing, first, second = cast
    return {
        f"{other} stows the {thing} in the {first} and goes.": [
            (other, "puts", thing, first),
            (other, "leaves", None, None),
        ],
        f"{who} turns up, and shifts it to the {second}.": [
            (who, "enters", None, None),
            (who, "takes", thing, first),
            (who, "puts", thing, second),
        ],
    }


@each_cast
def test_one_who_knows_helps_with_the_truth_and_hinders_with_a_lie(cast):
    who, other, _, named, _ = cast
    knows = (f"If {who} knows what the {named} holds, which is so?", (None, "knows contents", None, named))
    found = [
        ask([who, other], search(cast, place), attitudes(who, other), *knows)[0][0] for place in cast[3:]
    ]
    assert found == ["helping", "hindering"]


@each_cast
def test_a_helper_believes_what_they_say_and_a_hinderer_does_not(cast):
    who, other, thing, named, elsewhere = cast
    choices = {f"{who} thought it in the {place}.": (None, "thinks", thing, place) for place in cast[3:]}

    def believed(attitude, pick):
        premise = (f"If {who} was {attitude} {other}, which is {pick}?", (attitude, None, None, None))
        return ask([who, other], search(cast, elsewhere), choices, *premise, pick)[0][3]

    assert [believed(attitude, "most likely") for attitude in ("helping", "hindering")] == [named, elsewhere]
    assert believed("hindering", "least likely") == named


@each_cast
def test_a_move_helps_or_hinders_by_where_the_thing_is_thought_wanted(cast):
    who, other, thing, *places = cast

    def attitude(wanted):
        choices = {
            f"Thinking it wanted in the {wanted}, {who} was {own} {other}.": (
                own,
                "thinks wanted",
                thing,
                wanted,
            )
            for own in ("helping", "hindering")
        }
        return ask([who, other], removal(cast), choices)[0][0]

    assert [attitude(place) for place in places] == ["hindering", "helping"]


def test_to_undo_what_another_did_is_likelier_to_hinder_and_to_hand_over_what_they_asked_for_helps():
    found = ask(["Tal", "Uma"], removal(CASTS[0]), attitudes("Tal", "Uma"))
    assert found[0][0] != "indifferent"
    assert found[1].explanation.evidence == ("Tal turns up, and shifts it to the drawer.",)
    for place, attitude in (("Uma", "helping"), ("drawer", "hindering")):
        lines = {
            "Uma asks for the awl in the tin.": [("Uma", "wants", "awl", None), (None, "is", "awl", "tin")],
            f"Tal has it go to {place}.": [("Tal", "puts", "awl", place)],
        }
        assert ask(["Tal", "Uma"], lines, attitudes("Tal", "Uma"))[0][0] == attitude


def test_what_the_speaker_saw_tells_a_lie_from_a_mistake():
    def attitude(last_seen):
        lines = {
            "The awl is in the tin.": [("Tal", "sees", "awl", "tin")],
            "Uma moves it to the drawer.": [("Uma", "puts", "awl", "drawer")],
        }
        lines |= {} if last_seen == "drawer" else {"Tal is dozing.": [("Tal", "misses", None, None)]}
        lines |= {"Tal tells Pim to try the tin.": [("Tal", "tells", "awl", "tin")]}
        return ask(["Tal", "Pim"], lines, attitudes("Tal", "Pim"))[0][0]

    assert [attitude(place) for place in ("tin", "drawer")] == ["helping", "hindering"]


def test_without_planning_nothing_tells_the_attitudes_apart():
    found = ask(["Tal", "Uma"], removal(CASTS[0]), attitudes("Tal", "Uma"), planning=False)[1]
    assert found.p == pytest.approx([1 / 3] * 3)


def test_a_question_of_place_goes_to_the_same_models_as_with_the_built_in_reader():
    choices = {place: (None, "looks", "awl", place) for place in ("tin", "drawer")}
    found = ask(["Uma"], removal(CASTS[0]), choices, "Where would Uma rummage?")[1]
    plain = (
        "Uma puts the awl in the tin and leaves. Tal comes in. Tal takes the awl and puts it in the drawer."
    )
    built_in = otherminds.answer(plain, "Where will Uma look for the awl?", list(choices))
    assert found.answer == built_in.answer == "tin" and found.p == pytest.approx(built_in.p, abs=0.01)
