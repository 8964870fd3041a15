"""`otherminds infer`."""

from collections import deque
from typing import Annotated, Any

import typer

from otherminds.cli import options
from otherminds.cli.output import printer, progress


def infer(
    file: options.Episodes,
    tom: options.Tom = "bayes",
    lm: options.Lm = None,
    horizon: Annotated[int, typer.Option(min=0, max=10_000, help="How many actions to predict.")] = 10,
    top: Annotated[int, typer.Option(min=1, help="How many hypotheses to give.")] = 10,
    world: options.World = None,
    json: options.Json = False,
) -> None:
    """Watch each episode of a recording, then say what the person does next.

    Example: otherminds infer episodes.jsonl --tom bayes --horizon 5
    """
    import numpy as np

    from otherminds.cli.models import check_takers, counting
    from otherminds.experiments.watching import watch
    from otherminds.sim.recording import read_recordings
    from otherminds.tom.making import make_mind
    from otherminds.tom.mind import listing_of
    from otherminds.tom.watcher import Watcher

    memories: dict[str | None, Any] = {}
    with printer(json) as out, counting(lm) as counts:
        check_takers(lm, [tom])
        watcher = Watcher(make_mind(tom, lm))
        for recording in progress(read_recordings(file, world=world), "Watching"):
            deque(watch(recording, watcher, memories.get(recording.person)), maxlen=0)
            if recording.person is not None and hasattr(watcher.mind, "memory"):
                memories[recording.person] = watcher.mind.memory()
            estimate, names = watcher.estimate(), recording.world.actions
            chances = dict(zip(names, np.asarray(estimate.next_action).tolist(), strict=True))
            rollout = [names[action] for action in watcher.rollout(horizon, np.random.default_rng(0))]
            best: list[dict[str, Any]] = []
            for hypothesis, p in estimate.best(top):
                listing = listing_of(hypothesis)
                program = {} if listing is None else {"program": listing.source}
                best.append({"description": hypothesis.description, "p": p, **program})
            likeliest = sorted(chances.items(), key=lambda item: -item[1])[:3]
            lines = [
                f"line {recording.line}, after {len(recording.actions)} steps",
                *(f"  {guess['p']:4.0%}  {guess['description']}" for guess in best),
                *_program_lines(best),
                f"  next: {', '.join(f'{name} {p:.0%}' for name, p in likeliest)}",
                f"  rollout: {', '.join(rollout)}",
            ]
            row: dict[str, Any] = {"next_action": chances, "rollout": rollout, "hypotheses": best}
            for agent, attitudes in estimate.attitudes.items():
                row.setdefault("attitudes", {})[agent] = dict(attitudes)
                lines.append(
                    f"  agent {agent}: {', '.join(f'{name} {p:.0%}' for name, p in attitudes.items())}"
                )
            out.result(row | counts.lap(), "\n".join(lines))


def _program_lines(best: list[dict[str, Any]]) -> list[str]:
    if guess := next((guess for guess in best if "program" in guess), None):
        source = (f"    {line}".rstrip() for line in guess["program"].splitlines())
        return [f"  the best program, at {guess['p']:.0%}:", *source]
    return []
