"""Opening each sample, by public means alone. A reading is JSON, and `expected.json` has the release's own.

Readings hold what was stored, and nothing that a better planner or ToM module would change.
"""

import csv
import json
import shutil
import zlib
from collections import deque
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import otherminds
from otherminds.lm import load
from tests.promises.desk import PARROT, run


def scenario_file(name):
    task = otherminds.load_scenario(f"typed/{name}.yaml").task(0)
    return {
        "start": task.world.describe(task.start),
        "goals": [str(goal) for goal in task.goals],
        "prior": (np.asarray(task.prior) / np.sum(task.prior)).tolist(),
        "limit": task.limit,
        "cast": [task.cast.person, task.cast.assistant, [role.name for role in task.cast.others]],
    }


def recording(path, world=None):
    episodes = []
    for one in otherminds.read_recordings(path, world=world):
        views = [view for view, *_ in one.views(0)]
        assert one.reaches_final(deque(one.replay(), maxlen=1)[0][0])
        episodes.append(
            {
                "goals": [str(goal) for goal in one.goals],
                "prior": one.prior.tolist(),
                "goal": str(one.goal),
                "actions": "; ".join(", ".join(one.world.actions[i] for i in step) for step in one.actions),
                "denied": [str(goal) for view in views for goal in view.denied],
                "witnessed": sum(len(view.events) for view in views),
            }
        )
    return episodes


def results():
    tables = (otherminds.load_results("written/results", per_step=flag).to_pydict() for flag in (False, True))
    episodes, steps = tables
    Path("again.jsonl").write_text("\n".join(filter(None, episodes.pop("recording"))), encoding="utf-8")
    rows = run("report written/results --out report")
    measures = ("assistant", "tom", "episodes", "steps", "success", "action_accuracy")
    return {
        "episodes": {name: _brief(column) for name, column in episodes.items()},
        "steps": {name: _brief(column) for name, column in steps.items()},
        "recordings": [row["steps"] for row in run("replay again.jsonl")],
        "report": [[row[key] for key in measures] for row in rows],
    }


def experiment_file():
    cells = run("experiment typed/experiment.yaml --dry-run")
    return [[cell[key] for key in ("person", "assistant", "tom", "episodes")] for cell in cells]


def study():
    command = "study typed/study.yaml --data written/study"
    status = run(command)
    run(f"{command} --export tables")
    tables = {path.stem: _rows(path) for path in sorted(Path("tables").glob("*.csv"))}
    games = [len(recording(path)) for path in Path("written/study").rglob("game-*.jsonl")]
    return {"status": status, "recordings": games, **tables}


def memory(person, tom, lm=None, needs=()):
    """Its facts are there, and the module starts from them."""
    for module in needs:
        pytest.importorskip(module)
    facts = [[row["tom"], row["value"]] for row in run(f"memory {person}")]
    [file] = (path for path in Path("written/home/memory").glob("*.json") if _json(path)["person"] == person)
    [kept] = _json(file)["modules"].values()
    lineup, first = otherminds.Lineup("typed/corridor.yaml", None, "helper,budget=100", tom, lm=lm), []
    for known in (None, kept):
        (episode := lineup.episode(0, known)).step()
        first.append(json.dumps(lineup.learnt(episode)))
    assert first[0] != first[1]
    limited = "run typed/corridor.yaml,limit=2 --assistant helper,budget=100"
    run(f"{limited} --remember {person} --tom {tom}{f' --lm {lm}' if lm else ''}")
    assert list(_json(file)["modules"]) == [facts[0][0]]  # It was added to, and not begun afresh beside it.
    return [_brief(fact) for fact in facts]


def policy(kind, **role):
    pytest.importorskip("torch")
    lineup = otherminds.Lineup("typed/corridor.yaml", **role)
    actions = [" ".join(map(str, lineup.episode(seed).run().history)) for seed in range(2)]
    return {"actions": actions, "log": _resumed(kind)}


def neural():
    pytest.importorskip("torch")
    [row] = run("infer written/corridor.jsonl --tom neural,checkpoint=written/neural --horizon 0")[:1]
    return {"next_action": row["next_action"], "log": _resumed("neural")}


def adapter():
    pytest.importorskip("peft")
    model = load("written/weak-to-strong,cache=none,device=cpu,dtype=float32")
    return {"scores": model.score("Go", [" on"])[0].tolist(), "log": _resumed("weak-to-strong")}


def routine(name, needs=()):
    for module in needs:
        pytest.importorskip(module)
    lineup = otherminds.Lineup("construction/scripts,limit=12", f"written/{name}_routine.py:routine", "none")
    return " ".join(str(step[0]) for step in lineup.episode(0).run().history)


def cache():
    model = load("typed/mine.py:Parrot,mute=true")
    [reply] = model.generate("Say something.", temperature=0.5, seed=3)
    return [reply.text, [scores.tolist() for scores in model.score("The mug is in the", [" sink", " oven."])]]


def questions(benchmark, path):
    """Each is asked, and scored by its own answer."""
    answers = f"{Path(path).stem}-answers.jsonl"
    run(f"bench {benchmark} {path} --method typed/mine.py:Wordy --answers {answers}")
    lines = map(json.loads, Path(answers).read_text(encoding="utf-8").splitlines())
    return [[line["question"], sorted(line["choices"]), line["truth"]] for line in lines]


def told_in_part_by_a_recording():
    [line] = run("answer written/stories.jsonl")
    assert line["answer"] == _json(Path("written/stories.jsonl"))["answer"]
    return line["answer"]


def situations():
    talk = f"generate conversations --lm {PARROT} --situations typed/situations.yaml --count 1 --turns 4"
    run(f"{talk} --transcripts talks.jsonl")
    return _json(Path("talks.jsonl"))["setting"]


def _resumed(kind):
    """The log of the run that was stopped, which resuming must keep and add to."""
    before = _rows(Path(f"written/{kind}/log.csv"))
    folder = shutil.copytree(f"written/{kind}", f"resumed-{kind}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "otherminds.training.curve.plot_curve", lambda *_: None
        )  # It takes longer than the run.
        [last] = run(f"train typed/{kind}.yaml --out {folder} --threads 1 --device cpu")
    after = _rows(Path(folder, "log.csv"))
    assert len(after) > len(before) > 0
    assert last.keys() >= {"out", *before[0]}
    return [{key: row[key] for key in old} for old, row in zip(before, after, strict=False)]


def _brief(value):
    """Its start, and a checksum of any more."""
    text = json.dumps(value)
    return text if len(text) < 80 else f"{text[:60]}... {zlib.crc32(text.encode()):08x}"


def _json(path):
    return json.loads(path.read_bytes())


def _rows(path):
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


READINGS = {
    "scenario file": partial(scenario_file, "room"),
    "house file": partial(scenario_file, "house"),
    "experiment file": experiment_file,
    "situations file": situations,
    "smallest episode": partial(recording, "typed/smallest.jsonl"),
    "construction episodes": partial(recording, "written/construction.jsonl"),
    "household episode": partial(recording, "written/household.jsonl"),
    "habitat episode": partial(recording, "written/habitat.jsonl"),
    "own world's episode": partial(recording, "written/own-world.jsonl", "typed/mine.py:Ice"),
    "played game and journal": partial(recording, "written/played.jsonl"),
    "results": results,
    "study": study,
    **{
        f"memory of {tom}": partial(memory, tom, tom)
        for tom in ("bayes", "programs", "mixture", "auto", "ngram")
    },
    "memory of written programs": partial(
        memory, "written", "programs,proposer=lm", PARROT, ["pydantic_monty"]
    ),
    "memory of neural": partial(memory, "neural", "neural,checkpoint=written/neural", needs=["torch"]),
    "memory of cloning": partial(memory, "cloning", "cloning,rehearsals=1,updates=1", needs=["torch"]),
    "memory of llm": partial(memory, "llm", "llm", PARROT),
    "memory of one's own module": partial(memory, "own", "mine:Counter"),
    "policy": partial(
        policy, "policy", person="typed/mine.py:Rightward", assistant="written/policy,greedy=true"
    ),
    "clone": partial(policy, "clone", person="written/clone", assistant="none"),
    "neural": neural,
    "adapter": adapter,
    "program": partial(routine, "programs"),
    "written program": partial(routine, "written", ["pydantic_monty"]),
    "reply cache": cache,
    "questions": partial(questions, "stories", "typed/questions.jsonl"),
    "answers": partial(questions, "stories", "written/answers.jsonl"),
    "generated story": told_in_part_by_a_recording,
    "generated conversations": partial(questions, "tomato", "written/conversations.jsonl"),
}
