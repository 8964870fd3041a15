"""A record as the line that a file holds."""

import json
from collections.abc import Mapping
from typing import Any

from otherminds.errors import InputError
from otherminds.files.json_lines import limit_passed
from otherminds.files.text import FilePath


def line_of(record: Mapping[str, Any], path: FilePath) -> bytes:
    try:
        line = json.dumps(record, separators=(",", ":"), allow_nan=False) + "\n"
    except (TypeError, ValueError) as error:
        raise InputError(
            f"Can't record the episode: {error}. Have the world's `save` and `summary` give JSON's types."
        ) from None
    if limit := limit_passed(line):
        problem = InputError(f"The episode passes the limit of {limit}. Give it fewer steps.")
        raise problem.at(path)
    return line.encode()
