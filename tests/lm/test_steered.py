import pickle

import numpy as np
import pytest

from otherminds.errors import InputError
from otherminds.lm import LanguageModel, load
from tests.models import tiny_model

PROMPT, TEXTS = "Where is the mug?", ["in the sink", "in the hall", "gone"]


@pytest.fixture(scope="module")
def trio(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trio")
    large = tiny_model(folder / "large", 0, hidden_size=32)
    return large, tiny_model(folder / "tuned", 1), tiny_model(folder / "base", 2)


def steered(large, tuned, base, more="", dtype="float32"):
    """The default precision depends on the processor."""
    return load(f"steered,large={large},tuned={tuned},base={base},dtype={dtype}{more}")


def alone(name):
    return load(f"{name},dtype=float32")


def scores(model):
    return np.concatenate(model.score(PROMPT, TEXTS))


def test_with_alpha_at_zero_it_is_the_large_model(trio):
    model, large = steered(*trio, ",alpha=0"), alone(trio[0])
    assert scores(model) == pytest.approx(scores(large), abs=1e-5)
    assert model.generate(PROMPT, max_tokens=8) == large.generate(PROMPT, max_tokens=8)
    assert np.abs(scores(steered(*trio)) - scores(large)).max() > 0.5


def test_with_the_base_as_the_large_model_it_is_the_tuned_one(trio):
    _, tuned, base = trio
    model = steered(base, tuned, base)
    assert scores(model) == pytest.approx(scores(alone(tuned)), abs=1e-4)
    assert model.generate(PROMPT, max_tokens=8) == alone(tuned).generate(PROMPT, max_tokens=8)


def test_it_is_the_papers_formula_at_every_token(trio):
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    words = AutoTokenizer.from_pretrained(trio[0])
    prompt, reply = words.encode(f"<s>user\n{PROMPT}</s><s>assistant\n"), words.encode(TEXTS[0])
    large, tuned, base = (
        AutoModelForCausalLM.from_pretrained(name)(torch.tensor([prompt + reply])).logits[0] for name in trio
    )
    logprobs = (large + 0.7 * (tuned - base)).log_softmax(-1)[len(prompt) - 1 :]
    [found] = steered(*trio, ",alpha=0.7").score(PROMPT, TEXTS[:1])
    assert found == pytest.approx(logprobs[range(len(reply)), reply].tolist(), abs=1e-3)


def test_bfloat16_moves_the_scores_far_less_than_steering_does(trio):
    exact = scores(steered(*trio))
    rounding = np.abs(scores(steered(*trio, dtype="bfloat16")) - exact).mean()
    assert 0 < rounding < 0.2 * np.abs(scores(alone(trio[0])) - exact).mean()


def test_its_parts_reuse_the_logits_that_it_has_just_computed(trio, monkeypatch):
    from otherminds.lm.tree import Tree

    expected, model = scores(alone(trio[0])), steered(*trio, ",cache=none")
    scores(model)
    monkeypatch.delattr(Tree, "logits")
    assert scores(LanguageModel(model.backend.large)) == pytest.approx(expected, abs=1e-5)


def test_one_vocabulary_may_be_padded_to_different_sizes(trio, tmp_path):
    wide = tiny_model(tmp_path, vocab_size=320)
    assert scores(steered(wide, *trio[1:], ",alpha=0")) == pytest.approx(scores(alone(wide)), abs=1e-5)
    assert np.isfinite(scores(steered(trio[0], wide, trio[2]))).all()


def test_it_travels_by_name(trio):
    model = steered(*trio, ",alpha=0.5")
    assert pickle.loads(pickle.dumps(model)).identity == model.identity != steered(*trio).identity


@pytest.mark.parametrize("part", range(3))
def test_a_tokenizer_of_the_same_size_with_other_tokens_is_refused(trio, tmp_path, part):
    names = list(trio)
    names[part] = tiny_model(tmp_path, merges=("th", "he", "in", "er"))
    with pytest.raises(InputError, match="different tokenizers"):
        steered(*names)


def test_a_run_that_is_all_cached_loads_no_tokenizer(trio, monkeypatch):
    expected = scores(steered(*trio))
    monkeypatch.delattr("otherminds.lm.weights.tokenizer")
    assert scores(steered(*trio)) == pytest.approx(expected)


def test_the_cache_tells_alphas_apart_where_the_models_are_not_downloaded(trio, monkeypatch):
    expected = [scores(steered(*trio, f",alpha={alpha}")) for alpha in (0.5, 1)]
    monkeypatch.setattr("otherminds.lm.source.Source.distant", True)
    assert scores(steered(*trio, ",alpha=0.5")) == pytest.approx(expected[0])


def test_a_whole_tuned_model_needs_its_base_named(trio):
    with pytest.raises(InputError, match="base=NAME"):
        load(f"steered,large={trio[0]},tuned={trio[1]}")
