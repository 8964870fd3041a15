"""Counterbalancing. A plan is an order of the conditions, and a set of tasks for each."""

from collections import Counter
from collections.abc import Iterable
from math import gcd
from typing import NamedTuple

from otherminds.errors import InputError


class Plan(NamedTuple):
    order: tuple[int, ...]
    task_sets: tuple[int, ...]
    """Of each condition, in the design's order."""


class Machine(NamedTuple):
    """One of the lab's machines, counted from 1."""

    number: int = 1
    of: int = 1

    @classmethod
    def parse(cls, text: str) -> "Machine":
        number, _, of = (part.strip() for part in text.partition("/"))
        if not all(part.isdecimal() and len(part) < 4 for part in (number, of)) or not (
            1 <= int(number) <= int(of)
        ):
            raise InputError(f"Can't read the machine {text!r}. Write 2/3 for the second of three.")
        return cls(int(number), int(of))


def plans(conditions: int) -> list[Plan]:
    """Every order of a Williams square, with every rotation of the task sets.

    In such a square each condition comes in each place, and straight after each other one, equally often.
    Orders and sets both move on with each plan, so that a part of the list is near balance too.
    """
    first = [(i + 1) // 2 if i % 2 else -(i // 2) for i in range(conditions)]
    orders = [tuple((place + row) % conditions for place in first) for row in range(conditions)]
    if conditions % 2 and conditions > 1:
        orders += [order[::-1] for order in orders]
    return [
        Plan(order, tuple((condition + row + lap) % conditions for condition in range(conditions)))
        for lap in range(conditions)
        for row, order in enumerate(orders)
    ]


def next_plan(count: int, used: Iterable[int], machine: Machine) -> int:
    """The index of the least used of `count` plans, so that a withdrawal's place is filled next.

    Among those, machines deal the plans out as cards: together they go through the list in order, with no
    word between them. Each changes seats whenever its own cards would repeat, so each covers the list too.
    """
    lap = count // gcd(count, machine.of)
    dealt = (
        (turn * machine.of + (machine.number - 1 + turn // lap) % machine.of) % count for turn in range(count)
    )
    return min(dealt, key=Counter(used).__getitem__)
