"""The helper beside assistants that talk in other ways, on paired seeds. Prints Markdown tables.

otherminds experiment benchmarks/grids/talk.yaml --out talk
python benchmarks/talk.py talk
"""

import argparse
from pathlib import Path

from tables import cell, columns_of, help_tables, table

from otherminds.experiments.metrics import mean_of


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("results", type=Path)
    help_tables(folder := parser.parse_args().results)
    results, rows = columns_of(folder), []
    for rival in ("helper,talk=ask first", "helper,talk=tell all"):
        ours, theirs = results["rational", "helper"], results["rational", rival]
        gaps = {
            name.title(): cell(mean_of(ours[name] - theirs[name]), ".2f") for name in ("steps", "messages")
        }
        rows.append({"`helper` less": f"`{rival}`"} | gaps)
    table("Paired differences", rows)


if __name__ == "__main__":
    main()
