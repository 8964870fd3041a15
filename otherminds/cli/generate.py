"""`otherminds generate`."""

import sys
from contextlib import ExitStack
from enum import StrEnum
from json import dumps
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from otherminds.cli import options
from otherminds.cli.output import meter, printer
from otherminds.errors import InputError, unknown

if TYPE_CHECKING:
    from otherminds.experiments.generate.stories import Story

app = typer.Typer(
    help="Make new theory-of-mind data.\n\nExample: otherminds generate stories --out stories.jsonl"
)
_Out = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Write the questions here. [default: print them]")
]
_Seed = Annotated[int, typer.Option(min=0, max=2**61, help="The first seed.")]


class Evidence(StrEnum):
    TEXT = "text"
    RECORDING = "recording"
    BOTH = "both"


class Privacy(StrEnum):
    HIDDEN = "hidden"
    SHARED = "shared"


@app.command("stories")
def stories(
    out: _Out = None,
    count: Annotated[int, typer.Option(min=1, max=10**7, help="How many questions.")] = 96,
    length: Annotated[int, typer.Option(min=10, max=200, help="How many events a story has.")] = 12,
    kinds: Annotated[
        list[str] | None,
        typer.Option(
            "--type",
            help="goal, perception, true-belief, false-belief, second-order, third-order, fourth-order or "
            "deception. Repeat it for more. [default: all]",
        ),
    ] = None,
    evidence: Annotated[
        Evidence,
        typer.Option(
            metavar="KIND", help="What holds the story: text, recording, or both, each with a part."
        ),
    ] = Evidence.TEXT,
    record: Annotated[Path | None, typer.Option(help="Record the whole episodes to this file.")] = None,
    videos: Annotated[Path | None, typer.Option(metavar="DIR", help="Draw each to an MP4 here.")] = None,
    seed: _Seed = 0,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Write questions about simulated household episodes, with the true mental states as answers.

    Example: otherminds generate stories --count 32 --type second-order --out stories.jsonl
    """
    from otherminds.cli.films import keep_apart
    from otherminds.experiments.generate.stories import story
    from otherminds.files.output import OutputFile, writing
    from otherminds.scenarios.household.tales.questions import TYPES
    from otherminds.scenarios.household.tales.recordings import record_of
    from otherminds.sim.recording import Recorder

    types = list(dict.fromkeys(kind.lower() for kind in kinds or TYPES))
    if wrong := [kind for kind in types if kind not in TYPES]:
        raise unknown("type", wrong[0], TYPES)
    keep_apart(out=out, record=record, videos=videos)
    with printer(json or not out) as shown, ExitStack() as stack:
        file = out and stack.enter_context(OutputFile(out, overwrite))
        recorder = record and stack.enter_context(Recorder(record, overwrite))
        if videos:
            if videos.is_file():
                raise InputError("This is a file. Name a folder for the videos.").at(videos)
            with writing(videos):
                videos.mkdir(exist_ok=True)
            for number in range(seed, seed + count):
                OutputFile(videos / f"{number}.mp4", overwrite)
        show = stack.enter_context(meter("Generating"))
        for done, number in enumerate(range(seed, seed + count), 1):
            made = story(number, length, types, evidence.value)
            if videos:
                with OutputFile(path := videos / f"{number}.mp4", overwrite) as video:
                    video.write(_video(made))
                made.line["video"] = path.as_posix()
            if recorder:
                recorder.write(record_of(made.draft.tale, made.draft.tale.tick))
            if file:
                file.write(_line(made.line))
            shown.result(made.line)
            show(done, count)
        shown.remark(f"Wrote {out}. Score its questions with `otherminds bench stories`.")


@app.command("conversations")
def conversations(
    lm: options.Lm = None,
    out: _Out = None,
    count: Annotated[int, typer.Option(min=1, max=10**6, help="How many conversations.")] = 5,
    turns: Annotated[int, typer.Option(min=4, max=50, help="How many times each speaks.")] = 7,
    thoughts: Annotated[
        Privacy, typer.Option(help="Whether each role sees the other's thoughts.")
    ] = Privacy.HIDDEN,
    goals: Annotated[
        Privacy, typer.Option(help="Whether each sees the other's goal and personality.")
    ] = Privacy.HIDDEN,
    situations: Annotated[Path | None, typer.Option(help="A YAML file of your own situations.")] = None,
    transcripts: Annotated[
        Path | None, typer.Option(help="Write the conversations here, with their goals and thoughts.")
    ] = None,
    seed: _Seed = 0,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Write questions about the hidden thoughts of two roles, by ToMATO's method. It needs --lm.

    Example: otherminds generate conversations --lm HuggingFaceTB/SmolLM2-360M-Instruct --out talks.jsonl
    """
    from otherminds.cli.films import keep_apart
    from otherminds.cli.models import counting
    from otherminds.experiments.generate.conversations import casting, items, prompts, talking
    from otherminds.files.output import OutputFile
    from otherminds.lm import load

    keep_apart(out=out, transcripts=transcripts, situations=situations)
    model, plots = (
        load(lm, user="`generate conversations`"),
        casting.read_situations(situations or casting.BUILT_IN),
    )
    sharing = prompts.Sharing(thoughts is Privacy.SHARED, goals is Privacy.SHARED)
    labels, heard = list[bool | None](), 0
    with counting(lm), printer(json or not out) as shown, ExitStack() as stack:
        file, log = (path and stack.enter_context(OutputFile(path, overwrite)) for path in (out, transcripts))
        show = stack.enter_context(meter("Talking"))
        for done, number in enumerate(range(seed, seed + count)):
            cast, said = casting.cast(plots, number), []
            for turn in talking.talk(model, cast, turns, sharing):
                said.append(turn)
                show(2 * turns * done + len(said), 2 * turns * count)
            heard += len(said)
            if log:
                log.write(_line(items.transcript(model, cast, said, sharing)))
            for line in items.questions(model, cast, said):
                labels.append(line["false_belief"])
                if file:
                    file.write(_line(line))
                shown.result(line)
    if not labels:
        raise InputError(
            "No speaker had four different thoughts, so there is no question. Use a larger model."
        )
    print(f"{_tally(labels, heard, 2 * turns * count)}\n{items.WARNING}", file=sys.stderr)


def _tally(labels: list[bool | None], heard: int, planned: int) -> str:
    from otherminds.experiments.metrics import rate_of

    words = f"{len(labels):,} questions, from {heard:,} utterances of {planned:,} planned."
    if judged := [label for label in labels if label is not None]:
        rate, low, high = rate_of(judged)
        words += f" False beliefs, model-labelled: {rate:.0%} ({low:.0%}–{high:.0%}) of {len(judged):,}."
    return words


def _line(row: dict[str, Any]) -> bytes:
    return f"{dumps(row)}\n".encode()


def _video(story: "Story") -> bytes:
    from io import BytesIO

    from otherminds.experiments.watching import speeches
    from otherminds.renderers.household.footage import Footage
    from otherminds.renderers.snapshot import Snapshot
    from otherminds.renderers.video import film

    tale = story.draft.tale
    snapshots = [Snapshot(0, tale.states[0])]
    for tick, actions in enumerate(tale.actions[: story.shown]):
        said = speeches(tale.world.events(tale.states[tick], actions))
        snapshots.append(Snapshot(tick + 1, tale.states[tick + 1], said=said))
    film(file := BytesIO(), Footage(tale.world, tale.people), snapshots)
    return file.getvalue()
