"""Each benchmark: how its files are read, and what others have scored on it."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from otherminds.errors import InputError
from otherminds.experiments.qa import json_layouts, text_layouts, wording
from otherminds.experiments.qa.items import Item, item
from otherminds.experiments.qa.json_layouts import Record
from otherminds.files.json_lines import read_json_lines
from otherminds.files.models import check, fold, refuse_newer
from otherminds.files.text import open_text
from otherminds.scenarios.stories.questions import VERSION, Question

CAVEAT = (
    "Published figures are context, and no ranking: they come from far larger language models, on their own\n"
    "test sets. One marked ~ was read from a plot or reported second-hand."
)
WRITTEN_FOR = (
    "The built-in readers were written for this kind of story, which AutoToM read cold. So without a\n"
    "language model, our figure tests the inference, and doesn't rank the two."
)
TEXT_ONLY = "Only the text form is used here, and none of the videos."


class Published(NamedTuple):
    method: str
    percent: float
    approximate: bool = True


class Benchmark(NamedTuple):
    title: str
    typed: Callable[[str, Sequence[str]], wording.Groups]
    """For questions in our plain format."""
    of_json: Callable[[Record], Iterator[Item]] | None = None
    of_text: Callable[[Path], Iterator[Item]] | None = None
    published: Sequence[Published] = ()
    notes: Sequence[str] = ()
    in_folder: str | None = None
    """The files to read below a folder, if it is published as one."""


def _compared(gpt: float, autotom: float, best: float, exact: bool = False) -> list[Published]:
    ours = Published("AutoToM (arXiv 2502.15676)", autotom, not exact)
    return [Published("GPT-4o", gpt), ours, Published("UserHarness (arXiv 2605.27721)", best)]


_WITH_VIDEO = [
    Published("BIP-ALM, with video", 76.7, False),
    Published("Scalable Bayesian planner, with video (arXiv 2506.01301)", 81.3),
    Published("People, with video", 93.0, False),
]
_TOMATO = [
    Published(f"{who}, on all of ToMATO (arXiv 2501.08838)", percent, False)
    for who, percent in (("GPT-4o mini", 73.5), ("Llama-3.1-70B", 77.9), ("People", 87.3))
]
BENCHMARKS = {
    "tomi": Benchmark(
        "ToMi", wording.tomi, json_layouts.tomi, text_layouts.tomi, _compared(77.0, 88.3, 100), [WRITTEN_FOR]
    ),
    "hi-tom": Benchmark(
        "Hi-ToM", wording.hi_tom, json_layouts.hi_tom, None, _compared(50.0, 72.5, 87.1), [WRITTEN_FOR]
    ),
    "mmtom-qa": Benchmark(
        "MMToM-QA",
        wording.mmtom_qa,
        json_layouts.mmtom_qa,
        published=_compared(44.0, 83.0, 98.5, exact=True) + _WITH_VIDEO,
        notes=[TEXT_ONLY, WRITTEN_FOR],
    ),
    "muma-tom": Benchmark(
        "MuMA-ToM", wording.muma_tom, json_layouts.muma_tom, None, _compared(63.6, 81.4, 95.9), [TEXT_ONLY]
    ),
    "bigtom": Benchmark(
        "BigToM",
        wording.bigtom,
        of_text=text_layouts.bigtom,
        published=_compared(82.4, 86.9, 98.7),
        in_folder="stories.csv",
    ),
    "tomato": Benchmark("ToMATO", wording.tomato, json_layouts.tomato, published=_TOMATO),
    "stories": Benchmark("Stories", wording.untyped),
}


def read(benchmark: Benchmark, path: Path) -> list[Item]:
    """As published, or in our plain format."""
    paths = sorted(path.rglob(benchmark.in_folder)) if benchmark.in_folder and path.is_dir() else [path]
    if not (items := [each for path in paths for each in _read_file(benchmark, path)]):
        wanted = f"that holds a {benchmark.in_folder}" if path.is_dir() else "that has some"
        raise InputError(f"There are no questions here. Name a {benchmark.title} path {wanted}.").at(path)
    return items


def _read_file(benchmark: Benchmark, path: Path) -> Iterator[Item]:
    if benchmark.of_text and not _holds_json(path):
        yield from benchmark.of_text(path)
        return
    for line, record in read_json_lines(path):
        keys = {fold(key): value for key, value in record.items()}
        try:
            if benchmark.of_json and not isinstance(keys.get("choices"), list):
                yield from benchmark.of_json(record)
            else:
                yield _plain(benchmark, record, keys.get("type"))
        except InputError as error:
            raise error.at(path, line) from None


def _plain(benchmark: Benchmark, record: Record, given_type: object) -> Item:
    asked = check(Question, refuse_newer(record, VERSION))
    groups = {"type": given_type} if given_type else benchmark.typed(asked.question, asked.choices)
    return item(asked.answer, groups, **asked.model_dump(exclude={"answer"}))


def _holds_json(path: Path) -> bool:
    if path.exists() and not path.is_file() and not path.is_dir():  # A pipe can be read only once.
        return path.suffix.lower() not in (".txt", ".csv")
    with open_text(path) as file:
        return file.read(1000).lstrip().startswith(("{", "["))
