"""From a model's JSON to the claims and events of the household-like world."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from otherminds.lm import LanguageModel
from otherminds.lm.backend import Prompt
from otherminds.scenarios.stories.extraction import forms, prompts
from otherminds.scenarios.stories.extraction.text import Line, Mentions, moment
from otherminds.sim.stories.claims import Chain, Claim, Not, Query, Seeks, Thinks, Wants
from otherminds.sim.stories.dealings import Ascribes, Aware, Both, Regards, parts
from otherminds.sim.stories.events import (
    Deed,
    Enters,
    Given,
    Happening,
    Leaves,
    Lies,
    Opens,
    Puts,
    Reading,
    Returns,
    Sees,
    Takes,
    Tells,
    UnreadableError,
)

_SPARE_EVENTS, _TOKENS_AN_EVENT = 4, 64
_CLAUSE = re.compile(r"[,;](?: and\b)?| and\b")


class Translation:
    """It raises `UnreadableError` at the first reply that it can't go on from, which saves the rest."""

    def __init__(
        self, lm: LanguageModel, lines: Sequence[Line], question: str, choices: Sequence[str]
    ) -> None:
        self._lm, self._lines, self._question, self._choices = lm, lines, question, choices
        self._mentions = Mentions(*(line.text for line in lines), question, *sorted(choices))

    def reading(self, minds: Chain, least: bool) -> Reading:
        stated: dict[str, forms.Statement] = {}
        for choice in sorted(set(self._choices)):
            said = self._statement(prompts.statement(self._lines, self._question, choice))
            if said in stated.values() or not (said.attitude or said.claim):
                raise self._unusable("didn't tell the choices apart")
            stated[choice] = said
        supposed = self._statement(prompts.premise(self._lines, self._question))
        social = any(said.attitude for said in (supposed, *stated.values()))
        if social and len(set(minds)) < 2:
            raise self._unusable("didn't say who is helped or hindered")
        choices = tuple(reduce(Both, self._claims(stated[c], minds, social)) for c in self._choices)
        query = Query(choices, tuple(self._claims(supposed, minds, social)), least)
        things = sorted({claim.thing for claim in parts(*choices) if hasattr(claim, "thing")})
        numbered = self._events([*dict.fromkeys(minds), *things])
        asked_at = moment(self._lines, self._question)
        if asked_at < len(self._lines):
            query = replace(query, until=sum(number <= asked_at for number, _ in numbered))
        used = {number for number, _ in numbered}
        unread = tuple(line.text for number, line in enumerate(self._lines, 1) if number not in used)
        return Reading(tuple(event for _, event in numbered), query, unread)

    def _statement(self, prompt: Prompt) -> forms.Statement:
        if (said := self._lm.json(prompt, forms.Statement, max_tokens=_TOKENS_AN_EVENT)) is None:
            raise UnreadableError("The language model's reading of a choice didn't fit its schema.")
        thing, place = (said.claim and self._mentions.find(name) for name in (said.thing, said.place))
        if said.claim and not (
            (thing or said.claim == "knows contents") and (place or said.claim == "wants")
        ):
            raise self._unusable("named a thing or a place that the text doesn't have")
        return said.model_copy(update={"thing": thing, "place": place})

    def _claims(self, said: forms.Statement, minds: Chain, social: bool) -> list[Claim]:
        """In a social question, the second mind is the one who is helped or hindered."""
        chain, thing, place = minds[:1] if social else minds, said.thing or "", said.place or ""
        claims: dict[str, Claim] = {
            "thinks": Thinks(chain, thing, place),
            "thinks not": Not(Thinks(chain, thing, place)),
        }
        if social:
            claims |= {
                "thinks wanted": Ascribes(chain[0], thing, place),
                "knows contents": Aware(chain[0], place),
            }
        else:
            claims |= {"looks": Seeks(chain, thing, place), "really": Thinks((), thing, place)}
            claims |= {"wants": Wants(chain[-1], thing)}
        if said.claim and said.claim not in claims:
            raise self._unusable(f"made a claim, {said.claim!r}, that no model of this question holds")
        other = next((who for who in minds if who != minds[0]), "")
        regards: list[Claim] = [Regards(minds[0], other, said.attitude)] if said.attitude else []
        return regards + ([claims[said.claim]] if said.claim else [])

    def _events(self, subjects: Sequence[str]) -> list[tuple[int, Happening]]:
        most = sum(len(_CLAUSE.split(line.text)) for line in self._lines) + _SPARE_EVENTS
        prompt = prompts.events(self._lines, subjects)
        if (reply := self._lm.json(prompt, forms.events(most), max_tokens=_TOKENS_AN_EVENT * most)) is None:
            raise UnreadableError("The language model's events didn't fit their schema.")
        if len(reply.events) == most:
            raise self._unusable(f"ran to the limit of {most} events, and may not have reached the end")
        numbered, refused = list[tuple[int, Happening]](), False
        for told in sorted(reply.events, key=lambda event: event.line):
            who = self._mentions.person(told.who)
            if told.does == "misses" and who and numbered:
                number, event = numbered[-1]
                numbered[-1] = number, replace(event, missed_by=event.missed_by | {who})
                if number < told.line <= len(self._lines):  # So that its line counts as read.
                    numbered.append((told.line, Deed(who)))
            elif 1 <= told.line <= len(self._lines) and (found := self._event(told, who)):
                entry = told.line, replace(found, sentence=self._lines[told.line - 1].text)
                numbered += [entry] * (entry not in numbered[-1:])
            else:
                refused = True
        if not numbered:
            raise self._unusable("found no event that the text bears out")
        self._lm.count(unusable=int(refused))
        return _with_origins(numbered)

    def _event(self, told: forms.Event, who: str | None) -> Happening | None:
        thing, place = self._mentions.find(told.thing), self._mentions.find(told.place)
        match told.does, who, thing, place:
            case "is", _, str(thing), str(place):
                return Lies(thing, place)
            case "enters", str(who), _, _:
                return Enters(who, place) if place else Returns(who)
            case "leaves", str(who), _, _:
                return Leaves(who, place)
            case "opens", str(who), _, str(place):
                return Opens(who, place)
            case "takes", str(who), str(thing), _:
                return Takes(who, thing, place)
            case "puts", str(who), str(thing), str(place):
                return Puts(who, thing, place)
            case "sees", str(who), str(thing), str(place):
                return Sees(who, thing, place)
            case "tells", str(who), str(thing), str(place):
                return Tells(who, thing, place)
            case "wants", str(who), str(thing), _:
                return Given(Wants(who, thing))
        return None

    def _unusable(self, fault: str) -> UnreadableError:
        self._lm.count(unusable=1)
        return UnreadableError(f"The language model {fault}.")


def _with_origins(numbered: Sequence[tuple[int, Happening]]) -> list[tuple[int, Happening]]:
    """To say that a thing is taken from a place is to say that it lay there, when that was first opened."""
    events, placed = list(numbered), set[str]()
    for _, event in numbered:
        if isinstance(event, Takes | Sees) and event.place and event.thing not in placed:
            handled = (isinstance(e, Opens | Takes | Sees) and e.place == event.place for _, e in events)
            first = list(handled).index(True)
            origin = Lies(event.thing, event.place, sentence=event.sentence, secret=True)
            events.insert(first, (events[first][0], origin))
        if isinstance(event, Lies | Takes | Puts | Sees):
            placed.add(event.thing)
    return events
