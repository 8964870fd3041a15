"""`otherminds scene`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from otherminds.cli import options
from otherminds.cli.output import printer
from otherminds.errors import InputError

_YAML = (".yaml", ".yml")


class Axis(StrEnum):
    Y = "y"
    Z = "z"


def scene(
    source: Annotated[str, typer.Argument(help="A mesh, a scene's name in --dataset, or a house file.")],
    out: Annotated[Path, typer.Option(help="The house file to draft, or for a house file, the PNG to draw.")],
    dataset: Annotated[Path | None, typer.Option(help="The scene's .scene_dataset_config.json.")] = None,
    up: Annotated[Axis | None, typer.Option(help="Which way is up in a bare mesh. [default: y]")] = None,
    floor: Annotated[float | None, typer.Option(help="The storey's height. [default: the lowest]")] = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Draft a house file from a Habitat scene, and draw it over the scene from above.

    Given a house file instead, draw that afresh and check it.

    Example: otherminds scene flat.glb --out flat.yaml
    """
    from otherminds.files.output import OutputFile
    from otherminds.renderers.household.overhead import overhead
    from otherminds.scenarios.household.drafting import marking

    drafting = Path(source).suffix.lower() not in _YAML
    if out.suffix.lower() not in (suffixes := _YAML if drafting else (".png",)):
        what = "The draft is a house file" if drafting else "A house file is drawn as a picture"
        raise InputError(f"{what}, so give --out a name that ends in {suffixes[0]}.")
    if not drafting and (dataset, up, floor) != (None, None, None):
        raise InputError(f"Give the dataset, up and floor under 'scene' in {source}, and not as options.")
    file, picture = (
        out if drafting else Path(source),
        OutputFile(out.with_suffix(".png") if drafting else out, overwrite),
    )
    if drafting:
        with OutputFile(out, overwrite) as draft:
            draft.write(marking.draft(source, dataset, up and up.value, floor, out.parent).encode())
    house, chart = marking.charted(file)
    with picture:
        picture.write(overhead(house, chart))
    counts = {"rooms": len(house.rooms), "doors": len(house.doors), "furniture": len(house.furniture)}
    with printer(json) as printed:
        words = ", ".join(f"{name}: {count}" for name, count in counts.items())
        row = {"file": str(file), "picture": str(picture.path), **counts}
        printed.result(row, f"{file} is drawn in {picture.path} ({words}).")
        marking.check(file)
        printed.remark("Every piece can be reached, and every thing seen. Run it with --body habitat.")
