"""A question's type from its wording, for files that don't give it. It is for the report alone."""

import re
from collections.abc import Sequence

Groups = dict[str, object]


def order(question: str) -> int:
    return len(re.findall(r"\b(?:thinks?|look|search(?:es)?)\b", question))


def tomi(question: str, choices: Sequence[str]) -> Groups:
    if depth := order(question):
        return {"type": "first-order" if depth == 1 else "second-order"}
    return {"type": "memory" if "beginning" in question else "reality"}


def hi_tom(question: str, choices: Sequence[str]) -> Groups:
    return {"order": order(question)}


def mmtom_qa(question: str, choices: Sequence[str]) -> Groups:
    return {"type": "goal" if "trying to" in choices[0] else "belief"}


def muma_tom(question: str, choices: Sequence[str]) -> Groups:
    if any("indifferent" in choice for choice in choices):
        return {"type": "social_goal"}
    return {"type": "belief" if all("believed that there" in c for c in choices) else "belief_of_goal"}


def bigtom(question: str, choices: Sequence[str]) -> Groups:
    return {"type": "belief" if re.search(r"\b(?:believe|think)", question) else "action"}


def tomato(question: str, choices: Sequence[str]) -> Groups:
    asked = re.sub(r'".*"', "", question, flags=re.DOTALL)
    verbs = {"intention": "will", "desire": "wants?", "emotion": "feels?", "knowledge": "knows?"}
    state = next((state for state, verb in verbs.items() if re.search(rf"\b{verb}\b", asked)), "belief")
    return {"state": state, "order": 1 + ("think that" in asked)}


def untyped(question: str, choices: Sequence[str]) -> Groups:
    return {}
