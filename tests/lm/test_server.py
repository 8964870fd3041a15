"""The server back end, against a mock. Faults take the forms that the API's documentation gives."""

import logging
import os
from pathlib import Path

import numpy as np
import pytest
from pydantic import BaseModel

from otherminds.errors import InputError, TransientError
from otherminds.lm import Message, load
from otherminds.lm.usage import Usage
from tests.lm.mock_server import MockServer, broken_off, error, silence

pytest.importorskip("openai")
KEY = "sk-not-to-be-seen"


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setattr("openai._base_client.INITIAL_RETRY_DELAY", 0.02)
    mock = MockServer()
    yield mock
    mock.stop()


@pytest.fixture
def connect(server):
    def connected(options=""):
        lm = load(f"{server.url},model=small{options}")
        server.calls.clear()
        return lm

    return connected


def gaps(server):
    return np.diff([call.time for call in server.calls])


def test_each_sample_is_a_call_with_its_own_seed_and_the_servers_counts(server, connect):
    lm = connect()
    replies = lm.generate("Hi", 3, max_tokens=9, temperature=0.5, stop="END")
    assert [reply.text for reply in replies] == ["Hello."] * 3
    assert len({call.body.pop("seed") for call in server.calls}) == 3
    messages, settings = [{"role": "user", "content": "Hi"}], {"max_tokens": 9, "temperature": 0.5}
    assert server.calls[0].body == {"model": "small", "messages": messages, "stop": ["END"], **settings}
    assert lm.usage == Usage(calls=3, prompt_tokens=21, reply_tokens=9)


def test_a_429_is_tried_again_no_sooner_than_retry_after(server, connect):
    lm = connect()
    server.faults = [error(429, "Rate limit reached.", "rate_limit_exceeded", retry_after=0.2)]
    assert lm.generate("Hi")[0].text == "Hello."
    assert gaps(server)[0] >= 0.2


def test_a_spent_quota_is_not_tried_again(server, connect):
    lm = connect()
    server.faults = [error(429, "You exceeded your current quota.", "insufficient_quota")]
    with pytest.raises(InputError, match="used up its quota"):
        lm.generate("Hi")
    assert len(server.calls) == 1


def test_a_limit_that_is_used_up_holds_back_the_next_call(server, connect):
    lm = connect(",parallel=1")
    server.headers = {"x-ratelimit-remaining-tokens": 0, "x-ratelimit-reset-tokens": "0m0.1s"}
    lm.generate(["One", "Two"])
    assert gaps(server)[0] >= 0.1


def test_calls_keep_to_a_given_rate(server, connect):
    lm = connect(",per_minute=600")
    lm.generate("Zero")
    lm.generate(["One", "Two", "Three", "Four"])
    assert server.calls[-1].time - server.calls[0].time >= 0.2


def test_server_errors_are_tried_again_with_growing_waits(server, connect):
    lm = connect()
    server.faults = [error(status, "The server had an error.") for status in (500, 503, 502, 500)]
    assert lm.generate("Hi")[0].text == "Hello."
    assert (gaps(server) >= 0.75 * 0.02 * 2 ** np.arange(4)).all()


@pytest.mark.parametrize("fault", [silence, broken_off, lambda call: call.send(b'{"choices": [{"mess')])
def test_a_time_out_or_half_a_reply_is_tried_again(server, connect, fault):
    lm = connect(",timeout=1")
    server.faults = [fault]
    assert lm.generate("Hi")[0].text == "Hello."
    assert lm.usage.calls == 1 < len(server.calls)


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        (error(500, "Oh dear."), r"500 \(Oh dear\)"),
        (silence, "no reply within 1 s"),
        (broken_off, "broke off"),
    ],
)
def test_when_the_retries_run_out_the_replies_so_far_are_kept(server, connect, fault, words):
    lm = connect(",retries=0,parallel=1,timeout=1")
    server.faults = [lambda call: call.chat(server), fault]
    with pytest.raises(TransientError, match=words):
        lm.generate(["One", "Two"])
    lm.generate(["One", "Two"])
    assert (lm.usage.calls, lm.usage.cached) == (2, 1)


def test_a_bad_request_is_reported_and_not_tried_again(server, connect):
    lm = connect()
    server.faults = [error(400, "This model's maximum context length is 8 tokens.")]
    with pytest.raises(InputError, match="maximum context length"):
        lm.generate("Hi")
    assert len(server.calls) == 1


class Place(BaseModel):
    room: str


@pytest.mark.parametrize("finish", ["length", "content_filter"])
def test_a_reply_that_was_cut_off_says_so_and_is_no_json(server, connect, finish):
    lm, server.text, server.finish = connect(), '{"room": "kit', finish
    assert not lm.generate("Where?")[0].complete
    assert lm.json("Where?", Place) is None
    assert lm.usage.unusable == 1


def test_json_is_asked_for_by_schema_and_found_in_a_fence(server, connect):
    lm, server.text = connect(), 'Here it is:\n```json\n{"room": "hall"}\n```'
    assert lm.json("Where?", Place) == Place(room="hall")
    assert server.calls[0].body["response_format"]["json_schema"]["schema"]["required"] == ["room"]


def test_a_format_refused_with_a_500_is_dropped_at_once(server, connect):
    """As llama-cpp-python refuses it."""
    lm, server.text = connect(), '{"room": "hall"}'
    server.faults = [error(500, "1 validation error: 'response_format': Input should be 'text'")]
    assert lm.json("Where?", Place) == Place(room="hall")
    assert ["response_format" in call.body for call in server.calls] == [True, False]
    assert lm.usage.fallbacks == 1


def test_settings_that_a_model_refuses_are_left_out_and_counted(server, connect):
    server.refuses, server.text = {"max_tokens", "temperature", "stop"}, "One. Two."
    lm = connect()
    assert lm.generate("Count.", max_tokens=9, stop=".")[0].text == "One"
    assert server.calls[-1].body["max_completion_tokens"] == 9
    assert lm.usage.fallbacks == 1


@pytest.mark.parametrize(
    ("text", "rest", "fallbacks"), [("def f():\n  pass", "\n  pass", 0), ("No.", "No.", 1)]
)
def test_an_opening_is_asked_for_and_taken_off_again(server, connect, text, rest, fallbacks):
    lm, server.text = connect(), text
    assert lm.generate([Message("user", "Write."), Message("assistant", "def f():")])[0].text == rest
    assert [message["role"] for message in server.calls[0].body["messages"]] == ["user"]
    assert lm.usage.fallbacks == fallbacks


def test_a_server_whose_log_probabilities_make_no_sense_is_not_believed(server, connect):
    server.logprobs, server.doubt = "any", 3
    assert not connect().can_score


@pytest.mark.parametrize("added", [[" more"], ["\n"], []])
def test_a_server_that_echoes_scores_only_the_continuation(server, connect, added):
    server.logprobs, server.added = "any", added
    scores = connect().score("Where to?", ["go home", "wait"])
    assert [list(logprobs) for logprobs in scores] == [[-0.5, -1.25], [-1]]


def test_a_server_with_only_first_tokens_chooses_by_letter(server, connect):
    server.logprobs, server.top = "first", {"B": 0.4, " B": 0.2, "A": 0.2, "The": 0.1}
    lm = connect()
    np.testing.assert_allclose(lm.choose("Where to?", ["left", "right"]), [0.25, 0.75])
    assert "A. left\nB. right" in server.calls[0].body["messages"][0]["content"]
    assert lm.usage.fallbacks == 1
    with pytest.raises(InputError, match="doesn't give them"):
        lm.score("Where to?", ["left"])


def test_a_cached_run_needs_neither_the_server_nor_its_key(server, connect, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    first = connect(",key_env=MY_KEY").generate("Hi", 2, temperature=1)
    monkeypatch.delenv("MY_KEY")
    server.calls.clear()
    lm = load(f"{server.url},model=small,key_env=MY_KEY")
    assert lm.generate("Hi", 2, temperature=1) == first
    assert not server.calls
    with pytest.raises(InputError, match="MY_KEY isn't set"):
        lm.generate("Something new")


def test_another_revision_gets_fresh_replies(server, connect):
    connect().generate("Hi")
    server.text = "Changed."
    assert [connect(more).generate("Hi")[0].text for more in ("", ",revision=2")] == ["Hello.", "Changed."]


def test_a_server_that_is_not_there_or_not_told_its_model_is_reported_at_the_start(server):
    with pytest.raises(InputError, match="The server lists: small"):
        load(server.url)
    server.faults = [error(404, "The model `big` does not exist.")] * 3
    with pytest.raises(InputError, match="`big` does not exist"):
        load(f"{server.url},model=big")
    server.stop()
    with pytest.raises(InputError, match="Can't reach"):
        load(f"{server.url},model=small")


def test_there_is_no_default_server_and_no_other_services_key_is_sent(server, connect, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    for name in ("OPENAI_API_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, KEY)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", f"authorization: Bearer {KEY}\nX-Gate: {KEY}")
    with pytest.raises(InputError, match="either a `url`"):
        load("server,model=small")
    connect().generate("Hi")
    assert KEY not in str(server.calls[0].headers)
    assert server.calls[0].headers["Authorization"] == "Bearer none"


def test_a_key_that_is_a_common_word_does_not_garble_replies(server, connect, monkeypatch):
    monkeypatch.setenv("OTHERMINDS_LM_KEY", "EMPTY")
    server.text = "EMPTY = set()"
    assert connect().generate("Write.")[0].text == "EMPTY = set()"


def test_half_a_character_is_replaced(server, connect):
    server.text = "Cut off \ud83d"
    assert connect().generate("Smile.")[0].text == "Cut off ?"


def test_two_secret_paths_on_one_host_do_not_share_replies(server, monkeypatch):
    for path in ("first", "second"):
        monkeypatch.setenv("MY_URL", f"{server.url}/{path}")
        server.text = path.upper()
        assert load("server,url_env=MY_URL,model=small").generate("Hi")[0].text == path.upper()


def test_a_server_is_asked_again_before_it_is_refused_for_what_it_once_lacked(server, connect):
    connect().generate("Hi")
    server.logprobs = "any"
    assert list(connect().score("Where to?", ["wait"])[0]) == [-1]


@pytest.mark.parametrize("where", ["key", "query", "path"])
def test_a_key_reaches_the_server_and_nothing_else(server, monkeypatch, caplog, where):
    ending = {"key": "", "query": f"?token={KEY}", "path": f"/{KEY}"}[where]
    monkeypatch.setenv("MY_URL", server.url + ending)
    monkeypatch.setenv("OTHERMINDS_LM_KEY", KEY if where == "key" else "")
    caplog.set_level(logging.DEBUG)
    lm, server.text = load("server,url_env=MY_URL,model=small,retries=0"), f"Your key is {KEY}."
    seen = [lm.generate("Hi")[0].text, lm.name, lm.identity, repr(lm.__reduce__())]
    assert KEY in server.calls[-1].path + str(server.calls[-1].headers)
    for status in (400, 401, 500):
        server.faults = [error(status, f"Incorrect API key provided: {KEY}.")]
        with pytest.raises((InputError, TransientError)) as caught:
            lm.generate("Again")
        seen.append(str(caught.getrepr(style="native")))
    seen += [path.read_text("latin-1") for path in Path(os.environ["OTHERMINDS_HOME"]).iterdir()]
    assert "HTTP Request" in caplog.text
    assert KEY not in "".join(seen) + caplog.text


@pytest.mark.parametrize(
    "spec",
    [
        "http://me:{key}@127.0.0.1:{port}/v1,model=small",
        "{url}?key={key},model=small,model=twice",
        "{url},model=small,key={key}",
        "{url},model=small,key_env={key}",
    ],
)
def test_a_key_typed_in_the_name_is_refused_and_not_repeated(server, spec):
    with pytest.raises(InputError) as caught:
        load(spec.format(key=KEY, url=server.url, port=server.server_port))
    assert KEY not in str(caught.value)
    assert not server.calls
