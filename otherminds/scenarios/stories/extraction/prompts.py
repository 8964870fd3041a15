"""What the reader asks. The fixed part leads, then the story, then what differs, so each is read once."""

from collections.abc import Sequence

from otherminds.lm import Message
from otherminds.scenarios.stories.extraction.text import Line

_QUERY = """Say in JSON what a question asks. Don't answer it.
asks: someone's belief, desire, intention (what they will do), emotion or knowledge; a fact; or things, \
if it is about which piece of furniture an object is in or is wanted in, or about helping and hindering.
minds: whose mind, and then whose mind they think of, or whom they help or hinder."""
_QUERIES = (
    ("Does Oda believe the kiln is hot or cold?\n- Oda believes it is cold.", "belief", '"Oda"', "most"),
    (
        "How does Pim think that Rui feels?\n- He thinks that she feels let down.",
        "emotion",
        '"Pim", "Rui"',
        "most",
    ),
    (
        "Which is least likely?\n- Tal hid the awl in the tin to hinder Uma.",
        "things",
        '"Tal", "Uma"',
        "least",
    ),
    ("What will Vik do next?\n- Vik will mend the net.", "intention", '"Vik"', "most"),
)
_SHOWN = 2
"""Choices enough to show what kind they are."""

_LABELS = """Label each numbered line of a story in JSON, with one or two of these:
background: it doesn't matter
happens: something is so, or changes
X sees: X perceives what this line describes
X noticed that, X missed that: X did or didn't perceive the latest event, in this line or before it
X does, X says, someone says: an action, or speech
X thinks, X wants: the narrator tells X's mind"""
_LABELLED = (
    "1. Oda is a potter.\n2. She hopes to fire a vase.\n3. She finds the kiln hot.\n4. A fuse blows.\n"
    "5. Oda doesn't hear it.\n6. She loads the kiln.\n\nX is Oda.",
    '{"1": ["background"], "2": ["Oda wants"], "3": ["Oda sees"], "4": ["happens"], '
    '"5": ["Oda missed that"], "6": ["Oda does"]}',
)

_THINGS = """Translate a story into JSON. Use its own names, and null for what isn't said.
Events: a thing is in a place; someone enters or leaves a room, opens a place, takes, puts or sees a thing, \
tells where it is, wants or asks for it, or misses the event before.
A statement may have an attitude to the other person, and a claim: they think, or think not, that a thing \
is in a place; they look for it there; it is really there; they want it; they think it wanted there by the \
other; or they know a place's contents."""
_TRANSLATED = (
    (
        "1. Uma put the awl on the bench and left.\n2. Tal said that it was in the tin.\n\n"
        "Events that bear on: awl",
        '{"events": [{"line": 1, "who": "Uma", "does": "puts", "thing": "awl", "place": "bench"}, '
        '{"line": 1, "who": "Uma", "does": "leaves", "thing": null, "place": null}, '
        '{"line": 2, "who": "Tal", "does": "tells", "thing": "awl", "place": "tin"}]}',
    ),
    (
        "Statement: Tal took the bench to be where Uma wanted the awl, and meant to thwart her.",
        '{"attitude": "hindering", "claim": "thinks wanted", "thing": "awl", "place": "bench"}',
    ),
    (
        "What this question supposes: If Tal knows what the tin holds, what was he up to?",
        '{"attitude": null, "claim": "knows contents", "thing": null, "place": "tin"}',
    ),
)


def query(question: str, choices: Sequence[str]) -> list[Message]:
    shots = [
        (text, f'{{"asks": "{asks}", "minds": [{minds}], "pick": "{pick} likely"}}')
        for text, asks, minds, pick in _QUERIES
    ]
    return _chat(_QUERY, shots, "\n- ".join([question, *sorted(choices)[:_SHOWN]]))


def labels(lines: Sequence[Line], minds: Sequence[str]) -> list[Message]:
    return _chat(_LABELS, [_LABELLED], f"{_numbered(lines)}\n\nX is {' or '.join(dict.fromkeys(minds))}.")


def statement(lines: Sequence[Line], question: str, choice: str) -> list[Message]:
    return _chat(_THINGS, _TRANSLATED, f"{_numbered(lines)}\n\n{question}\nStatement: {choice}")


def premise(lines: Sequence[Line], question: str) -> list[Message]:
    return _chat(_THINGS, _TRANSLATED, f"{_numbered(lines)}\n\nWhat this question supposes: {question}")


def events(lines: Sequence[Line], subjects: Sequence[str]) -> list[Message]:
    return _chat(_THINGS, _TRANSLATED, f"{_numbered(lines)}\n\nEvents that bear on: {', '.join(subjects)}")


def _numbered(lines: Sequence[Line]) -> str:
    return "\n".join(f"{number}. {line.text}" for number, line in enumerate(lines, 1))


def _chat(task: str, shots: Sequence[tuple[str, str]], request: str) -> list[Message]:
    shown = (m for asked, reply in shots for m in (Message("user", asked), Message("assistant", reply)))
    return [Message("system", task), *shown, Message("user", request)]
