"""Whole runs, with tiny networks, and their checkpoints as agents."""

import json
import shutil

import numpy as np
import pytest
import yaml
from typer.testing import CliRunner

import otherminds
from otherminds import plugins
from otherminds.agents.learned.checkpoint import lacks_lm
from otherminds.agents.lineup import Lineup
from otherminds.cli import app
from otherminds.errors import InputError
from otherminds.experiments.workers.cargo import Cargo
from otherminds.files.checkpoint import read_header
from otherminds.lm.usage import spent
from otherminds.scenarios import load_scenario
from otherminds.training import run as runs
from otherminds.training.kinds import read_trainer

torch = pytest.importorskip("torch")

GATHER = "construction/gather,limit=10"
TINY = {
    "scenario": GATHER,
    "steps": 6 * 48,
    "save_every": 2,
    "network": {"context": 8, "memory": 4, "glimpses": 1, "width": 8, "depth": 1},
    "ppo": {"envs": 4, "horizon": 12, "epochs": 1, "minibatches": 2},
}
EVERYTHING = {
    "people": ["rational", "noisy", "slow"],
    "tom": "bayes",
    "rewards": {"own": 0.5},
    "auxiliary": {"goal": 1, "belief": 1, "action": 1},
    "curriculum": [{"people": "rational", "success": 0}],
}


def written(folder, **keys):
    (folder / "train.yaml").write_text(yaml.safe_dump(TINY | keys, sort_keys=False), encoding="utf-8")
    return folder / "train.yaml"


def train(folder, out="out", means=None, **keys):
    """With no plot, which takes longer than the training."""
    trainer = read_trainer(written(folder, **keys))
    with runs.open_run(folder / out, trainer.identity, means or runs.Means(threads=1)) as run:
        trainer.train(run)
    return run


def command(*words):
    result = CliRunner().invoke(app, [*map(str, words), "--json"], catch_exceptions=False)
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return train(tmp_path_factory.mktemp("whole"), **EVERYTHING)


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    folder = tmp_path_factory.mktemp("both")
    file = written(folder, self_play=True, rewards={"own": 0.5})
    (last,) = command("train", file, "--out", folder / "out", "--threads", 1)
    assert last["step"] == TINY["steps"]
    return folder / "out"


def test_a_run_that_is_stopped_ends_with_the_very_weights_of_one_that_is_not(whole, tmp_path):
    def stop(step, total):
        if step == 3 * 48:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(tmp_path, means=runs.Means(threads=1, show=stop), **EVERYTHING)
    assert read_header(tmp_path / "out").description["training"]["steps"] == 2 * 48
    resumed = train(tmp_path, **EVERYTHING)
    assert read_header(resumed.folder) == read_header(whole.folder)
    untimed = [[row | {"steps_a_second": 0} for row in run.rows] for run in (resumed, whole)]
    assert untimed[0] == untimed[1]


def test_a_curriculum_moves_on_only_with_success(whole, tmp_path, caplog):
    assert [row["stage"] for row in whole.rows] == [0, 0, 1, 1, 1, 1]
    assert {row["stage"] for row in train(tmp_path, curriculum=[{"success": 0.9}]).rows} == {0}
    assert "ended within the curriculum" in caplog.text


def test_ray_workers_collect_what_one_process_does(whole, tmp_path):
    shared = train(tmp_path, means=runs.Means(threads=1, workers=2), **EVERYTHING)
    for name in ("episode/steps", "policy/reward", "loss/value", "loss/goal", "loss/belief", "loss/action"):
        assert [row[name] for row in shared.rows] == pytest.approx(
            [row[name] for row in whole.rows], rel=1e-3
        )


def test_the_auxiliary_targets_are_the_goal_and_the_action_that_the_person_goes_on_to_take():
    from otherminds.training.policy.targets import TargetReader

    envs, episode = otherminds.vector_env(GATHER), Lineup(load_scenario(GATHER), driven=(1,)).episode(7)
    reader = TargetReader(envs, ("goal", "action"))
    envs.reset(seed=7)
    for _ in range(6):
        reader.before_step(), envs.step([0]), reader.after_step(), episode.step({1: 0})
    targets = reader.take()
    assert targets["action"][:, 0].tolist() == [actions[0] for actions in episode.history]
    assert set(targets["goal"][:, 0]) == {episode.task.goals.index(episode.goal)}


def test_a_checkpoint_acts_in_an_episode_as_its_network_does_in_a_batch(whole):
    from otherminds.agents.learned.trained import load_policy

    episode = Lineup(load_scenario(GATHER), assistant=f"{whole.folder},greedy=true").episode(3)
    episode.run()
    network, envs = load_policy(whole.folder)[1], otherminds.with_tom(otherminds.vector_env(GATHER))
    (seen, info), memory = envs.reset(seed=3), network.blank_memory(1)
    for _, action in episode.history:
        chances, _, memory = network.step(
            network.read(seen), info["action_mask"] > 0, np.zeros(1, bool), memory
        )
        assert chances.argmax() == action
        seen, *_, info = envs.step([action])


def test_a_policy_chooses_errands_in_the_household(tmp_path):
    chores = "household/chores,limit=10"
    folder = train(tmp_path, scenario=chores, errands=True, rewards={"own": 0.5}, steps=48).folder
    assert read_header(folder).description["senses"]["errands"] > 36
    assert command("run", chores, "--assistant", folder)[0]["steps"] == 10


def test_self_play_gives_a_person_and_an_assistant_for_commands_and_for_training(both, tmp_path):
    assert (both / "curve.png").exists()
    assert command("run", GATHER, "--person", both, "--assistant", both)[0]["steps"] == 10
    assert train(tmp_path, people=str(both), steps=48, rewards={"own": 1}).rows[0]["episode/steps"] == 10


def test_an_experiment_runs_checkpoints_and_does_not_resume_with_other_weights(both, whole, tmp_path):
    shutil.copytree(both, tmp_path / "mine")
    scenario = "construction/gather,limit=1"  # The oracle rolls the person's network forward at each step.
    (tmp_path / "e.yaml").write_text(
        f"scenarios: '{scenario}'\npeople: mine\nassistants: mine\nseeds: 1", encoding="utf-8"
    )
    words = "experiment", tmp_path / "e.yaml", "--out", tmp_path / "results", "--workers", 0
    (tally,) = command(*words)
    assert (tally["ran"], tally["failed"]) == (2, 0)  # With `none`, but no oracle.
    shutil.copytree(train(tmp_path, self_play=True, steps=48).folder, tmp_path / "mine", dirs_exist_ok=True)
    with pytest.raises(InputError, match=r"another configuration.*mine"):
        command(*words)


def test_a_checkpoint_may_lie_in_a_folder_with_its_scenarios_name(whole, tmp_path):
    shutil.copytree(whole.folder, tmp_path / "construction" / "gather")
    design = f"scenarios: {GATHER}\nassistants: construction/gather\nseeds: 1\n"
    (tmp_path / "e.yaml").write_text(design, encoding="utf-8")
    (tally,) = command("experiment", tmp_path / "e.yaml", "--out", tmp_path / "results", "--workers", 0)
    assert tally["ran"] >= 2
    assert tally["failed"] == 0


def test_a_checkpoint_travels_to_a_worker_that_lacks_it(both, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(both, "mine")
    cargo = Cargo()
    spec, option = cargo.add("mine,greedy=true", tmp_path), cargo.add("neural,checkpoint=mine", tmp_path)
    shutil.rmtree("mine")
    site = cargo.unpack(tmp_path / "spare")
    assert plugins.make(plugins.ASSISTANT, site.spec(spec)).senses.world == "construction"
    assert read_header(plugins.split(site.spec(option))[1]["checkpoint"]) == read_header(both)


@pytest.mark.parametrize(
    ("scenario", "seat", "words"),
    [
        ("construction/gather,size=14", "assistant", r"'grid' was \(8, 12, 12\).*\(8, 14, 14\)"),
        ("household/chores", "assistant", "world was construction"),
        (GATHER, "person", "trained as the assistant"),
    ],
)
def test_a_checkpoint_that_does_not_fit_says_why(whole, scenario, seat, words, tmp_path):
    with pytest.raises(InputError, match=f"out: .*{words}"):
        command("run", scenario, f"--{seat}", whole.folder)
    key = "people" if seat == "person" else "assistants"
    with pytest.raises(InputError, match=words):
        otherminds.run_experiment({"scenarios": scenario, key: whole.folder}, tmp_path, workers=0)


def test_a_module_gets_its_options_and_its_language_model_in_training_and_after(tmp_path):
    lm = "tests.models:Scripted,cache=off"
    folder = train(tmp_path, tom="llm,history=2", lm=lm, steps="4.8e1").folder
    assert read_header(folder).description["senses"]["tom"] == "llm,history=2"
    with pytest.raises(InputError, match=r"needs a language model.*lm=MODEL"):
        plugins.make(plugins.ASSISTANT, str(folder))
    assert lacks_lm(str(folder)) and not lacks_lm(f"{folder},tom=ngram")
    for assistant in (
        f"{folder},lm=tests.models:Scripted",
        plugins.make(plugins.ASSISTANT, str(folder), lm=lm),
    ):
        before = spent()
        Lineup(load_scenario(GATHER), assistant=assistant).episode(0).step()
        assert (spent() - before).calls == 1
    with pytest.raises(InputError, match="takes no language model"):
        plugins.make(plugins.ASSISTANT, f"{folder},tom=ngram,lm=tests.models:Scripted")
    assert plugins.make(plugins.ASSISTANT, f"{folder},tom=bayes,lapse=0.1").senses.tom == "bayes,lapse=0.1"


def test_workers_are_refused_for_a_kind_that_would_leave_them_idle(tmp_path):
    (tmp_path / "n.yaml").write_text(f"kind: neural\nscenarios: '{GATHER}'", encoding="utf-8")
    with pytest.raises(InputError, match="Leave out --workers"):
        command("train", tmp_path / "n.yaml", "--out", tmp_path / "out", "--workers", 2)


def test_a_checkpoint_cannot_bring_code_or_weights_of_another_size(whole, tmp_path):
    folder, marker = shutil.copytree(whole.folder, tmp_path / "mine"), tmp_path / "ran"
    (tmp_path / "mind.py").write_text(f"open({str(marker)!r}, 'w').close()", encoding="utf-8")
    header = json.loads((folder / "checkpoint.json").read_text(encoding="utf-8"))
    for part, change, words in (
        ("senses", {"tom": f"{tmp_path}/mind.py:Mind"}, "runs no code"),
        ("senses", {"tom": "llm,lm=a-folder-of-theirs"}, "no language model"),
        ("network", {"width": 4096}, "aren't those of the network"),
        ("senses", {"shapes": {"grid": [8, 0, 12]}}, "aren't those of the network"),
    ):
        header["description"][part] |= change
        (folder / "checkpoint.json").write_text(json.dumps(header), encoding="utf-8")
        with pytest.raises(InputError, match=words):
            plugins.make(plugins.ASSISTANT, str(folder))
    assert not marker.exists()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda legend: {"goals": legend["goals"][::-1]}, "goal numbered 0 was '.*yellow.*but is '.*green"),
        (lambda legend: {"actions": [*legend["actions"][:5], "jump"]}, "action numbered 5 was 'jump'"),
        (lambda legend: {"world_version": "0"}, "version of construction was 0"),
        (lambda legend: {"inputs": legend["inputs"] + 1}, "Upgrade otherminds"),
    ],
)
def test_a_checkpoint_of_the_same_sizes_is_refused_if_its_numbers_mean_other_things(
    whole, change, words, tmp_path
):
    file = shutil.copytree(whole.folder, tmp_path / "mine") / "checkpoint.json"
    header = json.loads(file.read_text(encoding="utf-8"))
    header["description"]["legend"] |= change(header["description"]["legend"])
    file.write_text(json.dumps(header), encoding="utf-8")
    with pytest.raises(InputError, match=f"mine: .*{words}"):
        Lineup(load_scenario(GATHER), assistant=str(file.parent)).episode(0).step()


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"updates": 5}, "Add 'kind'"),
        ({"kind": "polcy"}, "Did you mean 'policy'"),
        ({"version": 2}, "Upgrade otherminds"),
        ({"scenario": "gahter"}, r"line 1: Unknown scenario"),
        ({"people": ["rational", "noisey"]}, "Did you mean 'noisy'"),
        ({"self_play": True, "people": "slow"}, "Leave out 'people'"),
        ({"curriculum": [{"scenario": "construction/pair"}]}, "other sizes"),
        ({"tom": "ngram", "lm": "any"}, "Leave out 'lm'"),
        ({"scenario": "construction/gather"}, "Make 'save_every' 20 or more"),
        ({"ppo": {"envs": 2, "minibatches": 3}}, "at most 2"),
        ({"ppo": {"envs": 65_536, "horizon": 4096}}, "Lower 'envs'"),
    ],
)
def test_a_bad_file_is_refused_before_anything_runs(keys, words, tmp_path):
    with pytest.raises(InputError, match=words):
        read_trainer(written(tmp_path, **keys))


@pytest.mark.parametrize(("gpus", "device"), [(0, "cpu"), (2, "cuda")])
def test_a_gpu_is_picked_where_there_is_one(gpus, device, monkeypatch):
    from otherminds.training.tensors import pick_device

    monkeypatch.setattr(torch.cuda, "device_count", lambda: gpus)
    assert pick_device() == device
    with pytest.raises(InputError, match="finds no cuda:2"):
        pick_device("cuda:2")


@pytest.mark.parametrize("name", ["gather", "chores"])
def test_the_shipped_files_are_sound(name, root):
    assert read_trainer(root / "examples" / "training" / f"{name}.yaml").identity["kind"] == "policy"
