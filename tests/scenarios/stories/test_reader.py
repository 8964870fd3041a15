"""The built-in readers: what each kind of sentence is translated into."""

import pytest

from otherminds.scenarios.stories.reader import read
from otherminds.sim.stories.claims import Knows, Not, Query, Saw, Seeks, Thinks, Wants
from otherminds.sim.stories.events import (
    Approaches,
    Closes,
    Deed,
    Empty,
    Enters,
    Given,
    Leaves,
    Lies,
    Opens,
    Puts,
    Returns,
    Sees,
    SetsOff,
    Stands,
    Takes,
    Tells,
    UnreadableError,
)

SHED = (
    "The cottage is made up of a shed and a loft. The shed boasts three lockers, a kiln and a workbench. "
    "The loft has a locker. A chisel waits in the kiln. Ines and Bram are in the shed."
)
FIRST, SECOND, THIRD = (f"{nth} shed locker" for nth in ("first", "second", "third"))


def after_the_shed(text):
    before, reading = (
        read(story, "Where is the chisel?", ["kiln", "tin"]) for story in (SHED, f"{SHED} {text}")
    )
    assert reading.unread == ()
    return [event for event in reading.events[len(before.events) :] if type(event) is not Deed]


def visits(*places, first=()):
    return [deed("Ines", place) for place in places for deed in (*first, Opens, Closes)]


def a(thing, place, on=False):
    return Lies(thing, place, on, another=True)


SENTENCES = {
    "7 Ines exited the shed.": [Leaves("Ines", "shed")],
    "Ines and Bram wandered into the loft.": [Enters("Ines", "loft"), Enters("Bram", "loft")],
    "Ines goes out to play, and later comes back.": [Leaves("Ines"), Returns("Ines")],
    "Ines went to the loft. Bram followed her.": [Enters("Ines", "loft"), Enters("Bram", "loft")],
    "Bram shifted the chisel to the tin.": [Puts("Bram", "chisel", "tin")],
    "The chisel was put on the workbench by Bram.": [Puts("Bram", "chisel", "workbench", on=True)],
    "Bram takes the chisel out of the kiln and hands it to Ines.": [
        Takes("Bram", "chisel", "kiln"),
        Puts("Bram", "chisel", "Ines"),
    ],
    "Bram carries the chisel to the yard.": [Takes("Bram", "chisel"), Enters("Bram", "yard")],
    "Before leaving, Bram hid the chisel in the tin.": [Puts("Bram", "chisel", "tin"), Leaves("Bram")],
    "Bram secretly moves the chisel to the tin.": [Puts("Bram", "chisel", "tin", secret=True)],
    "Bram moves the chisel to the tin without Ines noticing.": [
        Puts("Bram", "chisel", "tin", missed_by=frozenset({"Ines"}))
    ],
    "While Ines sleeps, Bram moves the chisel to the tin.": [
        Puts("Bram", "chisel", "tin", missed_by=frozenset({"Ines"}))
    ],
    "Bram moves the chisel to the tin. Ines watches through the keyhole.": [
        Puts("Bram", "chisel", "tin", spied_by=frozenset({"Ines"}))
    ],
    "Bram didn't move the chisel to the tin. Ines adores figs.": [],
    "Bram, who was yawning, left.": [Leaves("Bram")],
    "Ines spots the chisel in the kiln.": [Sees("Ines", "chisel", "kiln")],
    '"The chisel is in the tin," Bram told Ines.': [Tells("Bram", "chisel", "tin", ("Ines",))],
    "Bram lied to Ines that he had put the chisel in the tin.": [Tells("Bram", "chisel", "tin", ("Ines",))],
    "Bram publicly insisted that chisel was in the tin.": [Tells("Bram", "chisel", "tin", broadcast=True)],
    "Ines supposes the chisel isn't in the kiln.": [Given(Not(Thinks(("Ines",), "chisel", "kiln")))],
    "Ines is hunting for a chisel.": [Given(Wants("Ines", "chisel"))],
    "Ines sets off to fetch something.": [SetsOff("Ines")],
    "Ines ambles toward the kiln, poised to open it.": [Approaches("Ines", "kiln")],
    "Ines visits the third and first lockers, opening and shutting each in turn.": visits(
        THIRD, FIRST, first=[Approaches]
    ),
    "Ines opens and closes the kiln, then does the same with the second locker.": visits("kiln", SECOND),
    "Ines makes her way to the loft, where she opens a locker and closes its door.": [
        Enters("Ines", "loft"),
        *visits("locker"),
    ],
    "The first two lockers are bare, whereas the last one is crammed with a rasp and two awls.": [
        Empty(FIRST),
        Empty(SECOND),
        a("rasp", THIRD),
        a("awls", THIRD),
    ],
    "The leftmost locker is bare, and the right-most one holds a rasp.": [Empty(FIRST), a("rasp", THIRD)],
    "On the workbench sits a vice, and inside the kiln, there's a pot.": [
        a("vice", "workbench", on=True),
        a("pot", "kiln"),
    ],
    "The 2nd locker holds a rasp, as does the kiln.": [a("rasp", SECOND), a("rasp", "kiln")],
    "The kiln contains a pot and the third locker a rasp.": [a("pot", "kiln"), a("rasp", THIRD)],
    "The first locker holds a rasp, and the other lockers contain no items.": [
        a("rasp", FIRST),
        Empty(SECOND),
        Empty(THIRD),
    ],
    "The first locker carries a rasp, while the other has an awl.": [a("rasp", FIRST), a("awl", SECOND)],
    "A rasp is in the kiln, and another one in the third locker.": [a("rasp", "kiln"), a("rasp", THIRD)],
    "A vice and a rasp adorn the workbench.": [a("vice", "workbench", True), a("rasp", "workbench", True)],
    "Ines opens and closes the lockers.": visits(FIRST, SECOND, THIRD),
    "Ines opens and closes several lockers: the third and first.": visits(THIRD, FIRST),
    "After this routine, Ines takes a look in the kiln, only to shut it.": visits("kiln"),
    "Ines stands before the kiln, ready to open it.": [Approaches("Ines", "kiln")],
    "The tin is in the loft. The awl is shut away in the tin.": [
        Stands("tin", "loft"),
        Lies("awl", "tin", secret=True),
    ],
}


@pytest.mark.parametrize("text", SENTENCES)
def test_a_sentence_becomes_its_events(text):
    assert after_the_shed(text) == SENTENCES[text]


@pytest.mark.parametrize(
    ("question", "choices", "claim"),
    [
        ("Where is the chisel really?", ["the kiln", "tin"], Thinks((), "chisel", "kiln")),
        (
            "Where does Ines believe Bram thinks it is?",
            ["Kiln", "tin"],
            Thinks(("Ines", "Bram"), "chisel", "kiln"),
        ),
        (
            "Where will Ines look for her chisel?",
            ["In the 3rd locker.", "tin"],
            Seeks(("Ines",), "chisel", THIRD),
        ),
        ("Where did Bram last see the chisel?", ["kiln", "tin"], Saw(("Bram",), "chisel", "kiln")),
        ("Does Bram know where the chisel is?", ["No", "Yes"], Not(Knows(("Bram",), "chisel"))),
        ("What is Ines trying to find?", ["some chisels", "a pot"], Wants("Ines", "chisel")),
        ("Where does Ines think Bram is?", ["loft", "shed"], Thinks(("Ines",), "Bram", "loft")),
        ("Who knows where the chisel is?", ["Bram", "Ines"], Knows(("Bram",), "chisel")),
        (
            "What does Bram believe?",
            ["It is in the kiln.", "It is in the tin."],
            Thinks(("Bram",), "chisel", "kiln"),
        ),
        ("When Bram comes back, where will he look?", ["kiln", "tin"], Seeks(("Bram",), "chisel", "kiln")),
        ("Which is true?", ["Bram wants a chisel.", "Bram wants a pot."], Wants("Bram", "chisel")),
    ],
)
def test_a_question_and_a_choice_become_a_claim(question, choices, claim):
    assert read(SHED, question, choices).query.choices[0] == claim


def test_a_question_may_suppose_something_and_ask_for_the_least_likely():
    question = "If Ines thinks there is no pot inside the kiln, which of these is least likely?"
    assert read(SHED, question, ["Ines wants a pot.", "Ines wants a chisel."]).query == Query(
        (Wants("Ines", "pot"), Wants("Ines", "chisel")), (Not(Thinks(("Ines",), "pot", "kiln")),), least=True
    )


def test_names_may_be_words_that_the_readers_know():
    story = "Will and Hope entered the toy store. The watch is in the cake stand. "
    story += "Will moved the watch to the can."
    assert read(story, "Where will Will look for the watch?", ["can", "cake_stand"]).events == (
        Enters("Will", "toy store"),
        Enters("Hope", "toy store"),
        Lies("watch", "cake stand"),
        Puts("Will", "watch", "can"),
    )


@pytest.mark.parametrize(
    ("who", "thing", "place"),
    [
        ("Prof. Chen", "tea set", "trash can"),
        ("Juan de la Cruz", "bus pass", "chest of drawers"),
        ("Zoë O'Neil", "USB stick", "étagère"),
        ("An", "pack of gum", "TV stand"),
    ],
)
def test_names_may_have_several_words(who, thing, place):
    story = f"{who} entered the den. {who} moved the {thing} to the {place}. The {place} is in the den. "
    story += f"{who} publicly claimed that {thing} is in the tin now."
    reading, who = (
        read(story, f"Where does {who} think the {thing} is?", [place, "tin"]),
        who.replace(".", ""),
    )
    assert reading.query.choices[0] == Thinks((who,), thing, place)
    assert reading.events[1::2] == (Puts(who, thing, place), Tells(who, thing, "tin", broadcast=True))


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_side_may_name_a_place_or_only_say_how_they_are_counted(side):
    story = (
        f"{SHED} Ines puts the key in the {side} drawer. Bram takes the key from the {side} drawer. "
        "He puts it in the second locker from the left."
    )
    last = read(story, "Where is the key?", ["kiln", "second locker"]).events[-1]
    assert last == Puts("Bram", "key", SECOND)


@pytest.mark.parametrize("place", ["left drawer", "right drawer", "left stand", "right display case"])
@pytest.mark.parametrize(
    "opening", ["First, Bram", "At last Bram", "A second later, Bram", "Bram opens the first locker and"]
)
def test_an_ordinal_elsewhere_in_the_sentence_leaves_a_side_in_its_name(opening, place):
    story = (
        f"{SHED} The key is in the {place}. {opening} takes the key from the {place} and puts it in the tin."
    )
    assert read(story, "Where is the key?", [place, "tin"]).events[-1] == Puts("Bram", "key", "tin")


@pytest.mark.parametrize("opening", ["Counting from the left Bram", "From the left, Bram"])
def test_the_side_of_the_count_may_come_first(opening):
    reading = read(
        f"{SHED} {opening} puts the key in the second locker.", "Where is the key?", ["tin", "second locker"]
    )
    assert reading.events[-1] == Puts("Bram", "key", SECOND)


def test_a_sentence_that_cannot_be_read_is_reported():
    story = f"{SHED} Rain drummed on the roof all night. Bram might leave. The kiln holds no pot."
    unread = read(story, "Where is the chisel?", ["kiln", "tin"]).unread
    assert unread == ("Rain drummed on the roof all night.", "Bram might leave.", "The kiln holds no pot.")


@pytest.mark.parametrize(
    ("more", "question", "reason"),
    [
        ("Bram teleported the chisel into the tin.", "Where is the chisel?", "may change the answer"),
        ("Bram teleported it into the tin.", "Where is the chisel?", "may change the answer"),
        ("Bram dreamt that the chisel was in the tin.", "Where is the chisel?", "may change the answer"),
        ("The loft has 999 bins.", "Where is the chisel?", "limit of 1,000 places"),
        ("Bram opens the first locker from the right.", "Where is the chisel?", "Count places from the left"),
        ("Counting from the right, Bram opens the first locker.", "Where is the chisel?", "Count places"),
        ("The lockers are numbered from the right.", "Where is the chisel?", "Count places"),
        ("The first locker from his far right holds a pot.", "Where is the chisel?", "Count places"),
        ("Bram opens locker 1 from the right-hand side.", "Where is the chisel?", "Count places"),
        ("", "Is the chisel in the 2nd locker from the right?", "Count places from the left"),
        ("", "How does Bram feel?", "can't read the question"),
        ("", "Where does Koji think the chisel is?", "Koji isn't in the story"),
        ("", "Where is the hammer?", "says anything of the hammer"),
    ],
)
def test_what_cannot_be_read_gives_a_reason_and_no_guess(more, question, reason):
    with pytest.raises(UnreadableError, match=reason):
        read(f"{SHED} {more}", question, ["kiln", "tin"])


@pytest.mark.parametrize(
    "place",
    [
        "second to last locker",
        "2nd-to-last locker",
        "second last locker",
        "next to last locker",
        "penultimate locker",
        "last locker but one",
        "second rightmost locker",
        "second locker from the end",
        "first locker on the right",
        "first locker to his right and leaves",
        "tin. The first locker on the right holds a pot",
        "tin. The second locker from the end contains a pot",
    ],
)
def test_every_way_to_count_backwards_is_refused(place):
    with pytest.raises(UnreadableError, match="Count places from the left"):
        read(f"{SHED} Bram moves the chisel to the {place}.", "Where is the chisel?", ["kiln", "tin"])


@pytest.mark.parametrize(
    ("sentence", "place"),
    [
        ("Bram moves the chisel to the last locker on the right.", THIRD),
        ("Bram moves the chisel to the first locker on the left.", FIRST),
        ("Bram moves the chisel from the first locker to the right drawer.", "right drawer"),
        ("Bram moves the chisel from the first locker to the rightmost locker.", THIRD),
        ("First Bram puts the chisel in the tin on the right.", "tin"),
        ("Bram moves the chisel to the first locker from the end table.", FIRST),
    ],
)
def test_a_side_that_counts_nothing_backwards_is_read(sentence, place):
    assert read(f"{SHED} {sentence}", "Where is the chisel?", [place, "kiln"]).events[-1].place == place
