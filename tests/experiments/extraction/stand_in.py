"""A stand-in for a language model that reads correctly and has common sense, and never learns an answer.

It gives the extractions that it is handed. For a factor it sees only that factor's prompt, which holds one
passage and one hypothesis, and says whether the two go together.
"""

import json
import math
from pathlib import Path

from tests.models import scripted

_REQUESTS = ("Say in JSON what", "Label each", "Translate a story", "Give two short")


def table(name):
    """The rows of a file beside this one, whose first line says what its columns are."""
    rows = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()[1:]
    return [tuple(row.split(" | ")) for row in rows]


def stand_in(asked, labels=None, guesses=None, sides=((), ()), statements=None, events=None, **how):
    """`sides` are two lists of phrases. Those of one list go together, and go against those of the other."""

    def reply(prompt):
        request = prompt.strip().rsplit("\n", 1)[-1]
        match [prompt.startswith(start) for start in _REQUESTS].index(True):
            case 0:
                return json.dumps({"pick": "most likely"} | asked)
            case 1:
                return json.dumps(labels)
            case 2 if request.startswith("Events"):
                keys = ("line", "who", "does", "thing", "place")
                return json.dumps({"events": [dict(zip(keys, event, strict=True)) for event in events]})
            case 2:
                keys = ("attitude", "claim", "thing", "place")
                return json.dumps(dict(zip(keys, statements[request.partition(": ")[2]], strict=True)))
        about = "belief" if "believe" in request else "desire"
        return json.dumps(
            {"guesses": (guesses or {}).get(about, ["They want to rest.", "They want to work."])}
        )

    def logprob(prompt, verdict):
        cues = [
            {i for i, side in enumerate(sides) for cue in side if cue in line} for line in prompt.split("\n")
        ]
        cued = [cue for cue in cues if cue]
        likely = 0.5 if len(cued) < 2 else 0.9 if len(set.union(*cued)) == 1 else 0.1
        return math.log(likely if verdict == " likely" else 1 - likely)

    return scripted(reply=reply, logprob=logprob, **how)
