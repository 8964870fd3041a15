"""Changes to a question that leave its answer as it was."""

import re
from collections.abc import Callable, Iterable
from random import Random

from otherminds.errors import InputError
from otherminds.experiments.qa.items import Item
from otherminds.experiments.qa.shortcuts import words

_PEOPLE = (
    "Ariel Ashby Blair Casey Corey Devon Eden Ellis Emery Finley Harley Jamie Jordan Kendall Kiran Lennox "
    "Marley Morgan Noel Oakley Parker Quinn Remy Robin Rowan Shiloh Skyler Sydney Tatum Wren"
)
"""They go with any pronoun."""
_PLACES = (
    "barrel bin briefcase caddy canister carton casket chest coffer hamper holdall jar keg kitbag locker "
    "pail pouch pot sack safe satchel tin trunk tub urn vat"
)
_THINGS = "badge brooch candle coin crayon domino marble medal pebble ribbon stamp thimble ticket whistle"
_NO_NAMES = (
    "after also although as at before both but by during each earlier either eventually everyone finally "
    "following given he her here his how however if in initially inside instead it its last lastly later "
    "meanwhile neither next no nobody nothing now on once one other our question she since so some someone "
    "something soon subsequently suddenly that the their then there these they this those today upon we "
    "what when where which while who with yes you your"
)
_NAME = r"[A-ZÀ-Þ][a-zß-ÿ]+"
_SUBJECT = re.compile(
    rf"(?:^(?:\d+ )?|[.!?,:] |\b(?:and|[Tt]hen) )({_NAME})"
    rf"(?=(?: {_NAME})?: \"|(?:, {_NAME}){{0,20}} and {_NAME} "
    r"| (?:[a-z]+ed|is|are|went|took|put|told|said|set)\b)",
    re.MULTILINE,
)
_ASIDES = (
    "The weather was mild that week.",
    "A clock ticked somewhere.",
    "It was a Tuesday.",
    "A bird sang outside.",
    "{} likes jazz.",
    "{} dislikes the winter.",
    "{} loves the seaside.",
    "{} hates the rain.",
)
_ADDED = 3


def rename(item: Item, rng: Random) -> Item:
    """The people, and where the choices are bare places, those and the thing that is asked about."""
    asked = item.question
    if asked.episode is not None:
        raise InputError("A question with a recording can't be renamed. Leave out '--perturb rename'.")
    taken = set(words(" ".join([asked.story, asked.question, *asked.choices])))
    swaps = _swaps(people(item), _PEOPLE, taken, rng)
    if asked.question.startswith("Where") and all(re.fullmatch(r"[a-z_-]+", c) for c in asked.choices):
        swaps |= _swaps(asked.choices, _PLACES, taken, rng)
        thing = re.search(r"\bthe ([a-z_-]+)(?= (?:is|really|at)\b|\?)", asked.question)
        swaps |= _swaps(thing.groups() if thing else (), _THINGS, taken, rng)

    def swapped(text: str) -> str:
        return re.sub(r"[\w-]+", lambda word: swaps.get(word[0], word[0]), text)

    renamed = item.changed(
        story=swapped(asked.story),
        question=swapped(asked.question),
        choices=list(map(swapped, asked.choices)),
    )
    return renamed._replace(answer=swapped(item.answer))


def reorder(item: Item, rng: Random) -> Item:
    """Every choice moves."""
    choices = item.question.choices
    turn = rng.randrange(1, len(choices))
    return item.changed(choices=choices[turn:] + choices[:turn])


def irrelevant(item: Item, rng: Random) -> Item:
    """Between the lines of a story that has many, and else between sentences, but never within quotes."""
    story, names = item.question.story, people(item)
    asides = [aside for aside in _ASIDES if names or "{}" not in aside]
    lined = story.count("\n") >= _ADDED
    parts = story.split("\n") if lined else _sentences(story)
    numbered = all(re.match(r"\d+ ", part) for part in parts)
    parts = [part.partition(" ")[2] for part in parts] if numbered else parts
    for aside in rng.sample(asides, _ADDED):
        parts.insert(rng.randint(1, len(parts)), aside.format(rng.choice(names or [""])))
    parts = [f"{number} {part}" for number, part in enumerate(parts, 1)] if numbered else parts
    return item.changed(story=("\n" if lined else " ").join(parts).strip())


PERTURBATIONS: dict[str, Callable[[Item, Random], Item]] = {
    "rename": rename,
    "reorder": reorder,
    "irrelevant": irrelevant,
}


def people(item: Item) -> list[str]:
    """Capitalised words that the story has as someone who acts or speaks, or shares with the question."""
    story, asked = item.question.story, re.sub(r'".*"', "", item.question.question, flags=re.DOTALL)
    lower = {*re.findall(r"\b[a-z]+\b", story), *_NO_NAMES.split()}
    in_question = set(re.findall(rf"(?<!the)(?<=\w) ({_NAME})\b", asked)) & set(re.findall(_NAME, story))
    return sorted(
        name
        for name in {*_SUBJECT.findall(story), *in_question}
        if name.lower() not in lower and "day" not in name
    )


def _swaps(names: Iterable[str], stock: str, taken: set[str], rng: Random) -> dict[str, str]:
    """Those for whom the stock runs out keep their names."""
    fresh = [name for name in stock.split() if name.casefold() not in taken]
    return dict(zip(sorted(set(names)), rng.sample(fresh, len(fresh)), strict=False))


def _sentences(story: str) -> list[str]:
    sentences = [""]
    for part in re.split(r"(?<=[a-z]{3}[.!?]) (?=[A-Z])", story):
        if not sentences[-1] or sentences[-1].count('"') % 2:
            sentences[-1] = f"{sentences[-1]} {part}".lstrip()
        else:
            sentences.append(part)
    return sentences
