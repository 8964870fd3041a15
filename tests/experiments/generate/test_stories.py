import hashlib
import json
import re
from collections import Counter

import pytest

from otherminds.experiments.generate.stories import story
from otherminds.experiments.qa.shortcuts import last_placed, shares
from otherminds.scenarios.household.tales.questions import TYPES
from otherminds.sim.recording import recording_of


@pytest.fixture(scope="module")
def made():
    return [story(seed, 12) for seed in range(4 * len(TYPES))]


def test_each_type_has_its_answer_once_at_every_position_and_every_rank_of_last_mention(made):
    positions, ranks = Counter(), Counter()
    for line, _ in made:
        positions[line["type"], line["choices"].index(line["answer"])] += 1
        ranks[line["type"], sorted(line["choices"], key=line["story"].rindex).index(line["answer"])] += 1
    assert len(positions) == len(ranks) == 4 * len(TYPES)


def test_the_last_place_named_with_the_thing_is_the_answer_at_most_once_in_four(made):
    hits = Counter()
    for line, _ in made:
        scores = last_placed(line["story"], line["question"], line["choices"])
        hits[line["type"]] += shares(scores)[line["choices"].index(line["answer"])]
    del hits["true-belief"]
    assert hits["perception"] == hits["deception"] == max(hits.values()) == 1


def test_every_choice_is_one_word_of_the_story(made):
    for line, _ in made:
        assert len(set(line["choices"]) & set(re.findall(r"\w+", line["story"]))) == 4


def test_a_belief_is_true_or_false_as_its_type_says(made):
    for line, draft in made:
        if line["type"].endswith("-belief"):
            thing = line["question"].split()[-2]
            really = draft.tale.world.summary(draft.tale.states[-1])["things"][thing]
            assert (really == line["answer"]) == (line["type"] == "true-belief")
        if line["type"].endswith("-order"):
            assert line["question"].count("think") == ["se", "th", "fo"].index(line["type"][:2]) + 2


def test_a_longer_story_is_longer():
    short, long = (len(story(0, length, ["false-belief"]).line["story"]) for length in (10, 100))
    assert long > 4 * short


@pytest.mark.parametrize("kind", ["goal", "true-belief", "deception"])
def test_split_evidence_leaves_a_part_to_each(kind):
    line, draft = story(0, 12, [kind], "both")
    recording = recording_of(line["episode"], "", 1)
    assert 0 < len(recording.actions) < draft.tale.tick and recording.goal is None
    if kind == "goal":  # The text has the search, and the recording what the person knows.
        assert "set off" in line["story"] and not any(choice in line["story"] for choice in line["choices"])
    else:  # Only the recording shows where one of them is.
        assert any(name in line["question"] and name not in line["story"] for name in line["people"])


def test_a_recording_alone_asks_the_same_question_with_no_text(made):
    line, draft = story(1, 12, evidence="recording")
    assert line["story"] == "" and len(line["episode"]["actions"]) == draft.tale.tick
    assert all(line[key] == made[1].line[key] for key in ("question", "choices", "answer"))


def test_seeds_give_what_this_version_of_the_generator_gave(made):
    lines = [line for line, _ in made]
    assert (lines[0]["generator"], hashlib.sha256(json.dumps(lines).encode()).hexdigest()[:12]) == (
        1,
        "a0786c6a3d8e",
    )
