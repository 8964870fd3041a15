"""`otherminds replay`."""

from collections import deque
from json import dumps
from pathlib import Path
from typing import Annotated

import typer

from otherminds.cli import options
from otherminds.cli.output import complain, printer, progress
from otherminds.errors import InputError


def replay(
    file: options.Episodes,
    window: Annotated[bool, typer.Option("--window", help="Watch it in a window.")] = False,
    episode: Annotated[
        int | None,
        typer.Option(min=1, max=10**9, help="The episode to draw, or to open the window at. [default: 1]"),
    ] = None,
    gif: Annotated[
        Path | None, typer.Option(help="Draw it, with the ToM module's guesses, to this GIF.")
    ] = None,
    video: options.Video = None,
    body: Annotated[
        str | None, typer.Option(help="habitat adds the agents' views to the GIF or the video.")
    ] = None,
    tom: options.Tom = "bayes",
    lm: options.Lm = None,
    world: options.World = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Replay a recording. Exits 1 where it doesn't reach its recorded final state.

    Example: otherminds replay episodes.jsonl --gif first.gif
    """
    if window and (other := "--gif" if gif else "--video" if video else "--json" if json else None):
        raise InputError(f"--window doesn't go with {other}. Run them one at a time.")
    if body and not (gif or video):
        raise InputError("A recording replays without its body. Add --gif or --video, or leave out --body.")
    if episode and not (window or gif or video):
        raise InputError("--episode says which one to show. Add --window, --gif or --video.")
    from otherminds.cli.models import check_takers, counting

    if window:
        with counting(lm):
            return _watch(file, tom, lm, world, episode or 1)

    from otherminds.cli.films import Films, keep_apart
    from otherminds.experiments.watching import recorded_snapshots
    from otherminds.scenarios.embodied import cameras_of
    from otherminds.sim.recording import read_recordings
    from otherminds.tom.making import make_mind

    for option, path in (("--gif", gif), ("--video", video)):
        if path and path.resolve() == file.resolve():
            raise InputError(f"{option} names the recording itself, {path}. Choose another name.")
    keep_apart(gif=gif, video=video)
    films, all_match = Films(gif, video, overwrite), True
    with printer(json) as out, counting(lm):
        check_takers(lm, [tom])
        mind = make_mind(tom, lm)
        for number, recording in enumerate(progress(read_recordings(file, world=world), "Replaying"), 1):
            state, _ = deque(recording.replay(), maxlen=1).pop()
            final, matches = recording.world.summary(state), recording.reaches_final(state)
            verdict = "no final state recorded" if recording.final is None else "reaches its final state"
            words = (
                f"line {recording.line}: {len(recording.actions)} steps, {verdict if matches else 'differs'}"
            )
            out.result({"final": final, "matches": matches, "steps": len(recording.actions)}, words)
            if not matches:
                all_match = False
                complain(
                    f"{file}, line {recording.line}: The actions lead to {dumps(final)}, not to its 'final'."
                )
            if films and number == (episode or 1):
                cameras = cameras_of(recording, body) if body else None
                films.save(recording.world, list(recorded_snapshots(recording, mind)), file.name, cameras)
    if films:
        raise InputError(f"There is no episode {episode}. Give --episode from 1 to {number}.").at(file)
    if not all_match:
        raise typer.Exit(1)
    return None


def _watch(file: Path, tom: str, lm: str | None, world: str | None, episode: int) -> None:
    from otherminds.play.display import require_pygame_ce

    require_pygame_ce()
    from otherminds.play.replay import Replay
    from otherminds.play.window import Window
    from otherminds.sim.recording import read_recordings

    with Window() as window:
        window.run(Replay(file.name, read_recordings(file, world=world), tom, window.quit, episode - 1, lm))
