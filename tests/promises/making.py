"""Writing a release's samples: one of every format that it stores, from the files under `typed`."""

import json
import os
import platform
import shutil
from pathlib import Path

import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest

import otherminds
from otherminds.lm import load
from otherminds.play.study.study import Study
from otherminds.sim.household.habitat import client, process
from otherminds.sim.recording import Journal
from otherminds.training.run import Run
from tests.flatland import Flatland
from tests.models import tiny_model
from tests.play.study.taking_part import take_part
from tests.promises.desk import PARROT, run

COMMANDS = (
    "run typed/room.yaml --episodes 2 --record written/construction.jsonl",
    "run typed/corridor.yaml --assistant none --episodes 3 --record written/corridor.jsonl",
    "run typed/house.yaml --record written/household.jsonl",
    "run typed/mine.py:Skating --assistant random --record written/own-world.jsonl",
    "experiment typed/experiment.yaml --out written/results --workers 0",
    "generate stories --count 1 --length 10 --type false-belief --evidence both --out written/stories.jsonl",
    f"generate conversations --lm {PARROT} --situations typed/situations.yaml --count 1 --turns 4"
    " --out written/conversations.jsonl --transcripts written/transcripts.jsonl",
    "bench stories typed/questions.jsonl --answers written/answers.jsonl",
)
REMEMBERING = {
    "bayes": "bayes",
    "programs": "programs",
    "written": f"programs,proposer=lm,after=1,batch=1 --lm {PARROT}",
    "mixture": "mixture",
    "auto": "auto",
    "neural": "neural,checkpoint=written/neural",
    "ngram": "ngram",
    "cloning": "cloning,rehearsals=1,updates=1",
    "llm": f"llm --lm {PARROT}",
    "own": "mine:Counter",
}
"""For each simulated person, the module that remembers them."""
TRAININGS = ("policy", "neural", "clone", "weak-to-strong")


def make_samples():
    """Into `written`, in the current folder."""
    Path("written").mkdir()
    for line in COMMANDS:
        run(line)
    for make in (_anonymous_results, _embodied, _journal, _study, _checkpoints, _memories, _programs, _cache):
        make()
    for path in sorted(Path("written").rglob("*"), reverse=True):
        if path.name == "tensorboard" or path.name[0] == ".":
            shutil.rmtree(path) if path.is_dir() else path.unlink()  # Made afresh whenever they are needed.


def _anonymous_results():
    """Results say in which folder, and on which build of a system, they were made."""
    manifest = Path("written/results/manifest.json")
    manifest.write_bytes(manifest.read_bytes().replace(platform.platform().encode(), b"Linux"))
    for path in Path("written/results/episodes").glob("*.parquet"):
        table = pq.read_table(path)
        commands = pc.replace_substring(table["command"], f"{Path.cwd()}{os.sep}", "")
        column = table.schema.get_field_index("command")
        pq.write_table(table.set_column(column, table.field(column), commands), path, compression="zstd")


def _embodied():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(client, "Simulator", Flatland)
        patch.setattr(process, "shared", lambda: None)
        run("run typed/house.yaml,limit=6 --body habitat --record written/habitat.jsonl")


def _journal():
    """A played game, and the journal of one that was killed."""
    lineup, cast = (
        otherminds.Lineup("typed/corridor.yaml", assistant="random", driven=(0,)),
        {"person": "human"},
    )
    journal = Journal("written/played.jsonl")
    for seed in range(2):
        episode = lineup.episode(seed)
        journal.begin(episode, scenario="typed/corridor.yaml", cast=cast, role="person", real_time=False)
        episode.deny(next(goal for goal in episode.task.goals if goal != episode.goal))
        for action in (1, 1, 5):
            episode.step({0: action})
            journal.step(episode, {0: 0.25})
        if seed == 0:
            journal.end(episode)


def _study():
    """One who finished, one who stopped midway, and one who withdrew."""
    study = Study(Path("typed/study.yaml"), Path("written/study"))
    take_part(study, "simulated-1")
    take_part(study, "simulated-2", items=2)
    take_part(study, "simulated-3", items=0)
    run("study typed/study.yaml --data written/study --withdraw simulated-3")


def _checkpoints():
    """Each run is stopped at its first save, so that its folder has something to resume."""
    sizes = {"hidden_size": 4, "intermediate_size": 4, "num_hidden_layers": 1, "head_dim": 2}
    tiny_model("written/base", tie_word_embeddings=True, **sizes)
    save = Run.save

    def save_and_stop(*arguments):
        save(*arguments)
        raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Run, "save", save_and_stop)
        patch.setattr("otherminds.training.curve.plot_curve", lambda *_: None)
        for kind, every in (("neural", 2), ("clone", 2), ("weak_to_strong", -1)):
            patch.setattr(f"otherminds.training.{kind}.trainer._SAVE_EVERY", every)
        for kind in TRAININGS:
            run(f"train typed/{kind}.yaml --out written/{kind} --threads 1 --device cpu", code=130)
    settings = Path("written/weak-to-strong/adapter_config.json")
    adapter = json.loads(settings.read_bytes()) | {"base_model_name_or_path": "written/base"}
    settings.write_text(json.dumps(adapter, indent=2), encoding="utf-8")


def _memories():
    for person, tom in REMEMBERING.items():
        run(f"run typed/corridor.yaml --assistant helper,budget=100 --remember {person} --tom {tom}")
        facts = run(f"memory {person}")
        while len(facts) > 1 and len(json.dumps(facts)) > 8000:  # One routine is enough.
            longest = max(facts, key=lambda fact: len(json.dumps(fact)))
            facts = run(f"memory {person} --delete {longest['number']}")


def _programs():
    """Each kind of program, as `infer` gives it for a file."""
    run("run construction/scripts,limit=12 --person left_right --record written/pacing.jsonl")
    for name in ("programs", "written"):
        [row] = run(f"infer written/pacing.jsonl --tom {REMEMBERING[name]}")
        source = next(guess["program"] for guess in row["hypotheses"] if "program" in guess)
        Path(f"written/{name}_routine.py").write_text(source, encoding="utf-8")


def _cache():
    model = load("typed/mine.py:Parrot")
    model.generate("Say something.", temperature=0.5, seed=3)
    model.score("The mug is in the", [" sink", " oven."])
