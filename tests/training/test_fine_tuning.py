import numpy as np
import pytest

from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.files.checkpoint import read_header
from otherminds.lm import load
from otherminds.scenarios import load_scenario
from otherminds.tom.bayes import Bayes
from otherminds.training.kinds import read_trainer
from otherminds.training.run import Means, train
from tests.models import tiny_model

pytest.importorskip("peft")

from otherminds.training.weak_to_strong import Design, lessons, loss, trainer

FILE = (
    "kind: weak-to-strong\nmodel: small\nepisodes: 12\nchoices: 3\nbatch: 2\nrank: 4\nlearning_rate: 0.01\n"
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tuning")
    tiny_model(folder / "small")
    (folder / "tune.yaml").write_text(FILE, encoding="utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("otherminds.training.curve.plot_curve", lambda *_: None)
        train(read_trainer(folder / "tune.yaml"), folder / "tuned", Means(threads=1))
        yield folder


@pytest.fixture(scope="module")
def held_out():
    return lessons.lesson([Lineup(load_scenario("household/chores"), assistant="none")], 0, 6)


def surprisal(name, examples):
    model = load(f"{name},dtype=float32")
    return -sum(model.score(prompt, [action])[0].sum() for prompt, action in examples)


def test_the_loss_of_one_pass_is_that_of_each_example_read_alone(folder, held_out):
    import torch

    network, expected = load(f"{folder / 'small'},dtype=float32").backend.network, 0
    for chat, action in held_out:
        prompt, reply = network.vocabulary.prompt(chat), network.vocabulary.continuation(chat, action)
        logprobs = network.model(torch.tensor([prompt + reply])).logits[0, len(prompt) - 1 :].log_softmax(-1)
        expected -= logprobs[range(len(reply)), list(reply)].sum().item()
    assert loss.surprisal(network.model, network.vocabulary, held_out).item() == pytest.approx(expected, 1e-4)


def test_the_folder_is_a_model_that_fits_an_unseen_house_better_and_steers(folder, held_out):
    small, tuned = folder / "small", folder / "tuned"
    assert surprisal(tuned, held_out) < 0.9 * surprisal(small, held_out)
    steered = surprisal(f"steered,large={small},tuned={tuned}", held_out)
    assert steered == pytest.approx(surprisal(tuned, held_out), 1e-4)
    assert (read_header(tuned).kind, read_header(tuned).description["episodes"]) == ("weak-to-strong", 12)


def test_a_model_that_learnt_other_prompts_is_refused_alone_and_when_it_steers(folder, monkeypatch):
    monkeypatch.setattr("otherminds.tom.bayes.prompts.VERSION", 2)
    for lm in (folder / "tuned", f"steered,large={folder / 'small'},tuned={folder / 'tuned'}"):
        with pytest.raises(InputError, match="learnt version 1 of the prompts, not 2"):
            Bayes(policy="lm", lm=str(lm))


def test_a_stopped_run_resumes_to_the_same_weights_on_training_seeds(folder, tmp_path, monkeypatch):
    seeds = []

    def lesson(lineups, seed, length):
        seeds.append(seed)
        if len(seeds) == 6:
            raise KeyboardInterrupt
        return lessons.lesson(lineups, seed, length)

    monkeypatch.setattr(trainer, "_SAVE_EVERY", -1)
    monkeypatch.setattr(trainer, "lesson", lesson)
    with pytest.raises(KeyboardInterrupt):
        train(read_trainer(folder / "tune.yaml"), tmp_path, Means(threads=1))
    run = train(read_trainer(folder / "tune.yaml"), tmp_path, Means(threads=1))
    assert (np.array(seeds) - 1_000_000).tolist() == [*range(6), *range(4, 12)]
    assert [row["step"] for row in run.rows] == [2, 4, 6, 8, 10, 12]
    assert read_header(tmp_path) == read_header(folder / "tuned")


@pytest.mark.parametrize(
    "line, complaint",
    [
        ("scenarios: [household/chores, household/tidey]", "Did you mean 'household/tidy'"),
        ("people: rashional", "Did you mean 'rational'"),
        ("epochs: 3", "Unknown key 'epochs'"),
    ],
)
def test_a_bad_file_is_refused_at_its_line(folder, line, complaint):
    (folder / "bad.yaml").write_text(f"{FILE}{line}\n", encoding="utf-8")
    with pytest.raises(InputError, match=f"line 8: .*{complaint}"):
        read_trainer(folder / "bad.yaml")


def test_a_folder_tuned_in_another_way_is_left_alone(folder):
    (folder / "other.yaml").write_text(FILE.replace("rank: 4", "rank: 8"), encoding="utf-8")
    with pytest.raises(InputError, match="'rank' was 4"):
        train(read_trainer(folder / "other.yaml"), folder / "tuned")


def test_a_model_whose_examples_would_run_into_each_other_is_refused(tmp_path):
    tiny_model(tmp_path / "small", kind="lfm2", layer_types=["conv", "full_attention"])
    (tmp_path / "tune.yaml").write_text(FILE, encoding="utf-8")
    with pytest.raises(InputError, match="only attention layers"):
        train(read_trainer(tmp_path / "tune.yaml"), tmp_path / "tuned", Means(threads=1))


def test_the_example_is_a_valid_file(root):
    import yaml

    design = Design.model_validate(
        yaml.safe_load((root / "examples/training/weak-to-strong.yaml").read_text(encoding="utf-8"))
    )
    assert design.model == "HuggingFaceTB/SmolLM2-135M-Instruct"
