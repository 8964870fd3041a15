"""Finding the programs in what a model says. Models fence code or don't, explain it, and show it in use."""

import re
from collections.abc import Iterator
from contextlib import suppress

from otherminds.tom.programs.written.outline import Fault, block, entry_of, statements
from otherminds.tom.programs.written.program import PythonProgram

MOST_PROGRAMS = 10
_THOUGHTS = re.compile(r"\A.*</think(?:ing)?>", re.DOTALL)
_FENCED = re.compile(r"(```+|~~~+)[ \w+#-]*\n(.*?)(?:\1|\Z)", re.DOTALL)
_CODE = re.compile(r"(?:def |class |import |from \S+ import |@|#|[\"']{3}|[\w, ]+(?::[^=]+)?=|[)\]}]|\s|$)")
"""How a line of code may begin, where there is no fence to tell it from prose."""
_DEFINITIONS = ("def", "class", "@", "import", "from")


def programs_in(reply: str) -> list[PythonProgram]:
    """One for each block that defines an `act`, with whatever earlier blocks set up for it."""
    reply = _THOUGHTS.sub("", reply.replace("\r\n", "\n"))
    blocks = [found[2] for found in _FENCED.finditer(reply) if found[2].strip()]
    if not any("def " in text or "lambda" in text for text in blocks):
        blocks = list(_unfenced(reply))
    sources, setup = [], ""
    for text in (PythonProgram(source=text).source for text in blocks):
        with suppress(Fault):
            parts = statements(text)
            if entry_of(parts, guess=False):
                sources.append(setup + text)
            elif any(part.words[0] in _DEFINITIONS or part.words[1:2] == ["="] for part in parts):
                setup += f"{text}\n"
    if not sources and "def " in setup:
        sources = [setup]
    return [PythonProgram(source=_without_examples(source)) for source in sources[-MOST_PROGRAMS:]]


def _unfenced(reply: str) -> Iterator[str]:
    """The runs of lines that look like code."""
    run, quoted = list[str](), False
    for line in [*reply.split("\n"), "The end"]:
        if quoted or _CODE.match(line):
            run += [line] if run or line[:1].strip() else []
            quoted ^= line.count('"""') % 2 == 1
        elif run:
            yield "\n".join(run)
            run = []


def _without_examples(source: str) -> str:
    """It is cut where it begins to try itself out."""
    with suppress(Fault):
        parts = statements(source)
        entry = entry_of(parts)
        for number in range(entry.span.stop if entry else len(parts), len(parts)):
            assert entry is not None
            words = {word for inner in block(parts, number) for word in parts[inner].words}
            trial = words & {entry.owner or entry.name, "print", "__name__"}
            if trial and parts[number].level == 0 and parts[number].words[0] not in _DEFINITIONS:
                lines = source.split("\n")[: parts[number - 1].tokens[-1].end[0]]
                return "\n".join(lines)
    return source
