"""The local back end, against transformers used in the plainest way."""

import copy
import pickle
import shutil
from pathlib import Path
from typing import Literal

import numpy as np
import pytest
from pydantic import BaseModel

from otherminds.errors import InputError
from otherminds.lm import Message, load
from tests.models import tiny_model

torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")

PROMPTS = ["In the kitchen, Ann wants the mug.", "In the kitchen, Ann wants the plate.", "Elsewhere: é."]
TEXTS = ["walk to the sink", "walk to the table", "walk", "x"]


class Plain:
    def __init__(self, folder):
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        self.model = transformers.AutoModelForCausalLM.from_pretrained(folder)

    def tokens(self, text):
        return self.tokenizer.encode(text, add_special_tokens=False)

    def score(self, prompt, text, opening=""):
        start, rest = self.tokens(f"<s>user\n{prompt}</s><s>assistant\n{opening}"), self.tokens(text)
        with torch.no_grad():
            logprobs = self.model(torch.tensor([start + rest])).logits[0].log_softmax(-1)
        return [float(logprobs[len(start) + i - 1, token]) for i, token in enumerate(rest)]

    def greedy(self, prompt, count):
        start = self.tokens(f"<s>user\n{prompt}</s><s>assistant\n")
        written = self.model.generate(torch.tensor([start]), max_new_tokens=count, do_sample=False)
        return self.tokenizer.decode(written[0, len(start) :], skip_special_tokens=True)


def assert_scores_as(lm, plain, prompts=PROMPTS):
    for prompt, scores in zip(prompts, lm.score_all([(prompt, TEXTS) for prompt in prompts]), strict=True):
        for text, logprobs in zip(TEXTS, scores, strict=True):
            np.testing.assert_allclose(logprobs, plain.score(prompt, text), atol=1e-3)


def test_batched_cached_scoring_equals_one_at_a_time(tiny):
    lm, plain = load(f"{tiny},dtype=float32,cache=none"), Plain(tiny)
    assert_scores_as(lm, plain)
    assert_scores_as(lm, plain, [*PROMPTS[::-1], "In the kitchen, Bo waits. " * 30])


def test_scores_stay_right_while_old_prefixes_make_way_for_new(tiny):
    from otherminds.lm.tree import Tree

    lm, plain = load(f"{tiny},dtype=float32,cache=none"), Plain(tiny)
    lm.backend.network = Tree(plain.model, lm.backend.network.vocabulary, room=40)
    for turn in (0, 1, 2, 0, 2, 1):
        assert_scores_as(lm, plain, PROMPTS[turn:])


def test_a_prefix_is_read_once_within_a_call_and_across_calls(tmp_path):
    lm, read = load(f"{tiny_model(tmp_path)},cache=none"), []
    embedding = lm.backend.network.model.get_input_embeddings()
    embedding.register_forward_hook(lambda _, tokens, __: read.append(tokens[0].numel()))
    lm.score_all([("z" * 100 + end, ["xxx", "xxy"]) for end in "12"])
    start, end = len("<user\n") + 100, len("1><assistant\nxx") - 1  # "an" is one token.
    assert sum(read) == start + 2 * end
    lm.score("z" * 100 + "3", ["xxx"])
    assert sum(read) == start + 3 * end


def test_the_last_message_may_open_the_reply(tiny):
    [logprobs] = load(f"{tiny},dtype=float32").score(
        [Message("user", "Where?"), Message("assistant", "On the")], [" table"]
    )
    np.testing.assert_allclose(logprobs, Plain(tiny).score("Where?", " table", "On the"), atol=1e-3)


def test_a_model_with_no_chat_template_reads_plain_text_as_it_would_be_cut_up_whole(tmp_path):
    folder = tiny_model(tmp_path, merges=("ĊĊ",))  # A blank line, which is two tokens before a word.
    (tmp_path / "chat_template.jinja").unlink()
    plain = Plain(folder)
    tokens = plain.tokens("Hi.\n\nx")
    with torch.no_grad():
        expected = plain.model(torch.tensor([tokens])).logits[0, -2].log_softmax(-1)[tokens[-1]]
    np.testing.assert_allclose(load(f"{folder},dtype=float32").score("Hi.", ["x"])[0], expected, atol=1e-3)


@pytest.mark.parametrize(
    ("kind", "settings"),
    [
        ("mistral", {"sliding_window": 8}),
        ("gemma2", {"sliding_window": 8}),
        ("qwen3", {}),
        ("gpt2", {}),
        ("lfm2", {"layer_types": ["conv", "full_attention"]}),
        ("bloom", {}),
    ],
)
def test_other_architectures_score_and_write_as_they_do_alone(tmp_path, kind, settings):
    folder = tiny_model(tmp_path, kind=kind, **settings)
    lm, plain = load(f"{folder},dtype=float32"), Plain(folder)
    assert_scores_as(lm, plain)
    assert type(lm.backend.network).__name__ == ("Plain" if kind in ("lfm2", "bloom") else "Tree")
    assert lm.generate(PROMPTS[0], max_tokens=6)[0].text == plain.greedy(PROMPTS[0], 6)


def test_a_batch_of_greedy_replies_is_what_each_would_be_alone(tiny):
    replies, plain = load(f"{tiny},dtype=float32").generate(PROMPTS, max_tokens=12), Plain(tiny)
    assert [reply.text for reply in replies] == [plain.greedy(prompt, 12) for prompt in PROMPTS]
    assert [(reply.tokens, reply.complete) for reply in replies] == [(12, False)] * 3


def test_a_seed_fixes_each_sample_however_many_are_drawn(tiny):
    lm = load(f"{tiny},dtype=float32,cache=none")
    few, many, other = (
        lm.generate("Go on.", count, max_tokens=8, temperature=1, seed=seed)
        for count, seed in ((2, 0), (20, 0), (2, 1))
    )
    assert few == many[:2] != other
    assert len(set(many)) == 20


def test_samples_follow_the_model_at_the_temperature(tiny):
    lm, letters = load(f"{tiny},dtype=float32,cache=none"), [chr(code) for code in range(33, 127)]
    odds = np.exp(2 * np.concatenate(lm.score("Go on.", letters)))
    drawn = [reply.text for reply in lm.generate("Go on.", 1500, max_tokens=1, temperature=0.5)]
    counts = np.array([drawn.count(letter) for letter in letters])
    assert counts.sum() > 100
    assert np.abs(counts / counts.sum() - odds / odds.sum()).max() < 0.06


def test_a_reply_ends_before_its_stop(tiny):
    lm = load(tiny)
    whole = lm.generate(PROMPTS[0], max_tokens=30)[0].text
    stop = next(letter for letter in whole[3:] if letter.isalpha())
    [reply] = lm.generate(PROMPTS[0], max_tokens=30, stop=stop)
    assert (reply.text, reply.complete) == (whole.partition(stop)[0], True)


class Deed(BaseModel):
    who: str
    verb: Literal["takes", "leaves"]
    times: int


class Story(BaseModel):
    deeds: list[Deed]
    moral: str


def test_even_random_weights_give_json_that_fits(tiny):
    lm = load(tiny)
    stories = [lm.json("Tell it.", Story, max_tokens=30, temperature=1, seed=seed) for seed in range(8)]
    assert all(isinstance(story, Story) for story in stories)
    assert lm.usage.unusable == 0 < lm.usage.fallbacks  # Those that had to be closed for want of tokens.


def test_a_lora_folder_is_its_base_with_the_adapter(tiny, tmp_path):
    peft = pytest.importorskip("peft")
    plain = Plain(tiny)
    plain.model = peft.get_peft_model(plain.model, peft.LoraConfig(r=2, init_lora_weights=False))
    plain.model.save_pretrained(tmp_path)
    lm = load(f"{tmp_path},dtype=float32")
    assert_scores_as(lm, plain)
    assert abs(lm.score("Hi", ["there"])[0] - load(tiny).score("Hi", ["there"])[0]).max() > 0.01
    (tmp_path / "adapter_model.safetensors").rename(tmp_path / "adapter_model.bin")
    with pytest.raises(InputError, match="safetensors"):
        load(str(tmp_path)).score("Hi", ["you"])


def test_pickled_weights_are_refused(tiny, tmp_path):
    folder = shutil.copytree(tiny, tmp_path / "model")
    torch.save(Plain(tiny).model.state_dict(), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    with pytest.raises(InputError, match="safetensors"):
        load(str(folder)).score("Hi", ["there"])


def test_a_models_own_code_is_never_run(tiny, tmp_path):
    folder = shutil.copytree(tiny, tmp_path / "model")
    (folder / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')", encoding="utf-8")
    (folder / "config.json").write_text(
        '{"model_type": "own", "auto_map": {"AutoConfig": "own.C", "AutoModelForCausalLM": "own.M"}}',
        encoding="utf-8",
    )
    with pytest.raises(InputError, match="that transformers knows"):
        load(str(folder)).score("Hi", ["there"])
    assert not (tmp_path / "ran").exists()


def test_a_folder_keeps_its_replies_when_moved_and_not_when_trained(tmp_path):
    first = load(tiny_model(tmp_path / "a")).score("Hi", ["there"])[0]
    moved = load(str(Path(tmp_path / "a").rename(tmp_path / "b")))
    assert (moved.score("Hi", ["there"])[0] == first).all()
    assert "network" not in vars(moved.backend)
    assert (load(tiny_model(tmp_path / "b", seed=1)).score("Hi", ["there"])[0] != first).all()


def test_copies_share_the_model_and_a_pickle_is_its_name(tiny):
    lm = load(tiny)
    lm.score("Hi", ["there"])
    assert copy.deepcopy(lm) is lm
    assert len(pickle.dumps(lm)) < 300
    assert pickle.loads(pickle.dumps(lm)).backend.network is lm.backend.network


def test_a_prompt_past_the_context_is_refused(tmp_path):
    with pytest.raises(InputError, match="reads at most 64"):
        load(tiny_model(tmp_path, max_position_embeddings=64)).generate("x" * 100)


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("{tiny},dtyp=float32", "Did you mean 'dtype'"),
        ("{tiny},dtype=int3", "dtype=int3 won't do"),
        ("{tiny},device=abacus", "no device 'abacus'"),
        ("{tiny}/config.json", "This is a file"),
        ("{tiny}/..", "no config.json"),
        ("{tiny}/missing", "There is no folder"),
        ("", "needs a language model"),
    ],
)
def test_a_bad_name_is_explained(tiny, spec, message):
    with pytest.raises(InputError, match=message):
        load(spec.format(tiny=tiny)).generate("Hi")
