import contextlib
import tracemalloc
from typing import Any

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from otherminds.errors import InputError
from otherminds.files.models import Fault, Model, within
from otherminds.files.yaml_file import read_yaml


class Arm(Model):
    length: int
    side: str = "left"


class Robot(Model):
    name: str
    rate: float = 1.0
    quiet: bool = True
    arms: tuple[Arm, ...] = ()
    notes: Any = None


TEXT = "name: Zoé\nrate: 0.5\narms:\n  - length: 2\n  - {length: 3, side: right}\n"
MEANT = Robot(name="Zoé", rate=0.5, arms=(Arm(length=2), Arm(length=3, side="right")))


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("yaml") / "my robot é.yaml"


def read(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    with read_yaml(path, Robot) as robot:
        return robot


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \t\n\n"])
def test_encodings_and_line_endings_read_the_same(path, encoding, ending):
    assert read(path, TEXT.replace("\n", ending).encode(encoding)) == MEANT


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("name", "NAME").replace("length", "Length"),
        TEXT.replace("  ", "\xa0\xa0"),
        f"---\n{TEXT}---\n",
        TEXT + "quiet:\n",
        TEXT.replace("Zoé", "“Zoé”").replace("right", "\u2018right\u2019").replace("rate", "„rate“"),
        TEXT.replace("\n", "\u200b\u2028"),
        TEXT.replace("Zoé", "Zoé #the first").replace("0.5", "0.5 #0.7"),
    ],
)
def test_other_ways_of_typing_read_the_same(path, text):
    assert read(path, text) == MEANT


def test_the_model_decides_types_and_yaml_does_not(path):
    robot = read(path, "name: no\nrate: 1e-3\nquiet: no\narms: [{length: 010, side: 1:30}]")
    assert robot == Robot(name="no", rate=0.001, quiet=False, arms=(Arm(length=10, side="1:30"),))


@pytest.mark.parametrize(
    ("notes", "meant"),
    [
        ("[noisy,epsilon=0.3, rationality = 2, slow]", ["noisy,epsilon=0.3,rationality = 2", "slow"]),
        ("{a: noisy,epsilon=0.3, b: noisy,epsilon=0.3}", dict.fromkeys("ab", "noisy,epsilon=0.3")),
        ("[a, 'b=c']", ["a", "b=c"]),
        ("\n- a\n- b=c", ["a", "b=c"]),
        ("“Stay” or “go”", "“Stay” or “go”"),
    ],
)
def test_text_stays_whole_and_options_stay_with_their_name(path, notes, meant):
    assert read(path, f"name: a\nnotes: {notes}").notes == meant


def test_merged_keys_give_way_to_a_mappings_own(path):
    robot = read(path, "name: a\narms:\n- &arm {length: 1, side: up}\n- {Length: 2, <<: *arm}\n- *arm")
    assert [(arm.length, arm.side) for arm in robot.arms] == [(1, "up"), (2, "up"), (1, "up")]


@pytest.mark.parametrize(
    ("content", "line", "words"),
    [
        ("# nothing\n", 1, "empty. Give it name"),
        ("- a\n", 1, "keys with values"),
        ("rate: 2\n", 1, "has no 'name'"),
        ("name: a\nrtae: 2\n", 2, "Did you mean 'rate'"),
        ("name: a\narms:\n- length: 1\n- Lenght: 2\n", 4, "Did you mean 'length'"),
        ("name: a\nArms:\n- side: up\n  LENGTH: long\n", 4, "'long'. Write a whole number"),
        ("name: a\nrate: nan\n", 2, "finite"),
        ("name: a\nrate: 1\nName: b\n", 3, "twice, first on line 1"),
        ("rate: 1\nname: #1\n", 2, "quotes round text that starts with '#'"),
        ("```yaml\nname: a\n```\n", 1, "Markdown"),
        ("name: a\narms:\n\t- length: 1\n", 3, "tab"),
        ("name: a\narms: [{length: 1}\nrate: 2\n", 2, "Close each bracket"),
        ("name: 'a\nrate: 2\n", 1, "Close the quote"),
        ("name: a\nrate:2\nquiet: no\n", 2, "a space after each ':'"),
        ("rate: 1\nname: Room #2\n", 2, "takes the '#' after 'Room' for a comment"),
        ("name: a\nnotes: [“tea, please”]\n", 2, "straight quotes"),
        ("name: “a: b”\n", 1, "straight quotes"),
        ("name: a\narms: [{length: 1,5}]\n", 2, "write 0.5 with a point"),
        ("name: a\narms: [{length:1}]\n", 2, "put ': ' after each key"),
        ("name: a\nrate: 1:30\n", 2, "'1:30'. Write a number"),
        ('name: "runs\\01"\n', 1, "single quotes round a backslash"),
        ("name: *a\n", 1, "Nothing above is marked &a"),
        ("name: a\nnotes: &loop [*loop]\n", 2, "Nothing above is marked &loop"),
        ("name: !!python/name:math.pi\n", 1, "tag"),
        ("name: a\n---\nname: b\n", 3, "second document"),
        ("name: a\nnotes: \x07\n", 2, "control character"),
        ("rate: 1\nname: Zoé\n".encode("cp1252"), 2, "Save the file as UTF-8"),
    ],
)
def test_a_fault_is_named_with_its_line(path, content, line, words):
    with pytest.raises(InputError) as caught:
        read(path, content)
    assert str(caught.value).startswith(f"{path}, line {line}: ")
    assert words in str(caught.value)


def test_a_later_check_gets_the_line_of_its_value(path):
    path.write_text(TEXT, "utf-8")
    with pytest.raises(InputError, match="line 5: Too long"), read_yaml(path, Robot), within("arms", 1):
        raise Fault("Too long.", "length")


@pytest.mark.parametrize(("name", "words"), [("absent.yaml", "no such file"), (".", "folder")])
def test_a_path_that_is_no_file_is_refused(tmp_path, name, words):
    with pytest.raises(InputError, match=words), read_yaml(tmp_path / name, Robot):
        pass


@pytest.mark.parametrize(
    ("notes", "words"),
    [
        ("\n- &a0 x" + "".join(f"\n- &a{i + 1} [{f'*a{i}, ' * 9}]" for i in range(20)), "100,000 values"),
        ("\n- &a0 x" + "".join(f"\n- &a{i + 1} [*a{i}]" for i in range(50)), "32 deep"),
        ("[" * 100_000, "32 deep"),
        ("[a" + ",b=c" * 200_000 + "]", "100,000 values"),
        ("x" * 5_000_000, "1,000,000 characters"),
    ],
    ids=["alias bomb", "alias chain", "nesting", "options", "size"],
)
def test_a_file_past_a_limit_is_refused_in_little_memory(path, notes, words):
    content = f"name: a\nnotes: {notes}".encode()
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=words):
            read(path, content)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()


PIECES = [*"[]{}:,-?#&*!|>%@'\"\\\n\t ", "name: ", "arms:", "<<: ", "&a ", "*a", "\n  ", "---", "1", "\x85"]


@settings(derandomize=True, max_examples=400, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=20).map("".join) | st.text() | st.binary())
def test_no_input_gives_a_traceback(path, content):
    with contextlib.suppress(InputError):
        assert isinstance(read(path, content), Robot)
