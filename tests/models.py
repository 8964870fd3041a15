"""Language models for tests: a tiny one with random weights, and a back end that says what it is told to."""

import pytest

from otherminds.lm import LanguageModel, Reply
from otherminds.lm.backend import Profile, Scored, plain_text

TEMPLATE = (
    "{% for m in messages %}<s>{{ m.role }}\n{{ m.content }}</s>{% endfor %}"
    "{% if add_generation_prompt %}<s>assistant\n{% endif %}"
)


def tiny_model(folder, seed=0, kind="llama", merges=("th", "he", "in", "an"), **settings):
    """Saves a model whose tokens are bytes and a few pairs of them, and gives its name."""
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers

    tokens = ["<s>", "</s>", *sorted(pre_tokenizers.ByteLevel.alphabet()), *merges]
    core = Tokenizer(models.BPE({token: i for i, token in enumerate(tokens)}, [tuple(m) for m in merges]))
    core.pre_tokenizer, core.decoder = pre_tokenizers.ByteLevel(add_prefix_space=False), decoders.ByteLevel()
    transformers.PreTrainedTokenizerFast(
        tokenizer_object=core, bos_token="<s>", eos_token="</s>", chat_template=TEMPLATE
    ).save_pretrained(folder)
    sizes = {"hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 2, "head_dim": 8}
    sizes |= {"num_attention_heads": 2, "num_key_value_heads": 1, "max_position_embeddings": 16384}
    sizes |= {"vocab_size": len(tokens), "bos_token_id": 0, "eos_token_id": 1, "pad_token_id": None}
    config = transformers.AutoConfig.for_model(kind, **sizes | {"initializer_range": 0.3} | settings)
    with torch.random.fork_rng():
        torch.manual_seed(seed)
        transformers.AutoModelForCausalLM.from_config(config).save_pretrained(folder)
    return str(folder)


class Scripted:
    """`reply(prompt)` gives the text, and `logprob(prompt, text)` the score, as that of a single token."""

    name, distant = "scripted", False

    def __init__(self, reply=lambda prompt: "", logprob=lambda prompt, text: -len(text), logprobs="any"):
        self.reply, self.logprob, self.logprobs = reply, logprob, logprobs
        self.prompts = []

    def profile(self):
        return Profile("scripted", self.logprobs)

    def generate(self, requests):
        for index, request in enumerate(requests):
            self.prompts.append(prompt := plain_text(request.chat))
            text = self.reply(prompt)
            yield index, Reply(text, True, len(text.split()), len(prompt.split()))

    def score(self, pairs):
        for index, (chat, text) in enumerate(pairs):
            self.prompts.append(prompt := plain_text(chat))
            yield index, Scored([float(self.logprob(prompt, text))], len(prompt.split()))


def scripted(**how):
    """With no cache."""
    return LanguageModel(Scripted(**how))
