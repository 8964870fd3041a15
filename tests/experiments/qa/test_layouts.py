"""The fixtures are our own sentences, in each benchmark's published layout."""

import json

import pytest

from otherminds.errors import InputError
from otherminds.experiments.qa.benchmarks import BENCHMARKS, read

MOVED = "1 Uma entered the shed.\n2 The fig is in the tub.\n3 Uma moved the fig to the tin."
SEARCH = "The flat has a larder with a fig in it. \nActions taken by Uma: Uma heads for the larder."
TALK = 'Uma Rao: "Lovely day."\nPiet Vos: "Is it?"'
TOMI_TEXT = (
    f"{MOVED}\n4 Where was the fig at the beginning?\ttub\t1\n{MOVED}\n4 Where is the fig really?\ttin\t1\n"
)
ROW = "Uma's tea, which was hot, has cooled.;Does Uma believe it is hot?;She believes so.;She doesn't.\n"

FILES = {
    "tomi": {
        "story": MOVED,
        "question": "Where will Uma look for the fig?",
        "answer": "tin",
        "story_type": "true_belief",
        "containers": ["tin", "tub"],
    },
    "hi-tom": {
        "data": [
            {
                "deception": False,
                "story_length": 1,
                "question_order": 1,
                "story": f"Read this, and then answer.\n{MOVED}\n\n",
                "question": "Where does Uma really think the fig is?",
                "choices": "A. tub, B. red_pot, C. tin",
                "answer": "tin",
            }
        ]
    },
    "mmtom-qa": {
        "question": f"{SEARCH} \nQuestion: Which is likelier? (a) Uma is trying to get a bun. "
        "(b) Uma is trying to get a fig. Please respond with a letter.",
        "answer": "b",
        "question_type": 2.1,
    },
    "muma-tom": {
        "17": {
            "description": repr('Piet said, "It’s in the tub."\n\nUma didn\'t look.'.encode()),
            "questions": {"1": "What did Piet want?\nA) To help\nB) To hinder\nC) Neither"},
            "answers": {"1": "B) To hinder"},
            "labels": {"1": "social_goal"},
        }
    },
    "tomato": [
        {
            "conversation": TALK,
            "q": 'How does Piet feel when he says "Is it?"?',
            **{"a0": "glad", "a1": "sore", "a2": "wary", "a3": "bored", "a_idx": 2},
            "mental_state": "emotion",
            "order": 1,
            "false_belief": False,
            "big_five": "Openness to Experience - Low; Neuroticism - High",
        }
    ],
}
EXPECTED = {
    "tomi": (MOVED, ["tin", "tub"], "tin", {"type": "first-order", "story": "true_belief"}),
    "hi-tom": (MOVED, ["tub", "red_pot", "tin"], "tin", {"order": "1", "deception": "no", "length": "1"}),
    "mmtom-qa": (
        SEARCH,
        ["Uma is trying to get a bun.", "Uma is trying to get a fig."],
        "Uma is trying to get a fig.",
        {"type": "goal", "subtype": "2.1"},
    ),
    "muma-tom": (
        'Piet said, "It’s in the tub."\n\nUma didn\'t look.',
        ["To help", "To hinder", "Neither"],
        "To hinder",
        {"type": "social_goal"},
    ),
    "tomato": (
        TALK,
        ["glad", "sore", "wary", "bored"],
        "wary",
        {"state": "emotion", "order": "1", "false belief": "no", "openness": "low", "neuroticism": "high"},
    ),
}


@pytest.fixture
def items(tmp_path):
    def written(name, text, file="questions.json"):
        (path := tmp_path / file).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
        return read(BENCHMARKS[name], path)

    return written


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("name", FILES)
def test_published_json_is_read(items, name, indent):
    [item] = items(name, json.dumps(FILES[name], indent=indent))
    assert (item.question.story, item.question.choices, item.answer, item.groups) == EXPECTED[name]
    assert item.question.answer is None


def test_tomis_text_takes_its_choices_from_the_story_and_its_types_from_the_trace(items, tmp_path):
    (tmp_path / "test.trace").write_text(
        "enter,memory,false_belief\nenter,reality,true_belief\n", encoding="utf-8"
    )
    assert [
        (i.question.story, i.question.choices, i.answer, i.groups)
        for i in items("tomi", TOMI_TEXT, "test.txt")
    ] == [
        (MOVED, ["tin", "tub"], "tub", {"type": "memory", "story": "false_belief"}),
        (MOVED, ["tin", "tub"], "tin", {"type": "reality", "story": "true_belief"}),
    ]


def test_bigtoms_folder_gives_each_condition(items, tmp_path):
    items("bigtom", ROW, "0_forward_belief_false_belief/stories.csv")
    items("bigtom", ROW.replace(";", "\t"), "1_backward_belief_true_control/stories.csv")
    assert [(item.answer, item.groups) for item in read(BENCHMARKS["bigtom"], tmp_path)] == [
        ("She believes so.", {"type": "forward_belief", "condition": "false_belief"}),
        ("She believes so.", {"type": "backward_belief", "condition": "true_control"}),
    ]


@pytest.mark.parametrize("name", BENCHMARKS)
def test_every_benchmark_takes_the_plain_format(items, name):
    line = {"story": MOVED, "question": "Where?", "choices": ["tin", "tub"], "answer": "TUB", "type": "mine"}
    [item] = items(name, json.dumps(line))
    assert (item.answer, item.groups, item.question.answer) == ("tub", {"type": "mine"}, None)


PLAIN = {"story": "", "question": "Where?", "choices": ["tin", "tub"]}


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("tomi", json.dumps(PLAIN), "line 1: The question has no 'answer'"),
        ("tomi", json.dumps(PLAIN | {"answer": "pot"}), "isn't among the choices"),
        ("stories", json.dumps(PLAIN | {"version": 2}), "Upgrade otherminds"),
        ("tomato", '{"format": "otherminds.conversation-question", "version": 2}', "Upgrade otherminds"),
        ("tomi", TOMI_TEXT + MOVED, "cut off"),
        ("tomi", ROW, "line 1: This should be line 1 of a story"),
        ("bigtom", ROW + "Only;three;cells\n", "line 2: A row should have four columns"),
        ("bigtom", ";".join(ROW.strip().split(";")[::-1]), "line 1: A row should have four columns"),
        ("bigtom", "\n", "There are no questions here"),
        ("hi-tom", '{"data": [{"story": "x"}]}', "In item 1 of 'data': .* has no 'question'"),
        ("mmtom-qa", json.dumps(FILES["tomi"]), "then 'Question:'"),
        ("muma-tom", json.dumps(FILES["tomi"]), "In episode 'story'"),
    ],
)
def test_a_file_that_doesnt_fit_gets_one_message(items, name, text, message):
    with pytest.raises(InputError, match=message):
        items(name, text)


@pytest.mark.parametrize(
    ("name", "published"),
    [("tomi", "tomi.jsonl"), ("bigtom", "bigtom.csv"), ("tomato", "tomato-fb.json")]
    + [(name, f"{name}.json") for name in ("hi-tom", "mmtom-qa", "muma-tom")],
)
def test_the_published_files_give_the_same_questions_as_the_plain_ones(outside_data, name, published):
    def questions(path):
        found = read(BENCHMARKS[name], outside_data / "stories" / path)
        return {(i.question.story, i.question.question, *sorted(i.question.choices), i.answer) for i in found}

    assert questions(f"as-published/{published}") <= questions(f"{published.partition('.')[0]}.jsonl")
