"""Stories from text to answer. The expected answers are worked out by hand, or by brute force."""

import itertools
import json
import random

import pytest

from otherminds.errors import InputError
from otherminds.experiments.answering import answer

TINS = ["tin", "jar", "pot"]
LEFT = "Ines, Bram and Koji are in the den. Ines puts the key in the tin. Ines leaves. "
MOVED = LEFT + "Bram moves the key to the jar. "
SHED = (
    "The shed has a locker, a kiln, a bench and four bins. The kiln holds a pot. The locker holds a rasp. "
    "The second bin holds an awl. A vice is on the bench. Ines is in the shed. "
)


@pytest.mark.parametrize(
    ("story", "question", "expected"),
    [
        (MOVED, "Where is the key?", "jar"),
        (MOVED, "Where was the key at the beginning?", "tin"),
        ("Bram moves the key from the pot to the jar.", "Where was the key at the beginning?", "pot"),
        (MOVED + "Ines comes back.", "Where will Ines look for the key?", "tin"),
        (MOVED + "Ines comes back and opens the jar.", "Where will Ines look for the key?", "jar"),
        (MOVED, "Where does Koji think that Ines will look for the key?", "tin"),
        (MOVED + "Ines watches through the window.", "Where does Ines think the key is?", "jar"),
        (MOVED + "Ines watches through the window.", "Where does Bram think Ines thinks the key is?", "tin"),
        (LEFT + "Bram secretly moves the key to the jar.", "Where does Koji think the key is?", "tin"),
        (MOVED + "Bram tells Ines that the key is in the pot.", "Where does Ines think the key is?", "pot"),
        (MOVED + "Bram tells Ines that the key is in the pot.", "Where does Bram think the key is?", "jar"),
        (MOVED + "Bram tells Ines that the key is in the pot.", "Where did Ines last see the key?", "tin"),
        (MOVED + "Ines comes back and opens the tin.", "Where did Ines last see the key?", "tin"),
        (MOVED + "Bram tells Ines the key is in the pot.", "Where does Ines think Bram thinks it is?", "pot"),
        (MOVED + "Bram tells Ines the key is in the pot.", "Where does Koji think Ines thinks it is?", "tin"),
        (MOVED + "Ines tells Koji that the key is in the pot.", "Where does Koji think the key is?", "jar"),
    ],
)
def test_beliefs_follow_what_each_person_saw_and_was_told(story, question, expected):
    found = answer(story, question, TINS)
    assert (found.answer, found.unread) == (expected, ())
    assert max(found.p) > 0.95 and sum(found.p) == pytest.approx(1)


@pytest.mark.parametrize(("where", "expected"), [("to the jar", "tin"), ("onto the tray", "tray")])
def test_someone_who_walks_in_sees_what_is_on_surfaces_and_not_in_containers(where, expected):
    story = f"{LEFT}Bram moves the key {where}. Ines enters the den."
    assert answer(story, "Where will Ines look for the key?", ["tin", "jar", "tray"]).answer == expected


@pytest.mark.parametrize(("who", "expected"), [("Ines", "no"), ("Koji", "yes")])
def test_knowing_is_believing_the_truth(who, expected):
    assert answer(MOVED, f"Does {who} know where the key is?", ["yes", "no"]).answer == expected


@pytest.mark.parametrize("seed", range(6))
def test_nested_beliefs_match_a_brute_force_count_of_witnesses(seed):
    rng, people, boxes = random.Random(seed), ["Ines", "Bram", "Koji", "Noor"], [f"box_{n}" for n in range(9)]
    inside, story = set(people), ["Ines, Bram, Koji and Noor are in the den.", "The key is in the box_0."]
    seen = [(set(inside), boxes[0])]
    for box in boxes[1:]:
        who = rng.choice(people)
        story.append(f"{who} {'leaves' if who in inside else 'comes back'}.")
        inside ^= {who}
        if inside:
            story.append(f"{rng.choice(sorted(inside))} puts the key in the {box}.")
            seen.append((set(inside), box))
    for order in range(1, 5):
        chain = rng.sample(people, order)
        question = f"Where does {' think that '.join(chain)} think the key is?"
        expected = [box for witnesses, box in seen if witnesses >= set(chain)][-1]
        chosen, full = (answer(" ".join(story), question, boxes, discovery=d) for d in (True, False))
        assert chosen.answer == full.answer == expected
        assert chosen.evaluations < full.evaluations


@pytest.mark.parametrize(
    ("deeds", "question", "choices"),
    [
        ("She opens the kiln and shuts it.", "What does Ines want?", ["a rasp", "a pot"]),
        ("She heads for the first bin.", "What does Ines want?", ["a rasp", "a vice"]),
        ("She takes the pot from the kiln.", "What does Ines want?", ["a pot", "a rasp"]),
        (
            "She heads for the kiln.",
            "If Ines thinks no pot is in the kiln, what does she want?",
            ["an awl", "a pot"],
        ),
        (
            "She heads for the kiln.",
            "If Ines wants the awl, where does she think it is?",
            ["kiln", "second bin"],
        ),
    ],
)
def test_goals_and_guesses_are_inferred_from_actions(deeds, question, choices):
    found, blind = (answer(SHED + deeds, question, choices, planning=p) for p in (True, False))
    assert found.p[0] > 0.9 and blind.p[0] < 0.6 + 0.4 * ("no pot" in question)
    assert deeds in found.explanation.evidence


def test_without_belief_tracking_everyone_knows_the_truth():
    assert answer(MOVED, "Where will Ines look for the key?", TINS, beliefs=False).answer == "jar"


def test_the_model_holds_only_what_the_question_needs():
    story = MOVED + "Bram tells Ines that the key is in the pot."
    questions = [
        "Where is the key?",
        "Where does Koji think it is?",
        "Where does Ines think Bram thinks it is?",
    ]
    truth, sight, hearsay = (answer(story, question, TINS).explanation for question in questions)
    assert "belief" not in truth.model
    assert "belief" in sight.model and "utterance" not in sight.model and "nested" not in sight.model
    assert "utterance" in hearsay.model and "nested 2 deep" in hearsay.model
    assert hearsay.hypotheses[0][0] == "Ines thinks that Bram thinks that the key is in the pot"
    assert hearsay.evidence == ("Bram tells Ines that the key is in the pot.",)


def test_the_order_of_the_choices_changes_nothing():
    story, question = (
        "Ines is in the hall. Bram is in the den. Bram puts the key in the tin.",
        "Where will Ines look?",
    )
    found = [(order, answer(story, question, order)) for order in itertools.permutations(TINS)]
    assert len({ours.answer for _, ours in found}) == 1
    assert len({round(ours.p[order.index("jar")], 9) for order, ours in found}) == 1
    assert max(found[0][1].p) < 0.9


def test_the_work_grows_no_faster_than_the_story():
    chapter = "Bram puts the key in the jar. Bram puts the key in the pot. "
    short, long = (answer(LEFT + chapter * n, "Where does Ines think the key is?", TINS) for n in (13, 130))
    assert short.answer == long.answer == "tin" and long.evaluations < 13 * short.evaluations


def test_a_story_that_cannot_be_read_has_a_reason_and_no_answer():
    found = answer(
        "The storm broke at dusk, and hope broke with it.", "What does Noor feel?", ["fear", "joy"]
    )
    assert (found.answer, found.p, found.explanation) == (None, None, None)
    assert found.reason and len(found.unread) == 1


def test_bad_arguments_are_refused():
    with pytest.raises(InputError, match="as a list"):
        answer(MOVED, "Where is the key?", "tin, jar")


@pytest.mark.parametrize(("name", "target"), [("tomi", 0.95), ("hi-tom", 0.92), ("mmtom-qa", 0.92)])
def test_the_sample_of_each_benchmark_meets_its_target(outside_data, name, target):
    lines = (outside_data / "stories" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    marks = [
        answer(q["story"], q["question"], q["choices"]).answer == q["answer"] for q in map(json.loads, lines)
    ]
    assert sum(marks) >= target * len(marks)
