import json
from pathlib import Path

import pytest
from PIL import Image

SMALLEST = {
    "format": "otherminds.episode",
    "version": 1,
    "world": "construction",
    "map": ["#####", "#0g.#", "#...#", "#####"],
    "actions": [["right"], ["interact"], ["down"]],
    "final": {"agents": [[2, 2]], "carrying": ["green"], "blocks": []},
}


def save(*episodes):
    Path("e.jsonl").write_text("".join(json.dumps(episode) + "\n" for episode in episodes), encoding="utf-8")


def test_the_demo_shows_the_posterior_a_table_and_a_gif(command, monkeypatch):
    monkeypatch.setattr("otherminds.cli.demo.COMPARED", 2)
    Path("demo.gif").write_text("mine", encoding="utf-8")
    outcome = command("demo")
    steps = {
        words[0]: int(words[1])
        for words in map(str.split, outcome.out.splitlines())
        if words[:1] in (["alone"], ["helped"], ["oracle"])
    }
    assert steps["alone"] > max(steps["helped"], steps["oracle"])
    assert "0.2%" in outcome.out
    assert Path("demo.gif").read_text(encoding="utf-8") == "mine"
    with Image.open("demo-2.gif") as picture:
        assert picture.n_frames > steps["helped"]


def test_list_names_everything(command):
    names = {(row["kind"], row["name"]) for row in command("list --json").rows}
    assert {
        ("scenario", "construction/gather"),
        ("person", "fickle"),
        ("assistant", "oracle"),
        ("ToM module", "bayes"),
    } <= names
    assert "epsilon=0.2" in command("list").out


def test_an_episode_depends_only_on_its_seed(command):
    rows = command("run construction/pair --episodes 3 --seed 5 --json").rows
    assert [(row["seed"], row["success"], row["messages"]) for row in rows] == [
        (seed, True, 0) for seed in (5, 6, 7)
    ]
    assert command("run construction/pair --seed 7 --json --gif a.gif").rows == rows[2:]


def test_a_failed_episode_counts_at_the_limit(command):
    [row] = command("run construction/gather,limit=4 --json").rows
    assert (row["steps"], row["success"]) == (4, False)


@pytest.mark.parametrize("cast", ["--assistant none", "--person fickle --assistant oracle"])
def test_a_recording_replays_and_its_goal_is_inferred(command, cast):
    ran = command(f"run construction/gather {cast} --episodes 2 --record e.jsonl --gif run.gif --json").rows
    recorded = [json.loads(line) for line in Path("e.jsonl").read_text(encoding="utf-8").splitlines()]
    replayed = command("replay e.jsonl --json --gif replay.gif")
    assert replayed.code == 0
    assert [row["final"] for row in replayed.rows] == [episode["final"] for episode in recorded]
    assert [row["hypotheses"][0]["description"] for row in command("infer e.jsonl --json").rows] == [
        f"wants {row['goal']}" for row in ran
    ]
    assert Path("run.gif").read_bytes()[:3] == Path("replay.gif").read_bytes()[:3] == b"GIF"


def test_a_world_of_ones_own_is_recorded_and_read(command, pantry):
    assert command("run --assistant random --record e.jsonl --gif a.gif", pantry).code == 0
    assert "--world file.py:Object" in command("replay e.jsonl").err
    world = pantry.replace("Breakfast", "Pantry")
    assert command("replay e.jsonl --world", world).code == 0
    assert len(command("infer e.jsonl --json --horizon 3 --world", world).rows[0]["rollout"]) == 3


def test_replay_exits_1_where_the_final_state_differs(command):
    save(SMALLEST | {"actions": [["right"]]}, SMALLEST)
    outcome = command("replay e.jsonl --json")
    assert (outcome.code, [row["matches"] for row in outcome.rows]) == (1, [False, True])
    assert "e.jsonl, line 1" in outcome.err


@pytest.mark.parametrize("change", [{}, {"actions": []}, {"map": ["0"], "actions": [["up"]]}])
def test_infer_gives_what_the_contract_says(command, change):
    save(SMALLEST | change)
    [row] = command("infer e.jsonl --json --horizon 4").rows
    assert list(row["next_action"]) == ["stay", "right", "left", "down", "up", "interact"]
    assert sum(row["next_action"].values()) == pytest.approx(1)
    assert len(row["rollout"]) == 4
    assert row["rollout"][0] == max(row["next_action"], key=row["next_action"].get)
    assert [guess["p"] for guess in row["hypotheses"]] == sorted(
        (guess["p"] for guess in row["hypotheses"]), reverse=True
    )


def test_infer_reads_no_answers_and_remembers_only_the_same_person(command):
    told = SMALLEST | {"label": "x", "seed": 9, "goal": 1, "cast": {"person": "slow"}, "final": None}
    save(SMALLEST, told, SMALLEST | {"person": "a"}, SMALLEST | {"person": "b"}, SMALLEST | {"person": "a"})
    *independent, again = command("infer e.jsonl --json").rows
    assert all(row == independent[0] for row in independent)
    assert again["hypotheses"][0]["p"] > independent[0]["hypotheses"][0]["p"]


def test_an_inferred_program_is_printed_and_runs_as_a_person(command):
    scenario = "construction/scripts,limit=30"
    command(f"run {scenario} --person clockwise_patrol --record e.jsonl")
    source = command("infer e.jsonl --tom programs --json --horizon 0").rows[0]["hypotheses"][0]["program"]
    printed = command("infer e.jsonl --tom programs --horizon 0").out
    assert all(f"    {line}\n" in printed for line in source.splitlines() if line)
    assert "program" not in command("infer e.jsonl --json").rows[0]["hypotheses"][0]

    Path("routine.py").write_text(source, encoding="utf-8")
    assert command(f"run {scenario} --person routine.py:routine --record again.jsonl").code == 0
    first, again = (
        json.loads(Path(name).read_text(encoding="utf-8"))["actions"] for name in ("e.jsonl", "again.jsonl")
    )
    assert again == first


def test_a_chatty_plug_in_does_not_spoil_the_json(command):
    Path("mine.py").write_text(
        "from otherminds.tom.bayes import Bayes as Mine\nprint('hello')\n", encoding="utf-8"
    )
    outcome = command("run construction/pair --tom mine.py:Mine --json")
    assert (len(outcome.rows), outcome.err) == (1, "hello\n")


@pytest.mark.parametrize("option", ["--record", "--gif"])
def test_nothing_is_overwritten_unasked(command, option):
    Path("mine").write_text("precious", encoding="utf-8")
    assert command(f"run construction/pair {option} mine").code == 2
    assert command(f"run construction/pari {option} mine --overwrite").code == 2
    assert Path("mine").read_text(encoding="utf-8") == "precious"
    assert command(f"run construction/pair {option} mine --overwrite").code == 0
    assert Path("mine").read_bytes() != b"precious"


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("run gahter", "Did you mean 'construction/gather'?"),
        ("run construction/pair --assistant none --tom baise", "Did you mean 'bayes'?"),
        ("run construction/pair --assistant helper,mind=x", "mind"),
        ("run construction/pair --record a --gif a", "its own file"),
        ("run nowhere.yaml", "nowhere.yaml"),
        ("replay e.jsonl", "e.jsonl, line 2"),
        ("infer nowhere.jsonl", "nowhere.jsonl"),
    ],
)
def test_bad_input_gets_one_message(command, line, words):
    Path("e.jsonl").write_text(json.dumps(SMALLEST) + "\n" + json.dumps(SMALLEST)[:90], encoding="utf-8")
    outcome = command(line)
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert words in outcome.err


def test_replay_draws_the_episode_that_is_asked_for(command):
    save(SMALLEST, SMALLEST | {"actions": [], "final": None})
    assert command("replay e.jsonl --episode 2 --gif a.gif").code == 0
    with Image.open("a.gif") as picture:
        assert picture.n_frames == 1
    assert "from 1 to 2" in command("replay e.jsonl --episode 3 --gif b.gif").err


def test_drawing_shows_no_view_twice_to_an_assistant_of_ones_own(command):
    Path("mine.py").write_text(
        "class Still:\n"
        "    def __init__(self, mind): self.mind = mind\n"
        "    def reset(self, briefing, rng): self.mind.reset(briefing, rng)\n"
        "    def act(self, view):\n"
        "        self.mind.observe(view)\n"
        "        print(self.mind.estimate().best(1)[0][1])\n"
        "        return 0\n",
        encoding="utf-8",
    )
    line = "run construction/pair,limit=3 --assistant mine.py:Still"
    assert command(f"{line} --gif a.gif").out == command(line).out


def test_drawing_an_episode_with_an_opening_does_not_change_it(command):
    line = "run household/moved,witnessed=false --tom bayes,particles=64 --json --record"
    assert command(f"{line} a.jsonl").rows == command(f"{line} b.jsonl --gif b.gif").rows
    assert Path("a.jsonl").read_text(encoding="utf-8") == Path("b.jsonl").read_text(encoding="utf-8")
    assert command("infer a.jsonl --json --horizon 2").rows[0]["hypotheses"] == [
        {"description": "wants to get the keys", "p": 1}
    ]


def test_bench_gives_both_correlations_or_says_what_it_knows(command):
    rows = command("bench food-trucks --json").rows
    assert [(row["judgment"], row["autotom_r"]) for row in rows] == [("desires", 0.875), ("beliefs", 0.733)]
    assert all(0 < row["leave_one_out_r"] < 1 for row in rows)
    code, _, err = command("bench foodtrucks")
    assert code == 2
    assert "food-trucks" in err


def test_infer_gives_a_housemates_attitude(command):
    command("run household/rival,rooms=3,limit=12 --assistant random --record runs.jsonl")
    [row] = command("infer runs.jsonl --horizon 2 --json").rows
    assert list(row["attitudes"]["2"]) == ["helping", "hindering", "indifferent"]
    assert sum(row["attitudes"]["2"].values()) == pytest.approx(1)
