"""What the model is asked for a factor or a hypothesis.

A factor is local: it sees one passage and one value of each variable, and never the story, which would tell
it what the person missed. The passage leads, since every hypothesis is put to it.
"""

from collections.abc import Sequence

from otherminds.lm import Message

VERDICTS = (" likely", " unlikely")
_JUDGE = "Use common sense about people. Say whether a thing is likely or unlikely."
_PROPOSE = "Give two short and different guesses at a person's mind, as sentences in JSON."
_GUESSES = {
    "belief": "What might {who} believe, if they know all of this, and if they know only how it began?",
    "desire": "What might {who} want?",
}
_EXAMPLE = (
    Message("user", f"The kiln is hot.\nA fuse blows.\n{_GUESSES['belief'].format(who='Oda')}"),
    Message("assistant", '{"guesses": ["Oda believes the kiln is cold.", "Oda believes the kiln is hot."]}'),
)


def noticing(passage: str, who: str) -> list[Message]:
    return _judged(f"{passage}\nWould {who} notice this?")


def revising(passage: str, hypothesis: str) -> list[Message]:
    return _judged(f"{passage}\nOnce this is known: {hypothesis}")


def following(causes: Sequence[str], hypothesis: str) -> list[Message]:
    return _judged("\n".join([*causes, f"In that case: {hypothesis}"]))


def behaving(passage: str, causes: Sequence[str], who: str) -> list[Message]:
    return _judged("\n".join([passage, *(f"Suppose: {cause}" for cause in causes), f"Would {who} act so?"]))


def proposing(passages: Sequence[str], who: str, variable: str) -> list[Message]:
    request = "\n".join([*passages, _GUESSES[variable].format(who=who)])
    return [Message("system", _PROPOSE), *_EXAMPLE, Message("user", request)]


def _judged(request: str) -> list[Message]:
    return [Message("system", _JUDGE), Message("user", request), Message("assistant", "That is")]
