"""Options that more than one command has."""

from pathlib import Path
from typing import Annotated

import typer

Episodes = Annotated[
    Path, typer.Argument(metavar="FILE", help="A recording: JSON Lines, one episode a line.")
]
Tom = Annotated[
    str, typer.Option(help="The ToM module: a name or file.py:Object, with options after commas.")
]
Lm = Annotated[
    str | None,
    typer.Option(
        metavar="MODEL",
        help="The language model: a Hugging Face name, a folder, or a server as URL,model=NAME.",
    ),
]
World = Annotated[str | None, typer.Option(help="The recording's world, if it is your own: file.py:Object.")]
Gif = Annotated[
    Path | None, typer.Option(help="Draw the first episode, with the ToM module's guesses, to this GIF.")
]
BenchWorkers = Annotated[
    int | None, typer.Option(help="How many Ray workers. [default: 0, or with --address one a core]")
]
Address = Annotated[
    str | None, typer.Option(metavar="HOST:PORT", help="A Ray cluster to join, or 'auto' for this machine's.")
]
Video = Annotated[Path | None, typer.Option(help="Draw the same to this MP4 video.")]
Body = Annotated[
    str | None, typer.Option(help="The household's body: geometric, or habitat for 3D. [default: geometric]")
]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace output files that already exist.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON Lines, and nothing else.")]
