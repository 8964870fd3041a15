"""Questions about simulated household episodes, drawn so that no shallow cue points to the answer."""

from collections.abc import Sequence
from itertools import combinations
from random import Random
from typing import Any, Literal, NamedTuple

from otherminds.errors import InputError
from otherminds.experiments.qa.shortcuts import last_placed, mentions
from otherminds.scenarios.household.base import TaskRandom
from otherminds.scenarios.household.tales import narration
from otherminds.scenarios.household.tales.questions import CHOICES, TYPES, Draft, drafts
from otherminds.scenarios.household.tales.recordings import record_of
from otherminds.scenarios.stories.questions import VERSION

FORMAT, GENERATOR = "otherminds.question", 1
"""A change to the question that a seed gives bumps the generator's version."""
Evidence = Literal["text", "recording", "both"]
_MOST_TALES = 20_000


class Slot(NamedTuple):
    """Where the answer is to stand among the choices, by each cue. 0 is first."""

    position: int
    recency: int
    """By the last mention in the story."""
    frequency: int
    """By the number of mentions. Only whether it is first is held to."""
    placing: int
    """By the last mention beside the thing. The same goes for it, as far as the type allows."""


class Story(NamedTuple):
    line: dict[str, Any]
    draft: Draft

    @property
    def shown(self) -> int:
        """How many steps the recording and the video hold."""
        return self.draft.cut or self.draft.tale.tick


def story(seed: int, length: int, types: Sequence[str] = TYPES, evidence: Evidence = "text") -> Story:
    """Consecutive seeds take the types in turn. Tales are drawn until one has a question for the slot."""
    number, turn = divmod(seed, len(types))
    kind, rng = types[turn], TaskRandom(seed)
    slot = _slot(kind, number)
    for _ in range(_MOST_TALES):
        told, text = None, ""
        for draft in drafts(rng, kind, length, evidence == "both"):
            if draft.tale is not told:
                told, text = draft.tale, _text(draft, rng)
            if (choices := _choices(draft, kind, text, slot, rng)) is None:
                continue
            line: dict[str, Any] = {
                "format": FORMAT,
                "version": VERSION,
                "story": "" if evidence == "recording" else text,
                "question": draft.question,
                "choices": choices,
                "answer": draft.answer,
                "type": kind,
                "evidence": evidence,
                "length": length,
                "seed": seed,
                "generator": GENERATOR,
            }
            made = Story(line, draft)
            if evidence != "text":
                line.update(people=list(draft.tale.people), episode=record_of(draft.tale, made.shown))
            return made
    raise InputError(f"Seed {seed} gives no {kind} question in {length} events. Raise --length.")


def _slot(kind: str, number: int) -> Slot:
    """Each run of four questions of a type has every rank once, so a sample is at chance without luck."""
    run, turn = divmod(number, CHOICES)
    rng = Random(f"{kind} {run}")
    return Slot(*(sorted(range(CHOICES), key=lambda _: rng.random())[turn] for _ in Slot._fields))


def _text(draft: Draft, rng: Random) -> str:
    tale = draft.tale
    sentences = narration.furnishing(tale) if draft.cut else narration.setting(tale)
    return " ".join([*sentences, *narration.course(tale, rng, draft.cut), *narration.prospect(tale)])


def _choices(draft: Draft, kind: str, text: str, slot: Slot, rng: Random) -> list[str] | None:
    names = [draft.answer, *draft.rivals]
    found = dict(zip(names, mentions(text, names), strict=True))
    frequency = {name: len(found[name]) + rng.random() for name in names}  # Ties fall at random.
    sets = [rivals for rivals in combinations(draft.rivals, CHOICES - 1) if draft.lure in (None, *rivals)]
    for rivals in rng.sample(sets, len(sets)):
        named = [bool(found[name]) for name in (draft.answer, *rivals)]
        fits = not any(named) or (
            all(named)
            and sum(found[rival][-1] > found[draft.answer][-1] for rival in rivals) == slot.recency
            and all(frequency[rival] < frequency[draft.answer] for rival in rivals) == (slot.frequency == 0)
        )
        if fits and _is_fairly_placed(kind, last_placed(text, draft.question, [draft.answer, *rivals]), slot):
            choices = rng.sample(rivals, len(rivals))
            choices.insert(slot.position, draft.answer)
            return choices
    return None


def _is_fairly_placed(kind: str, scores: Sequence[int], slot: Slot) -> bool:
    """A true belief follows the thing by its nature, and the other beliefs mostly can't, which evens out."""
    last = scores[0] > max(scores[1:])
    if kind in ("perception", "deception"):
        return last == (slot.placing == 0)
    return kind == "true-belief" or not last or slot.placing == 0
