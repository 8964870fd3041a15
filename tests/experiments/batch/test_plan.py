"""Reading an experiment file."""

import pytest

from otherminds import InputError
from otherminds.experiments.batch.plan import Plan
from otherminds.experiments.results.manifest import difference

PAIR = "scenarios: construction/pair\n"


def cells(text, *more):
    with open("plan.yaml", "w", encoding="utf-8") as file:  # noqa: PTH123
        file.write(text)
    return [str(cell).removeprefix("construction/pair / ") for cell in Plan("plan.yaml", *more).setups]


def test_every_combination_is_run_with_the_bounds_that_the_metrics_need(desk):
    text = "people: [noisy]\nassistants: [helper, random, Oracle]\ntoms: [bayes, ngram]\n"
    text += "options:\n  noisy: {epsilon: [0.1, 0.3]}\n"
    assert cells(PAIR + text) == [
        f"noisy,epsilon={epsilon} / {assistant}"
        for epsilon in (0.1, 0.3)
        for assistant in ("none", "oracle", "helper / bayes", "helper / ngram", "random")
    ]


def test_options_may_follow_a_name_between_brackets(desk):
    text = "people: [noisy,epsilon=0.3, rationality = 2, slow]\nassistants: none"
    assert cells(PAIR + text) == ["noisy,epsilon=0.3,rationality=2 / none", "slow / none"]


def test_a_grid_takes_what_it_leaves_out_from_the_top(desk):
    text = "assistants: none\npeople: slow\ngrids:\n- people: noisy\n- assistants: random\n"
    assert cells(PAIR + text) == ["noisy / none", "slow / none", "slow / oracle", "slow / random"]


def test_paths_are_from_the_files_own_folder_and_those_of_the_command_from_the_current_one(desk, root):
    plan = Plan(root / "examples/experiments/quick.yaml", ["mine.py:Hunch"])
    assert {setup.tom for setup in plan.setups.values()} == {
        None,
        "bayes",
        f"{root.resolve()}/examples/tally.py:Tally",
        f"{desk.resolve()}/mine.py:Hunch",
    }
    assert Plan(root / "examples/experiments/quick.yaml").manifest().episodes >= 2000


def test_the_standard_suite_has_the_published_seeds_and_takes_a_module(desk):
    plan = Plan("Standard", ["mine.py:Hunch"])
    assert plan.seeds == range(10_000, 10_200)
    helped = {
        tom: {cell[:2] for cell in plan.setups if cell.tom == tom} for tom in ("bayes", "mine.py:Hunch")
    }
    assert helped["bayes"] == helped["mine.py:Hunch"] >= {("household/chores", "rational")}
    assert plan.manifest().suite == "standard, version 1"


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (PAIR + "poeple: [noisy]", 2, "Did you mean 'people'"),
        ("seeds: 3\nscenarios:\n- construction/pair\n- gahter", 4, "Did you mean 'construction/gather'"),
        (PAIR + "people:\n- slow\n- nosy", 4, "Did you mean 'noisy'"),
        (PAIR + "assistants: orcale", 2, "Did you mean 'oracle'"),
        (PAIR + "assistants: none\ntoms: [bays]", 3, "Did you mean 'bayes'"),
        (PAIR + "assistants: random\ntoms: mine.py:Hunch", 3, "No assistant .* takes a ToM module"),
        (PAIR + "toms: mine.py:Hunhc", 2, "Did you mean 'Hunch'"),
        (PAIR + "toms: yours.py:Hunch", 2, "no file yours.py"),
        (PAIR + "toms: mine.py:Brittle", 2, "is no ToM module"),
        (PAIR + "people: noisy,epsilom=0.1", 2, "Did you mean 'epsilon'"),
        (PAIR + "people: noisy\noptions:\n  noisy: {epsilon: [0.1, 7]}", 4, "epsilon=7"),
        (PAIR + "people: noisy\noptions:\n  nosy: {epsilon: 0.1}", 4, "Did you mean 'noisy'"),
        (PAIR + "people: nosy\noptions:\n  nosy: {epsilon: 0.1}", 2, "Did you mean 'noisy'"),
        (PAIR + "grids:\n- people: slow\n- people: fikcle", 4, "Did you mean 'fickle'"),
        (PAIR + "seeds: 0", 2, "greater than or equal to 1"),
        (PAIR + "seeds: 5000000", 2, "the limit is 10,000,000"),
        (PAIR + "version: 2\nplanets: 3", 2, "Upgrade otherminds"),
        ("toms: bayes\nrecordings: [none.jsonl]", 2, "no file none.jsonl"),
        ("toms: bayes", 1, "nothing to run"),
    ],
)
def test_a_mistake_is_refused_with_its_line(desk, text, line, message):
    with pytest.raises(InputError, match=rf"^plan.yaml, line {line}: .*{message}"):
        cells(text)


def test_one_name_cant_stand_for_two_files(desk):
    (desk / "lab").mkdir()
    (desk / "lab/mine.py").write_text((desk / "mine.py").read_text(encoding="utf-8"), encoding="utf-8")
    (desk / "lab/plan.yaml").write_text(PAIR + "toms: mine.py:Hunch", encoding="utf-8")
    with pytest.raises(InputError, match=r"line 2: .* would name both"):
        Plan("lab/plan.yaml", ["mine.py:Hunch"])


def test_the_users_own_modules_travel_and_installed_ones_dont(desk, monkeypatch):
    monkeypatch.syspath_prepend(desk)
    (desk / "plan_test_lab").mkdir()
    (desk / "plan_test_lab/__init__.py").write_text("import numpy, yaml", encoding="utf-8")
    (desk / "plan_test_lab/minds.py").write_text(
        f"{(desk / 'mine.py').read_text(encoding='utf-8')}\ndef later(): import aid", encoding="utf-8"
    )
    (desk / "aid.py").touch()
    plan = Plan({"scenarios": "construction/pair", "toms": "plan_test_lab.minds:Hunch"})
    assert set(plan.manifest().files) == {"plan_test_lab/__init__.py", "plan_test_lab/minds.py", "aid.py"}


def test_a_misspelt_suite_is_refused(desk):
    with pytest.raises(InputError, match="Did you mean 'standard'"):
        Plan("standrad")


def test_lists_that_multiply_past_the_limit_are_refused_before_any_name_is_loaded():
    with pytest.raises(InputError, match="more than 10,000 combinations"):
        Plan(dict.fromkeys(("scenarios", "people", "assistants", "toms"), ["unheard-of"] * 11))


def test_an_edited_scene_is_noticed(desk):
    (desk / "house.yaml").write_text(
        "scene: flat.glb\n"
        "rooms: [{name: den, x: 0, y: 0, width: 4, depth: 4}]\n"
        "furniture: [{name: desk, room: den}, {name: chest, room: den}]\n"
        "things: [{name: mug, place: chest}]\n"
        "goals: [{name: drink, demands: {thing: mug, place: desk}}]\n",
        encoding="utf-8",
    )
    (desk / "bodied.py").write_text(
        "import dataclasses, otherminds\n"
        "class House:\n"
        "    def task(self, seed):\n"
        "        task = otherminds.load_scenario('house.yaml').task(seed)\n"
        "        return dataclasses.replace(task, body=object)\n",
        encoding="utf-8",
    )
    manifests = []
    for mesh in ("old", "old", "new"):
        (desk / "flat.glb").write_text(mesh, encoding="utf-8")
        manifests.append(Plan({"scenarios": "bodied.py:House", "assistants": "none"}).manifest())
    assert difference(*manifests[:2]) is None
    assert difference(*manifests[1:]) == "flat.glb (the scene of bodied.py:House) has changed since"
