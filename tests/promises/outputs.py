"""What commands give to other programs: the keys of `--json`, and the keys and columns of their files."""

import csv
import json
from pathlib import Path

import otherminds
from tests.promises.desk import PARROT, run
from tests.promises.terms import listed

STUDY = "study typed/study.yaml --data written/study"
COMMANDS = {
    "list": "list",
    "doctor": "doctor",
    "run": "run typed/corridor.yaml --record episode.jsonl",
    "run --lm": f"run typed/corridor.yaml,limit=2 --assistant helper,budget=100 --tom llm --lm {PARROT}",
    "replay": "replay episode.jsonl",
    "infer": "infer written/household.jsonl --tom mixture --horizon 1 --top 50",
    "answer": "answer typed/questions.jsonl",
    "memory": "memory",
    "memory NAME": "memory bayes",
    "experiment --dry-run": "experiment typed/experiment.yaml --dry-run",
    "experiment": "experiment typed/experiment.yaml --out results --workers 0",
    "report": "report results",
    "study": STUDY,
    "study --export": f"{STUDY} --export exported",
    "study --merge": "study typed/study.yaml --data merged --merge written/study",
    "study --withdraw": "study typed/study.yaml --data merged --withdraw simulated-2",
    "bench food-trucks": "bench food-trucks",
    "bench rote": "bench rote --tom ngram --episodes 1",
    "bench weak-to-strong": "bench weak-to-strong --episodes 2 --length 2",
    "bench tomi": "bench tomi typed/questions.jsonl --perturb reorder --answers answers.jsonl",
    "generate stories": "generate stories --count 1 --length 10 --type false-belief --evidence both",
    "generate conversations": f"generate conversations --lm {PARROT} --count 1 --turns 4"
    " --transcripts transcripts.jsonl",
}
NAMED_BY_THE_USER = {"options", "next_action", "attitudes", "episode", "value"}
"""The keys within these are data."""


def outputs():
    """In a copy of the newest samples."""
    found = {f"{name} --json has": _keys(run(line)) for name, line in COMMANDS.items()}
    for name in ("episode.jsonl", "answers.jsonl", "transcripts.jsonl"):
        found[f"{name} has"] = _keys(map(json.loads, Path(name).read_text(encoding="utf-8").splitlines()))
    for name, flag in (("episodes", False), ("steps", True)):
        found[f"The table of {name} has"] = listed(
            otherminds.load_results("results", per_step=flag).column_names
        )
    for path in sorted([*Path("results/report").glob("*.csv"), *Path("exported").glob("*.csv")]):
        with path.open(newline="", encoding="utf-8-sig") as file:
            found[f"{path.parent.name}/{path.name} has"] = listed(next(csv.reader(file)))
    return found


def _keys(rows):
    return listed(dict.fromkeys(key for row in rows for key in _paths(row)))


def _paths(value, within=""):
    for item in value if isinstance(value, list) else ():
        yield from _paths(item, within)
    for key, inner in value.items() if isinstance(value, dict) else ():
        yield f"{within}{key}"
        if key not in NAMED_BY_THE_USER:
            yield from _paths(inner, f"{within}{key}.")
