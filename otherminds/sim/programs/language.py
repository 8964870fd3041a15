"""The syntax of programs, in names that mean the same on every map.

A deed is a verb and its object ("move left"). A condition is a feature ("carrying") or a deed that is
neither blocked nor done ("can move left"), with "not " before it to negate it.
"""

from typing import Annotated, Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field, model_validator

from otherminds.errors import InputError, unknown
from otherminds.sim.jit import Array
from otherminds.sim.programs.code import HEADER, LENGTH, MOST_CLAUSES, SINCE, blank_codes, well_formed
from otherminds.sim.programs.repertoire import Repertoire

Count = Annotated[int, Field(ge=0, le=1000)]
Turn = Literal[0, 1, 2, -1]
"""Steps round a verb's ring of objects. For directions and corners, 1 is a quarter turn clockwise."""
Response = Literal["stop", "persist", "veer", "seek", "veer and stop", "veer and wait"]
_TURNS, _RESPONSES = get_args(Turn), get_args(Response)


class Clause(BaseModel):
    """One state of a routine: a deed, kept up for a *run* of ticks."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    deed: str
    guard: str | None = None
    """The clause is skipped unless this holds as it begins."""
    times: Count = 0
    """The run's greatest length, or 0 for none."""
    until: str | None = None
    stuck: Response = "stop"
    """When the deed is blocked or done: end the run, try anyway, turn once, or turn until it is possible."""
    swerve: Turn = 0
    """The turn that it makes when stuck."""
    turn: Turn = 0
    """The turn that it makes after each run."""
    growth: Count = 0
    """`times` grows by one after so many runs, and starts again after `cycle` values."""
    cycle: Count = 0
    span: Count = 0
    """So many clauses, ending with this one, are a loop: of `rounds` passes, or else until `leave` holds."""
    rounds: Count = 0
    leave: str | None = None

    @model_validator(mode="after")
    def _check(self) -> Self:
        if (self.rounds > 0) + (self.leave is not None) != (self.span > 0):
            raise ValueError("a span needs one of `rounds` and `leave`, and they need a span")
        if (self.growth and not self.times) or (self.cycle and not self.growth):
            raise ValueError("`growth` needs `times`, and `cycle` needs `growth`")
        return self


class Program(BaseModel):
    """Clauses in turn: those of the prelude once, and then the rest for ever."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    clauses: tuple[Clause, ...] = Field(min_length=1, max_length=MOST_CLAUSES)
    prelude: Count = 0
    eager: bool = False
    """Whether a clause with no `times` acts once before it looks, as when each tick allows one change."""
    reflex: str | None = None
    """A deed that cuts in for some `ticks`: after any action that leaves `when` true, or `every` few."""
    when: str | None = None
    every: Count = 0
    ticks: Count = 0

    @model_validator(mode="after")
    def _check(self) -> Self:
        if not (self.every > 0) + (self.when is not None) == (self.ticks > 0) == (self.reflex is not None):
            raise ValueError("a reflex needs `ticks` and one of `when` and `every`, and they need a reflex")
        if self.prelude > len(self.clauses):
            raise ValueError("`prelude` can't be more than the number of clauses")
        return self

    def encode(self, repertoire: Repertoire) -> Array:
        def test(name: str | None) -> int:
            if name is None:
                return 0
            fact = _number(name.removeprefix("not "), repertoire.conditions, repertoire)
            return 1 + 2 * fact + name.startswith("not ")

        [code] = blank_codes(1)
        reflex = 0 if self.reflex is None else 1 + _number(self.reflex, repertoire.names, repertoire)
        header = len(self.clauses), self.prelude, self.eager, reflex, test(self.when), self.every, self.ticks
        code[HEADER, :SINCE] = header
        for row, c in enumerate(self.clauses, 1):
            code[row] = (
                *(_number(c.deed, repertoire.names, repertoire), test(c.guard), c.times, test(c.until)),
                *(_RESPONSES.index(c.stuck), _TURNS.index(c.swerve), _TURNS.index(c.turn)),
                *(c.growth, c.cycle, c.span, c.rounds, test(c.leave)),
            )
        if not well_formed(code):
            raise InputError("A program's loops overlap, or cross its prelude's end. Shorten their spans.")
        return code

    @classmethod
    def decode(cls, code: Array, repertoire: Repertoire) -> Self:
        def test(value: int) -> str | None:
            return "not " * (1 - value % 2) + repertoire.conditions[(value - 1) // 2] if value else None

        header, *rows = code[: code[HEADER, LENGTH] + 1].tolist()
        clauses = []
        for deed, guard, times, until, stuck, swerve, turn, *counts, leave in rows:
            values = (
                *(repertoire.names[deed], test(guard), times, test(until)),
                *(_RESPONSES[stuck], _TURNS[swerve], _TURNS[turn], *counts, test(leave)),
            )
            clauses.append(Clause.model_validate(dict(zip(Clause.model_fields, values, strict=True))))
        _, prelude, eager, reflex, when, every, ticks = header[:SINCE]
        values = clauses, prelude, eager, repertoire.names[reflex - 1] if reflex else None, test(when)
        return cls.model_validate(dict(zip(cls.model_fields, (*values, every, ticks), strict=True)))


def _number(name: str, known: tuple[str, ...], repertoire: Repertoire) -> int:
    number = repertoire.numbers.get(name, len(known))
    if known[number : number + 1] != (name,):
        raise unknown("deed" if known is repertoire.names else "condition", name, known)
    return number
