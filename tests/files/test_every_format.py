"""Every file that users type or edit reads the same, however it was saved."""

import importlib
import re
import unicodedata

import pytest

from otherminds import load_scenario, read_recordings
from otherminds.agents.memory import Memory
from otherminds.files.yaml_file import read_yaml
from otherminds.scenarios.stories.questions import read_questions

SCENARIO = """map: |
  ######
  #0g.b#
  #1...#
zones:
  café: {x: 3, y: 2, width: 2, height: 1}
goals:
  - {gather: <green>, zone: <café>}
cast: {person: <noisy>,<epsilon>=2e-1}
"""
HOUSE = """world: <household>
rooms:
  - {name: séjour, x: 0, y: 0, width: 4, depth: 4, private: <no>}
furniture:
  - {name: étagère, kind: <counter>, room: <séjour>}
things:
  - {name: no, kind: <mug>, place: <étagère>, conditions: <clean>}
goals:
  - {name: boire un thé, demands: {thing: <no>, place: <hand>}}
"""
EXPERIMENT = """name: thé
seeds: 010
scenarios: [<construction/pair>,<size>=8]
people: [<noisy>, <slow>]
options:
  <noisy>: {<epsilon>: [1e-1]}
"""
STUDY = """name: thé
consent: |
  May we?
scenario: construction/pair
conditions:
  - {name: aidé, role: <spectator>, panel: <no>, pauses: {ask: <goal>, after: 2}}
ratings:
  - {name: no, question: Why, after: <game>}
"""
TRAINING = """kind: policy
scenario: construction/pair
people: [noisy,epsilon=0.3, slow]
steps: 1e6
ppo: {learning_rate: 1e-3, anneal: <no>}
"""
EPISODE = """{"format": "<otherminds.episode>", "version": 1, "world": "<construction>", "person": "Zoé", \
"map": ["0g."], "zones": {"café": {"x": 2, "y": 0, "width": 1, "height": 1}}, \
"goals": [{"gather": "<green>", "zone": "<café>"}], "actions": [["<right>"]]}
"""
QUESTION = '{"story": "Ann left.", "question": "Who left?", "choices": ["Ann", "Bob"]}\n'
MEMORY = """{
 "format": "otherminds.memory",
 "version": 1,
 "person": "Zoé",
 "modules": {"bayes":{"version":1,"goals":{"tea":2}}}
}
"""


def scenario(path):
    task = load_scenario(path).task(0)
    return task.world.save(task.start, task.goals), task.cast, task.limit


def experiment(path):
    from otherminds.experiments.batch.plan import Plan

    manifest = Plan(path).manifest()
    return manifest.name, manifest.seeds, manifest.cells


def design(module):
    def read(path):
        with read_yaml(path, importlib.import_module(module).Design) as found:
            return found

    return read


def training(path):
    pytest.importorskip("torch")
    return design("otherminds.training.policy.design")(path)


def episodes(path):
    return [(one.person, one.start, one.goals, one.actions) for one in read_recordings(path)]


def memory(path):
    store = Memory("Zoé")
    store.path.parent.mkdir(parents=True, exist_ok=True)
    store.path.write_bytes(path.read_bytes())
    return store.facts()


FORMATS = {
    "scenario.yaml": (SCENARIO, scenario),
    "house.YML": (HOUSE, scenario),
    "experiment.yaml": (EXPERIMENT, experiment),
    "study.yaml": (STUDY, design("otherminds.play.study.design")),
    "training.yaml": (TRAINING, training),
    "episodes.jsonl": (EPISODE * 2, episodes),
    "questions.jsonl": (QUESTION * 2, lambda path: [one for _, one in read_questions(path)]),
    "memory.json": (MEMORY, memory),
}


def ways(marked):
    """In a sample, <> marks the names whose letter case doesn't count."""
    text = re.sub("[<>]", "", marked)
    return {
        "clean": text.encode(),
        "Notepad": text.replace("\n", "\r\n").encode("utf-8-sig"),
        "PowerShell": text.replace("\n", "\r\n").encode("utf-16"),
        "blank lines and trailing spaces": f"\n{text}".replace("\n", " \t\n\n").encode(),
        "no last line ending": text.rstrip().encode(),
        "decomposed accents": unicodedata.normalize("NFD", text).encode(),
        "some accents decomposed": text.replace("é", "e\u0301", 1).encode(),
        "names in capitals": re.sub("<(.*?)>", lambda name: name[1].upper(), marked).encode(),
        "keys in capitals": re.sub(r'\b[a-z_]+"?: ', lambda key: key[0].upper(), text).encode(),
    }


@pytest.mark.parametrize("name", FORMATS)
def test_a_file_reads_the_same_however_it_was_saved(name, tmp_path):
    (marked, read), found = FORMATS[name], {}
    path = tmp_path / "My files, é (2)" / f"my {name}"
    path.parent.mkdir()
    for way, data in ways(marked).items():
        path.write_bytes(data)
        found[way] = read(path)
    assert found["clean"]
    assert {way: one for way, one in found.items() if one != found["clean"]} == {}
