"""From a label or two for each line, to the passages of a story that stays in words."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from otherminds.lm import LanguageModel
from otherminds.scenarios.stories.extraction import forms, prompts
from otherminds.scenarios.stories.extraction.text import Line, speaks
from otherminds.sim.stories.claims import Chain
from otherminds.sim.stories.events import UnreadableError
from otherminds.sim.stories.prose import Kind, Passage

_TOKENS_A_LINE = 40


def passages_of(lm: LanguageModel, lines: Sequence[Line], minds: Chain) -> tuple[list[Passage], list[str]]:
    """The passages, and the lines that play no part in them. A transcript's turns need no model."""
    labels: dict[str, list[str]] = {}
    if numbers := [number for number, line in enumerate(lines, 1) if line.speaker is None]:
        form = forms.labels(tuple(numbers), minds)
        reply = lm.json(prompts.labels(lines, minds), form, max_tokens=_TOKENS_A_LINE * len(numbers))
        if reply is None:
            raise UnreadableError(
                "The language model's labels for the story's lines didn't fit their schema."
            )
        labels = reply.model_dump()
    passages, unread = list[Passage](), list[str]()
    for number, line in enumerate(lines, 1):
        if line.speaker is not None:
            passages.append(Passage(line.text, "says", next((m for m in minds if speaks(m, line)), None)))
        elif not _add(passages, line.text, labels[str(number)]):
            unread.append(line.text)
    return passages, unread


def _add(passages: list[Passage], text: str, labels: Sequence[str]) -> bool:
    """Whether the line has any bearing. It is one timestep at most, whatever its labels."""
    split = [_split(label) for label in labels if label != "background"]
    if own := [(who, verb) for who, verb in split if not verb.endswith(" that")]:
        who, verb = own[0]
        passages.append(Passage(text, "happens") if verb == "sees" else Passage(text, cast(Kind, verb), who))
    public = [time for time, passage in enumerate(passages) if passage.kind not in ("thinks", "wants")]
    for who, verb in split if public else ():
        latest = passages[public[-1]]
        if who and verb in ("sees", "noticed that"):
            latest = replace(latest, noticed_by=latest.noticed_by | {who}, missed_by=latest.missed_by - {who})
        elif who and verb == "missed that":
            latest = replace(latest, noticed_by=latest.noticed_by - {who}, missed_by=latest.missed_by | {who})
        if latest != passages[public[-1]]:
            said = text in (latest.text, *latest.remarks)
            passages[public[-1]] = latest if said else replace(latest, remarks=(*latest.remarks, text))
    return bool(own or (split and public))


def _split(label: str) -> tuple[str | None, str]:
    if label in forms.IMPERSONAL:
        return None, label.removeprefix("someone ")
    verb = next(verb for verb in forms.PERSONAL if label.endswith(f" {verb}"))
    return label.removesuffix(f" {verb}"), verb
