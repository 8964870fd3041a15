import sys

import pytest

from otherminds import InputError, plugins
from otherminds.agents.people import noisy

MINE = """
class Mine:
    def __init__(self, depth=1, keen: bool = False, Tag=None):
        self.given = depth, keen, Tag
    reset = act = print

class Needy(Mine):
    def __init__(self, key): ...

class Lump:
    rest = print
"""


@pytest.fixture
def mine(tmp_path):
    path = tmp_path / "my folder, é" / "mine.py"
    path.parent.mkdir()
    path.write_text(MINE, encoding="utf-8")
    return path


@pytest.mark.parametrize(
    "spec", ["noisy,epsilon=0.5", " Noisy , Epsilon = 5e-1", "otherminds.agents.people:noisy,epsilon=.5"]
)
def test_a_name_takes_options(spec):
    assert plugins.make(plugins.PERSON, spec).traits.slip == 0.5


def test_a_factory_or_an_instance_serves_as_well():
    person = plugins.make(plugins.PERSON, noisy, epsilon=0.4)
    assert person.traits.slip == 0.4
    assert plugins.make(plugins.PERSON, person) is person


@pytest.mark.parametrize("odd", ["Tensor", "sys.Nothing", "how it slips", "'Tensor' | None"])
def test_an_annotation_that_cannot_be_resolved_leaves_the_others_their_types(odd):
    def person(depth: "int", keen: "bool | None" = None, slip: odd = 0.1): ...

    made = plugins.factory(plugins.PERSON, person, depth="3", keen="false", slip="0.5")
    assert made.keywords == {"depth": 3, "keen": False, "slip": 0.5}


def test_options_of_a_file_take_the_types_of_its_parameters(mine):
    assert plugins.make(plugins.PERSON, f"{mine}:Mine,depth=3,keen=no,tag=7").given == (3, False, "7")


def test_an_options_word_may_be_in_any_letter_case():
    assert plugins.factory(plugins.ASSISTANT, "oracle,talk=Ask First").keywords == {"talk": "ask first"}


def test_paths_in_a_name_are_taken_from_its_files_folder(tmp_path):
    for folder in ("learned", "noisy", "construction/gather"):
        (tmp_path / folder).mkdir(parents=True)
    for spec, meant in {
        "mine.py:Mine,depth=2": f"{tmp_path / 'mine.py'}:Mine,depth=2",
        "Flat.YAML": str(tmp_path / "Flat.YAML"),
        "learned,greedy=true": f"{tmp_path / 'learned'},greedy=true",
        "neural,checkpoint=learned": f"neural,checkpoint={tmp_path / 'learned'}",
        "noisy": "noisy",
        "construction/gather": str(tmp_path / "construction/gather"),
        "their.module:Mine": "their.module:Mine",
    }.items():
        assert plugins.located(spec, tmp_path) == meant
    assert plugins.located("construction/gather", tmp_path, plugins.SCENARIO) == "construction/gather"


def test_an_entry_point_gives_a_name(tmp_path, monkeypatch):
    info = tmp_path / "theirs-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: theirs\nVersion: 1.0\n", encoding="utf-8")
    (info / "entry_points.txt").write_text(
        "[theirs.people]\nsleepy = otherminds.agents.people:slow\n", encoding="utf-8"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert plugins.make(plugins.PERSON._replace(group="theirs.people"), "Sleepy").traits.plods


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("nosy", "Did you mean 'noisy'"),
        ("zzz", "Choose from: rational"),
        ("noisy,epsilom=1", "Did you mean 'epsilon'"),
        ("noisy,epsilon=2", "less than or equal to 1"),
        ("noisy,epsilon=1,epsilon=0", "given twice"),
        ("noisy,0.2", "key=value"),
        ("nowhere.py:A", "no file nowhere.py"),
        ("no.such.module:A", "Can't load no.such.module"),
        ("builtins:dict,a=1", "Name a class or a function"),
        (r"C:\work\mine.py", "Say which object"),
        (r"C:\work\learned", "There is no folder"),
        pytest.param("noisy" + ",a=1" * 2000, "4,096 characters", id="long"),
        ("{mine}", "Say which object"),
        ("{mine}:Mien", "Did you mean 'Mine'"),
        ("{mine}:Lump", "methods: reset, act. Did you mean 'reset' by 'rest'"),
        ("{mine}:Needy", "missing a required argument: 'key'"),
    ],
)
def test_a_bad_name_says_how_to_mend_it(spec, words, mine):
    with pytest.raises(InputError, match=words):
        plugins.make(plugins.PERSON, spec.format(mine=mine))


def test_a_file_can_import_one_beside_it(mine, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    mine.with_name("beside_mine.py").write_text("DEPTH = 9", encoding="utf-8")
    mine.write_text(
        "from beside_mine import DEPTH" + MINE.replace("depth=1", "depth=DEPTH"), encoding="utf-8"
    )
    assert plugins.make(plugins.PERSON, f"{mine}:Mine").given[0] == 9


def test_a_file_that_fails_to_load_gives_its_line(tmp_path):
    (tmp_path / "broken.py").write_text("x = 1\ny = x / 0\n", encoding="utf-8")
    with pytest.raises(InputError, match=r"broken\.py, line 2: .*ZeroDivisionError"):
        plugins.make(plugins.MIND, f"{tmp_path / 'broken.py'}:A")
