"""Whatever the text, and whatever a model makes of it, there is an answer or a reason, and no traceback."""

from random import Random

import pytest

from otherminds.experiments.answering import answer
from otherminds.scenarios.stories.lexicon import GRAMMAR, MARKS, NOISE, ORDINALS, VERBS
from tests.experiments.extraction.stand_in import stand_in
from tests.scenarios.stories.test_reader import SENTENCES, SHED

WORDS = sorted({*GRAMMAR, *MARKS, *NOISE, *ORDINALS, *VERBS})
NOUNS = "Ines Bram Koji Ines's chisel kiln lockers shed loft tin other others door 3 0th é 明 _ ' \" . , :"
QUESTIONS = [
    ("Where does Ines think that Bram will look for the chisel?", ["kiln", "the third locker", "Bram"]),
    ("Where was the chisel at the beginning?", ["kiln", "loft"]),
    ("Does Bram know where the chisel is?", ["yes", "no"]),
    ("Where does Ines think Bram is?", ["shed", "loft"]),
    ("If Ines thinks no pot is in the kiln, which is true?", ["Ines wants a pot.", "Ines wants a chisel."]),
    ("If Bram wants the chisel, where did he last see it?", ["kiln", "tin"]),
]


def garbled(text, rng):
    words = text.split()
    for _ in range(rng.choice([0, 0, 1, 2, 5])):
        at = rng.randrange(len(words) + 1)
        words[at : at + rng.randrange(3)] = [rng.choice(rng.choice([WORDS, NOUNS.split(), words]))]
    return " ".join(words)


def is_sound(found, choices):
    if found.answer is None:
        return found.p is None and bool(found.reason)
    return found.answer in choices and min(found.p) >= 0 and sum(found.p) == pytest.approx(1)


def test_a_garbled_story_or_question_has_an_answer_or_a_reason(seeds=range(200)):
    answered = 0
    for rng in map(Random, seeds):
        story = " ".join([SHED, *(garbled(text, rng) for text in rng.sample(list(SENTENCES), 3))])
        question, choices = rng.choice(QUESTIONS)
        if rng.random() < 0.3:
            question, *choices = (garbled(text, rng) for text in (question, *choices))
        found = answer(story, question, choices, beliefs=rng.random() < 0.9, discovery=rng.random() < 0.8)
        assert is_sound(found, choices) and all(sentence in story for sentence in found.unread), story
        answered += found.answer is not None
    assert answered > len(seeds) / 4


def test_any_translation_that_fits_its_schema_has_an_answer_or_a_reason(seeds=range(60)):
    story, choices = "Tal and Uma have an awl, a tin, a jar and a shed. They talk. They part.", ["A", "B"]
    names, people = ["awl", "awl", "tin", "jar", "shed", "Tal", "Uma"], ["Tal", "Uma"]
    claims = ["thinks", "thinks not", "looks", "really", "wants", "thinks wanted", "knows contents", None]
    deeds = "is enters leaves opens takes puts puts sees tells tells wants misses"
    for rng in map(Random, seeds):
        pick, attitudes = rng.choice, rng.choice([[None], [None, "helping", "hindering", "indifferent"]])
        statements = {text: (pick(attitudes), pick(claims), pick(names), pick(names)) for text in "AB?"}
        events = [
            (pick([1, 2, 3]), pick([*people, "awl"]), pick(deeds.split()), pick(names), pick([*names, None]))
            for _ in range(rng.randrange(7))
        ]
        asked = {"asks": "things", "minds": rng.sample(people, pick([1, 2, 2]))}
        labels = {number: [pick(["happens", "background", f"{asked['minds'][0]} does"])] for number in "123"}
        lm = stand_in(asked, labels, statements=statements, events=events)
        assert is_sound(answer(story, "?", choices, lm=lm), choices), (statements, events)
