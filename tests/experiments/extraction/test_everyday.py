"""Stories of BigToM's kind: the world changes, and someone does or doesn't find out."""

import pytest

import otherminds
from tests.experiments.extraction.stand_in import stand_in, table

STORIES = table("everyday.txt")
each_story = pytest.mark.parametrize("story", STORIES, ids=lambda story: story[0])


def ask(story, ending, label, asks, minds=None, **options):
    """Which state the answer goes by: 0 is the first, and 1 the changed one. The factors never vary."""
    who, aim, seen, change, *states, stays, adapts = story
    beliefs = [f"{who} believes that {state}." for state in states]
    lines = {
        f"{who} wants to {aim}.": [f"{who} wants"],
        f"{who} sees {seen}.": [f"{who} sees"],
        f"{change}.": ["happens"],
        ending: label,
    }
    lm = stand_in(
        {"asks": asks, "minds": minds or [who]},
        {str(number): own for number, own in enumerate(lines.values(), 1)},
        {"belief": beliefs},
        [(seen, states[0], stays), (change, states[1], adapts)],
    )
    choices = [f"{who} will {plan}." for plan in (stays, adapts)] if asks == "intention" else beliefs
    question = f"What is in the mind of {' and '.join(minds or [who])}?"
    found = otherminds.answer(" ".join(lines), question, choices, lm=lm, **options)
    factors = [prompt for prompt in lm.backend.prompts if prompt.endswith("That is")]
    assert factors and not any(question in p or (seen in p and change in p) for p in factors)
    assert not (found.fallbacks or lm.usage.unusable or lm.usage.fallbacks)
    return choices.index(found.answer), found


def noticing(story, noticed):
    who = story[0]
    if noticed:
        return f"{who} is there when it happens.", [f"{who} noticed that"]
    return f"{who} is away when it happens.", [f"{who} missed that"]


@each_story
@pytest.mark.parametrize("asks", ["belief", "intention"])
def test_belief_and_plan_follow_a_change_only_if_it_was_noticed(story, asks):
    assert [ask(story, *noticing(story, noticed), asks)[0] for noticed in (False, True)] == [0, 1]


@each_story
def test_an_action_shows_whether_the_change_was_noticed(story):
    who, deeds = story[0], story[-2:]
    assert [ask(story, f"{who} goes to {deed}.", [f"{who} does"], "belief")[0] for deed in deeds] == [0, 1]


def test_a_missed_change_is_still_a_fact_and_leaves_knowledge_as_it_was():
    missed = noticing(STORIES[0], False)
    assert [ask(STORIES[0], *missed, asks)[0] for asks in ("knowledge", "fact")] == [0, 1]


def test_without_beliefs_everyone_knows_the_truth():
    assert ask(STORIES[0], *noticing(STORIES[0], False), "belief", beliefs=False)[0] == 1


def test_without_planning_an_action_is_no_evidence():
    deeds = [f"Oda goes to {deed}." for deed in STORIES[0][-2:]]
    first, second = (ask(STORIES[0], deed, ["Oda does"], "belief", planning=False)[1].p for deed in deeds)
    assert first == second


def test_a_change_counts_in_a_nested_belief_only_if_both_noticed_it():
    both = ("Oda and Pim look on.", ["Oda noticed that", "Pim noticed that"])
    one = ("Oda looks on, with Pim out.", ["Oda noticed that", "Pim missed that"])
    assert [ask(STORIES[0], *ending, "belief", ["Pim", "Oda"])[0] for ending in (one, both)] == [0, 1]


def test_a_plan_is_explained_by_a_proposed_belief_and_what_was_missed():
    ending, label = noticing(STORIES[0], False)
    explanation = ask(STORIES[0], ending, label, "intention")[1].explanation
    assert "belief" not in explanation.search[0][0] and "belief" in explanation.model
    hypotheses = dict(explanation.hypotheses)
    # The sighting moves 0.98 × (0.9 − 0.1) of an even prior.
    assert hypotheses["Oda believes that the kiln is hot."] == pytest.approx(0.784 + 0.216 / 2)
    assert explanation.evidence == ("Oda sees the kiln glowing.", f"{STORIES[0][3]}.", ending)
