import re
from itertools import count

import pytest

from otherminds.experiments.generate.conversations import casting, items, talking
from otherminds.experiments.generate.conversations.prompts import Sharing
from tests.models import scripted


def numbering(**how):
    """Every thought and every utterance is new, and can be told for what it is."""
    numbers = count()
    return scripted(
        reply=lambda prompt: f"{'words' if prompt[-1] == chr(34) else 'secret'}{next(numbers)}", **how
    )


def conversation(lm, seed=0, sharing=Sharing()):  # noqa: B008
    cast = casting.cast(casting.read_situations(casting.BUILT_IN), seed)
    return cast, list(talking.talk(lm, cast, 7, sharing))


@pytest.mark.parametrize("sharing", [Sharing(), Sharing(thoughts=True), Sharing(goals=True)])
def test_a_speaker_is_shown_the_others_thoughts_and_goal_only_when_they_are_shared(sharing):
    lm = numbering()
    cast, turns = conversation(lm, sharing=sharing)
    last, (other, own) = lm.backend.prompts[-1], cast.speakers
    assert own.role.goal in last and own.manner in last and all(turn.words in last for turn in turns[:-1])
    assert {f"{turn.thought})" in last for turn in turns if turn.speaker == other} == {sharing.thoughts}
    assert (other.role.goal in last) == sharing.goals


def test_five_conversations_cover_five_kinds_of_thought_at_both_orders():
    stems = set()
    for seed in range(5):
        _, turns = conversation(numbering(), seed)
        stems |= {re.sub(r"(?<=that )\w+ | secret\d+", "", turn.thought) for turn in turns}
    assert stems == {
        *(f"I {verb}" for verb in ("think", "will", "want", "feel", "know")),
        *(f"I think that {verb}" for verb in ("thinks", "will", "wants", "feels", "knows")),
    }


def test_the_choices_are_the_thought_behind_the_utterance_and_three_more_of_that_speakers():
    lm = numbering(logprob=lambda prompt, text: -float((text == "No") != ("secret0" in prompt)))
    cast, turns = conversation(lm)
    lines = list(items.questions(lm, cast, turns))
    assert len(lines) == 14 and len({line["a_idx"] for line in lines}) > 2
    for line, turn in zip(lines, turns, strict=True):
        choices = [line[f"a{index}"] for index in range(4)]
        assert choices[line["a_idx"]] == turn.thought and f'"{turn.words}"' in line["q"]
        assert len(set(choices) & {each.thought for each in turns if each.speaker == turn.speaker}) == 4
        assert "secret" not in line["conversation"] + line["q"]
    assert [line["false_belief"] for line in lines[:4]] == [None, True, None, False]


def test_a_model_that_repeats_itself_gives_no_question():
    lm = scripted(reply=lambda prompt: "the same")
    assert list(items.questions(lm, *conversation(lm))) == []


def test_a_silent_model_ends_the_conversation_and_is_counted():
    lm = scripted(reply=lambda prompt: "...")
    assert conversation(lm)[1] == [] and lm.usage.unusable == 3


def test_a_model_that_copies_its_last_thought_is_asked_again_without_it():
    numbers = count()
    lm = scripted(
        reply=lambda prompt: (re.findall(r"(idea\d+)\) .*\n", prompt) or [f"idea{next(numbers)}"])[-1]
    )
    assert len({turn.thought for turn in conversation(lm)[1]}) == 14
