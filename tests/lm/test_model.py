"""The interface and its cache, over a back end that says what it is told to."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest

from otherminds.errors import InputError
from otherminds.lm import LanguageModel, Message, load
from otherminds.lm.cache import Cache
from otherminds.lm.usage import Usage, spent
from tests.models import Scripted, scripted


def test_choices_get_the_models_odds_and_a_prefix_gets_no_more_than_its_own():
    odds = {"go.": 0.1, "go left.": 0.3, "go": 0.5, "stop": 0.125}
    lm = scripted(logprob=lambda prompt, text: np.log(odds[text]))
    np.testing.assert_allclose(lm.choose("?", ["go", "stop"]), [0.8, 0.2])
    np.testing.assert_allclose(lm.choose("?", ["go", "go left"]), [0.25, 0.75])


@pytest.mark.parametrize(
    ("reply", "chosen"),
    [
        ("B", 1),
        (" **C.** stay", 2),
        ("Answer: A", 0),
        ("Right.", 1),
        ("A hard one", None),
        ("D", None),
        ("", None),
    ],
)
def test_without_scores_a_choice_is_read_from_the_reply(reply, chosen):
    lm = scripted(reply=lambda prompt: reply, logprobs="none")
    odds = lm.choose("Which way?", ["left", "right", "stay"])
    assert odds.sum() == pytest.approx(1)
    assert np.ptp(odds) == 0 if chosen is None else odds[chosen] > 0.9
    assert (lm.usage.fallbacks, lm.usage.unusable) == (1, int(chosen is None))


def test_more_choices_than_letters_are_numbered():
    lm = scripted(reply=lambda prompt: "71", logprobs="none")
    assert lm.choose("Which?", [f"way {i}" for i in range(100)]).argmax() == 70


def test_a_chat_is_one_prompt_and_a_list_is_several():
    lm, chat = (
        scripted(reply=lambda prompt: prompt.split()[-1]),
        [Message("system", "a"), Message("user", "b")],
    )
    assert [reply.text for reply in lm.generate(chat)] == ["b"]
    assert [reply.text for reply in lm.generate([chat, "c"], 2)] == ["b", "b", "c", "c"]


def test_a_cached_run_counts_the_same_and_asks_nothing(tmp_path):
    before, runs = spent(), []
    for _ in range(2):
        lm = LanguageModel(Scripted(reply=lambda prompt: "two words"), Cache(tmp_path / "cache"))
        lm.generate("a private thing", 2, temperature=1)
        lm.score("this one", ["x", "yy"])
        runs.append((lm.usage, len(lm.backend.prompts)))
    assert runs == [(Usage(3, 0, 8, 6), 4), (Usage(3, 3, 8, 6), 0)]
    assert spent() - before == Usage(6, 3, 16, 12)
    assert b"private" not in (tmp_path / "cache").read_bytes()


def test_a_cache_of_the_first_version_is_still_read(tmp_path):
    key = "db56c493aed73b633dfe4b661a4b6fbca0082fd6ce4b7535b1a5e4045597dde3"
    with closing(sqlite3.connect(tmp_path / "cache")) as database, database:
        database.executescript("PRAGMA application_id = 1869442157; PRAGMA user_version = 1")
        database.execute("CREATE TABLE replies (key TEXT PRIMARY KEY, value TEXT) WITHOUT ROWID")
        database.execute("INSERT INTO replies VALUES (?, ?)", [key, '["Kept.", true, 1, 1, false]'])
    assert LanguageModel(Scripted(), Cache(tmp_path / "cache")).generate("Hi")[0].text == "Kept."


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("user_version = 99", "Upgrade otherminds"),
        ("application_id = 5", "another program's"),
        (None, "not a database"),
    ],
)
def test_a_file_that_is_no_cache_of_this_version_is_refused_and_left_alone(tmp_path, change, message):
    path = tmp_path / "cache"
    if change:
        Cache(path).put({"a": 1})
        with closing(sqlite3.connect(path)) as database:
            database.execute(f"PRAGMA {change}")
    else:
        path.write_text("My thesis. " * 100, encoding="utf-8")
    before = path.read_bytes()
    with pytest.raises(InputError, match=message):
        load(f"tests.models:Scripted,cache={path}")
    assert path.read_bytes() == before


def test_processes_share_a_cache_without_loss_and_load_nothing_heavy(tmp_path):
    script = (
        "import sys; from pathlib import Path; from otherminds.lm.cache import Cache\n"
        "for i in range(30): Cache(Path(sys.argv[1])).put({f'{sys.argv[2]}{i}': i})\n"
        "assert not {'torch', 'transformers', 'openai'} & set(sys.modules)"
    )
    writers = [subprocess.Popen([sys.executable, "-c", script, tmp_path / "cache", name]) for name in "ab"]
    assert [writer.wait() for writer in writers] == [0, 0]
    expected = {f"{name}{i}": i for name in "ab" for i in range(30)}
    assert Cache(tmp_path / "cache").get(list(expected)) == expected


def test_adapters_that_name_each_other_as_their_base_are_refused(tmp_path):
    for name, base in ("ab", "ba"):
        (tmp_path / name).mkdir()
        settings = {"base_model_name_or_path": str(tmp_path / base)}
        (tmp_path / name / "adapter_config.json").write_text(json.dumps(settings), encoding="utf-8")
    with pytest.raises(InputError, match="names itself as its base"):
        load(tmp_path / "a")
