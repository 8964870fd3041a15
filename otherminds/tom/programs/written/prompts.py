"""What the model is told. What is the same for every person comes first, so that it is read only once."""

import re
from collections.abc import Sequence

from otherminds.sim.programs.primer import Primer
from otherminds.tom.programs.written.person import FIELDS
from otherminds.tom.programs.written.population import Step

_DIALECT = """\
A program is plain Python in this form, where `act` is called once for each choice:

```python
class Agent:
    \"\"\"The routine, in one sentence.\"\"\"

    def __init__(self):
        ...  # Whatever it keeps in mind.

    def act(self, obs):
        ...  # Returns the name of an action.
```

It may not use imports, files, randomness, `yield`, `del`, `super` or decorators on methods. `math`, \
`deque`, `defaultdict` and `heapq` are there already."""

_DESCRIBE = """\
Describe in two or three sentences what this person is doing: the rule that they follow, what makes them \
switch, and what they keep in mind. Write no code."""

_WRITE = """\
Write the shortest program that makes these choices, and that would keep to the same routine on another map. \
Don't list the steps one by one. Reply with one Python code block, which defines `Agent`."""

OPENING, CLOSING = "```python\nclass Agent:", "\n```"
"""Of a reply that is begun for the model."""

_HELPER = re.compile(r'^(?:([A-Z_]+ = .*)|def (.*):\n(?: +"""(.*?)(?:""")?$)?)', re.MULTILINE)


def describing(primer: Primer, steps: Sequence[Step], gaps: Sequence[bool]) -> str:
    """`gaps` says, for each step, whether choices may have gone unseen just before it."""
    return "\n\n".join([_opening(primer), _path(primer, steps, gaps), _DESCRIBE])


def writing(primer: Primer, steps: Sequence[Step], gaps: Sequence[bool], description: str = "") -> str:
    fields = [f'- obs["{key}"]: {meaning}' for key, meaning in {**primer.fields, **FIELDS}.items()]
    helpers = [
        f"- {constant or signature}{': ' * bool(purpose)}{purpose}"
        for constant, signature, purpose in _HELPER.findall(primer.helpers)
    ]
    parts = [
        _opening(primer),
        _DIALECT,
        "\n".join(["`obs` is a dict:", *fields]),
        "\n".join(["These are defined already:", *helpers]) if helpers else "",
        _path(primer, steps, gaps),
        description and f"In words: {description}",
        _WRITE,
    ]
    return "\n\n".join(filter(None, parts))


def _opening(primer: Primer) -> str:
    return f"We model a person's routine as a short program.\n\n{primer.rules}"


def _path(primer: Primer, steps: Sequence[Step], gaps: Sequence[bool]) -> str:
    lines = [primer.setting(steps[0].observation), "", "From there, the person chose:"]
    for step, gap in zip(steps, gaps, strict=True):
        lines += ["(some choices may have gone unseen)"] * gap
        lines.append(f"{primer.situation(step.observation)}: {primer.world.actions[step.action]}")
    return "\n".join(lines)
