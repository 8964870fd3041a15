"""`otherminds bench tomi`, and the other benchmarks of questions about stories."""

from collections.abc import Callable
from contextlib import nullcontext
from json import dumps
from pathlib import Path
from typing import Annotated

import typer

from otherminds.cli import options
from otherminds.cli.output import meter, printer
from otherminds.errors import unknown

_BENCHMARKS = {
    "tomi": ("ToMi: first- and second-order false beliefs", "test.txt"),
    "hi-tom": ("Hi-ToM: beliefs to the fourth order, with deception", "Hi-ToM_data.json"),
    "mmtom-qa": ("MMToM-QA's text: goals and beliefs in a search", "questions.json"),
    "muma-tom": ("MuMA-ToM's text: helping and hindering", "questions.json --lm MODEL"),
    "bigtom": ("BigToM: beliefs and actions in everyday stories", "conditions --lm MODEL --limit 60"),
    "tomato": ("ToMATO: the thoughts behind a conversation", "tomato.json --lm MODEL --limit 60"),
    "stories": ("what `generate stories` wrote, or questions of your own", "stories.jsonl"),
}


def add_to(app: typer.Typer) -> None:
    for name, (subject, example) in _BENCHMARKS.items():
        app.command(name, help=f"Score {subject}.\n\nExample: otherminds bench {name} {example}")(
            _command(name)
        )


def _command(name: str) -> Callable[..., None]:
    def command(
        path: Annotated[
            Path,
            typer.Argument(metavar="PATH", help="The questions: as published, or as `answer` reads them."),
        ],
        lm: options.Lm = None,
        method: Annotated[
            list[str] | None,
            typer.Option(
                help="auto, direct or file.py:Object, with options after commas. Repeat it for more. "
                "[default: auto, and direct with --lm]"
            ),
        ] = None,
        limit: Annotated[
            int | None,
            typer.Option(min=1, max=10**9, help="Ask only so many: a stratified sample. [default: all]"),
        ] = None,
        perturb: Annotated[
            list[str] | None,
            typer.Option(help="Ask again after a change: rename, reorder or irrelevant. Repeat it for more."),
        ] = None,
        seed: Annotated[
            int, typer.Option(min=0, max=2**61, help="The seed of the sample, the shuffles and the changes.")
        ] = 0,
        answers: Annotated[Path | None, typer.Option(help="Write every answer to this file.")] = None,
        workers: options.BenchWorkers = None,
        address: options.Address = None,
        overwrite: options.Overwrite = False,
        json: options.Json = False,
    ) -> None:
        from otherminds.cli.bench.scorecard import Scorecard
        from otherminds.cli.films import keep_apart
        from otherminds.cli.models import report
        from otherminds.experiments.qa import benchmarks, items, methods, running
        from otherminds.experiments.qa.perturbations import PERTURBATIONS
        from otherminds.experiments.workers.pool import Pool
        from otherminds.files.output import OutputFile
        from otherminds.lm.usage import Usage

        changes = list(dict.fromkeys(change.lower() for change in perturb or ()))
        if wrong := [change for change in changes if change not in PERTURBATIONS]:
            raise unknown("perturbation", wrong[0], PERTURBATIONS)
        keep_apart(answers=answers, path=path)
        pool, file = Pool.on_request(workers, address), answers and OutputFile(answers, overwrite)
        with printer(json) as out, file or nullcontext():
            found = benchmarks.read(benchmarks.BENCHMARKS[name], path)
            asked = [items.shuffled(item, seed) for item in items.sample(found, limit or len(found), seed)]
            forms: dict[str | None, list[items.Item]] = {None: asked}
            forms |= {c: [PERTURBATIONS[c](item, item.rng(c, seed)) for item in asked] for c in changes}
            made = {
                spec: methods.make(spec, lm) for spec in method or (["auto", "direct"] if lm else ["auto"])
            }
            with meter("Answering") as show:
                questions = [item.question for form in forms.values() for item in form]
                outcomes = running.outcomes(questions, made, lm, pool, show)
            card = Scorecard(name, forms, outcomes)
            if file:
                file.write("".join(f"{dumps(row)}\n" for row in card.answers()).encode())
            card.show(out, len(found))
            report(sum((each.usage for own in outcomes.values() for each in own), Usage()), lm)

    return command
