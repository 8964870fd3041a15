import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from otherminds.errors import InputError
from otherminds.files import json_lines
from otherminds.files.json_lines import parse_json, read_json, read_json_lines

RECORDS = [{"name": "Zoé", "steps": [[1, 2], [True, None]]}, {"name": "b"}]
LINES = [json.dumps(record, ensure_ascii=False) for record in RECORDS]


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("json") / "my runs é.jsonl"


def read(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_json_lines(path))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_blank_lines_keep_records_and_line_numbers(path, encoding, ending):
    text = ending.join(["", LINES[0] + " \t", "  ", LINES[1]])
    assert read(path, text.encode(encoding)) == [(2, RECORDS[0]), (4, RECORDS[1])]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        (f"\ufeff{LINES[0]}\n\ufeff{LINES[1]}\n", [1, 2]),
        (json.dumps(RECORDS), [1, 1]),
        (json.dumps(RECORDS, indent=2), [2, 15]),
        ("\n".join(json.dumps(record, indent=2) for record in RECORDS), [1, 14]),
        ("\n".join(LINES).replace(', "steps', ',\n "steps'), [1, 3]),
    ],
)
def test_joined_files_and_ordinary_json_are_read(path, text, lines):
    assert read(path, text) == list(zip(lines, RECORDS, strict=True))


def test_a_line_cut_anywhere_is_called_cut_off(path):
    whole = LINES[0].encode()
    for length in range(1, len(whole)):
        for line, content in ((2, whole + b"\n" + whole[:length]), (1, whole[:length] + b"\n" + whole)):
            with pytest.raises(InputError, match=f"line {line}: .*cut off"):
                read(path, content)


def test_records_before_a_fault_arrive_first(path):
    path.write_bytes(b'{"a": 1}\n{"b": "\xff"}\n')
    records = read_json_lines(path)
    assert next(records) == (1, {"a": 1})
    with pytest.raises(InputError, match=r"line 2: .*UTF-8"):
        next(records)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n \n", "line 1: The file is empty"),
        ("[]", "line 1: The file is empty"),
        ("{}\n7\n", "line 2: This is 7"),
        ("{}\n{'a': 1}\n", "line 2: This isn't valid JSON at column 2"),
        ('{\n "a": 1,\n "b": oops\n}', "line 3: This isn't valid JSON"),
        ("{“a”: 1}", "line 1: .*column 2 .*straight double quotes"),
        ('{"a": [1, 2, ]}', "Remove the comma"),
        ("// mine\n{}", "Remove the comment"),
        ("```json\n{}\n```", "Markdown"),
        ('{"a": 1, "a": 2}', "line 1: The key 'a' is given twice"),
        ('{"a": ' + "9" * 5000 + "}", "100 digits"),
        ('{"a": ' + "[" * 40 + "]" * 40 + "}", "32 deep"),
        ('{"a": ' + "[" * 100_000, "32 deep"),
        ('{"a": [' + "[]," * 3_000_000, "3,000,000 opening brackets"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_is_named_with_its_line(path, text, message):
    with pytest.raises(InputError, match=message):
        read(path, text)


def test_half_of_an_emoji_is_replaced_and_a_whole_one_kept(path):
    assert read(path, r'{"a": "\ud83d \ud83d\ude00"}') == [(1, {"a": "\ufffd 😀"})]


def test_a_file_of_one_object_has_no_second(path):
    path.write_text(json.dumps(RECORDS[0], indent=1), "utf-16")
    assert read_json(path) == RECORDS[0]
    path.write_text("{}\n\n{}", encoding="utf-8")
    with pytest.raises(InputError, match="line 3: A second JSON object"):
        read_json(path)


@pytest.mark.parametrize("text", ["", "[]", "{} {}", "{", '{"a": ' + "[" * 40 + "]" * 40 + "}"])
def test_a_text_is_held_to_the_same_rules(text):
    assert parse_json(f"\ufeff{LINES[0]}\r\n") == RECORDS[0]
    with pytest.raises(InputError):
        parse_json(text)


def test_the_size_limit_is_on_a_line_and_not_on_the_file(path, monkeypatch):
    monkeypatch.setattr(json_lines, "MAX_LINE", 20)
    assert len(read(path, '{"a": 1}\n' * 50)) == 50
    with pytest.raises(InputError, match="line 2: This passes the limit of 20"):
        read(path, '{}\n{"a": "' + "x" * 50 + '"}')


seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
values = st.recursive(st.none() | st.integers() | st.text(), st.lists, max_leaves=5)


@seeded
@given(st.lists(st.dictionaries(st.text(), values, max_size=3), min_size=1, max_size=3))
def test_what_json_writes_is_read_back(path, records):
    text = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)
    assert read(path, text) == list(enumerate(records, 1))


@seeded
@given(st.text('[]{}:,"\\ \n\r\x0c1e-a\ufeff') | st.binary())
def test_no_input_gives_a_traceback(path, content):
    with contextlib.suppress(InputError):
        assert all(isinstance(record, dict) for _, record in read(path, content))
