"""`otherminds run`."""

import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from otherminds.cli import options
from otherminds.cli.output import printer, progress


def run(
    scenario: Annotated[str, typer.Argument(help="A name, a YAML file or file.py:Object.")],
    person: Annotated[
        str | None, typer.Option(help="The simulated person. [default: the scenario's]")
    ] = None,
    assistant: Annotated[str | None, typer.Option(help="The simulated assistant. [default: helper]")] = None,
    tom: options.Tom = "bayes",
    lm: options.Lm = None,
    episodes: Annotated[int, typer.Option(min=1, max=10**9, help="How many episodes to run.")] = 1,
    seed: Annotated[int, typer.Option(min=0, max=2**61, help="The first episode's seed.")] = 0,
    body: options.Body = None,
    record: Annotated[Path | None, typer.Option(help="Record the episodes to this file.")] = None,
    gif: options.Gif = None,
    video: options.Video = None,
    remember: Annotated[
        str | None, typer.Option(metavar="NAME", help="Keep what is learnt of the person, under this name.")
    ] = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Run episodes of a scenario, on consecutive seeds.

    Example: otherminds run construction/gather --person noisy,epsilon=0.1 --episodes 20
    """
    from otherminds.agents.helper import Helper
    from otherminds.agents.lineup import Lineup
    from otherminds.agents.memory import Memory
    from otherminds.cli.films import Films, keep_apart
    from otherminds.cli.models import check_takers, counting
    from otherminds.experiments.watching import live_snapshots
    from otherminds.scenarios import with_body
    from otherminds.sim import recording
    from otherminds.tom.making import make_mind

    keep_apart(record=record, gif=gif, video=video)
    memory = None if remember is None else Memory(remember)
    recorder = recording.Recorder(record, overwrite) if record else None
    films, spec = Films(gif, video, overwrite), with_body(scenario, body)
    with printer(json) as out, recorder or nullcontext(), counting(lm) as counts:
        check_takers(lm, [tom], assistant)
        mind = make_mind(tom, lm)
        lineup = Lineup(spec, person, assistant, mind, lm=lm)
        # An assistant of the user's own feeds the module itself, so the films need another to watch with.
        shared = films and lineup.uses_tom and not isinstance(lineup.assistant, Helper)
        onlooker = make_mind(tom, lm) if shared else mind
        cast = {"person": lineup.person_spec, "assistant": lineup.assistant_spec}
        cast |= ({"tom": tom} if lineup.uses_tom else {}) | ({"lm": lm} if lm else {})
        version = getattr(lineup.scenario, "version", None)
        total_steps = successes = 0
        for number in progress(range(seed, seed + episodes), "Running", episodes):
            episode = lineup.episode(number, memory.load(lineup.mind) if memory else None)
            snapshots = list(live_snapshots(episode, onlooker)) if films else None
            episode.run()
            asked = counts.lap()
            if recorder:
                saved = recording.record(episode, scenario=spec, cast=cast, scenario_version=version)
                recorder.write(saved | asked)
            if memory and not memory.save(lineup.mind, lineup.learnt(episode)):
                print(f"Seed {number} isn't remembered, since the memory changed meanwhile.", file=sys.stderr)
            if snapshots:
                films.save(episode.world, snapshots, scenario, episode.body)
            steps, success = episode.tick, bool(episode.success)
            row = {"seed": number, "steps": steps, "success": success, "messages": episode.messages}
            outcome = f"{'done in' if success else 'not done after'} {steps} steps"
            more: dict[str, object] = {"goal": str(episode.goal), **asked}
            if success and (shortfall := episode.world.shortfall(episode.state, episode.goal)):
                more["shortfall"], outcome = shortfall, f"{outcome}, with a shortfall of {shortfall}"
            out.result(row | more, f"seed {number}: {outcome} ({episode.goal})")
            total_steps, successes = total_steps + steps, successes + success
        if episodes > 1:
            out.remark(
                f"{successes} of {episodes} succeeded, in {total_steps / episodes:.1f} steps on average."
            )
