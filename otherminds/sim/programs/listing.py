"""A program as Python that runs, and gives the same actions as the machine."""

import json
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from otherminds.sim.programs.code import HEADER
from otherminds.sim.programs.language import Clause, Program
from otherminds.sim.programs.repertoire import Repertoire

_PREAMBLE = "from otherminds.programs import person\n\n\n@person\ndef routine(me):\n"
_WAIT = "yield me.wait()"


class _Line(NamedTuple):
    text: str
    clause: int | None = None
    """The machine's register ACTING, when this line yields."""


class Listing(NamedTuple):
    lines: tuple[str, ...]
    """The body of the routine."""
    current: int | None
    """The line that gives the next action, if that is known."""

    @property
    def source(self) -> str:
        """A whole file, for `--person file.py:routine`."""
        return _PREAMBLE + "".join(f"    {line}\n" for line in self.lines)


def listing(
    program: Program, repertoire: Repertoire, manner: int | None = None, acting: int | None = None
) -> Listing:
    lines = list(_Printer(program, repertoire).routine())
    if manner is not None:
        lines.insert(0, _Line(f"me.goes({_quoted(repertoire.manners[manner].name)})"))
    current = [i for i, line in enumerate(lines) if acting is not None and line.clause == acting]
    return Listing(tuple(line.text for line in lines), current[-1] if current else None)


class _Printer:
    def __init__(self, program: Program, repertoire: Repertoire) -> None:
        self._program, self._repertoire = program, repertoire
        self._clauses = dict(enumerate(program.clauses, 1))
        turning = [n for n, clause in self._clauses.items() if clause.turn or clause.swerve]
        self._ways = _variables("way", turning)
        self._runs = _variables("runs", [n for n, clause in self._clauses.items() if clause.growth])

    def routine(self) -> Iterator[_Line]:
        program = self._program
        if program.reflex is None:
            yield from self._usual()
            return
        yield from _block("def usual():", [*self._usual(), *self._rest()])
        reflex = _Line(f"yield {self._deed(program.reflex)}", HEADER)
        cut_in = [reflex] if program.ticks == 1 else _block(f"for _ in range({program.ticks}):", [reflex])
        if program.when is not None:
            body = [_Line("yield deed"), *_block(f"if {self._test(program.when)}:", cut_in)]
            yield from _block("for deed in usual():", body)
        else:
            yield _Line("deeds = usual()")
            usual = _block(f"for _ in range({program.every}):", [_Line("yield next(deeds)")])
            yield from _block("while True:", [*usual, *cut_in])

    def _rest(self) -> list[_Line]:
        """A reflex goes on after a routine that ends."""
        ends = self._program.prelude == len(self._clauses)
        return _block("while True:", [_Line(_WAIT, len(self._clauses) + 1)]) if ends else []

    def _usual(self) -> Iterator[_Line]:
        numbers, prelude = list(self._clauses), self._program.prelude
        yield from (_Line(f"{way} = {self._deed(self._clauses[n].deed)}") for n, way in self._ways.items())
        yield from (_Line(f"{runs} = 0") for runs in self._runs.values())
        yield from self._sequence(numbers[:prelude])
        if looped := numbers[prelude:]:
            sure = any(map(self._always_acts, looped)) and not any(c.leave for c in self._program.clauses)
            stall = [] if sure else _block("if me.stalled():", [_Line(_WAIT, len(numbers) + 1)])
            yield from _block("while True:", [*self._sequence(looped), *stall])

    def _always_acts(self, number: int) -> bool:
        clause = self._clauses[number]
        if clause.guard or (self._program.eager and not clause.times and number > 1):
            return not clause.guard
        return not clause.until and (clause.deed == "wait" or clause.stuck not in ("stop", "veer and stop"))

    def _sequence(self, numbers: list[int]) -> list[_Line]:
        parts: list[list[_Line]] = []
        for number in numbers:
            clause = self._clauses[number]
            parts.append(self._clause(number))
            if clause.span:
                body = [line for part in parts[-clause.span :] for line in part]
                if clause.leave:
                    body += _block(f"if {self._test(clause.leave)} or me.stalled():", [_Line("break")])
                head = "while True:" if clause.leave else f"for _ in range({clause.rounds}):"
                parts[-clause.span :] = [_block(head, body)]
        return [line for part in parts for line in part]

    def _clause(self, number: int) -> list[_Line]:
        clause, lines = self._clauses[number], []
        deed = self._ways.get(number) or self._deed(clause.deed)
        if self._program.eager and not clause.times:
            first = [_Line(f"yield {deed}")]
            lines += first if number > 1 else _block("if me.steps:", first)
        lines += self._run(number, clause, deed)
        if clause.turn:
            lines.append(_Line(f"{deed} = {deed}.turned({clause.turn})"))
        if clause.growth:
            lines.append(_Line(f"{self._runs[number]} += 1"))
        return _block(f"if {self._test(clause.guard)}:", lines) if clause.guard else lines

    def _run(self, number: int, clause: Clause, deed: str) -> list[_Line]:
        if not clause.times and not clause.until and clause.stuck == "stop":
            return [_Line(f"yield from {deed}", number)]
        once = clause.times == 1 and not clause.growth and not clause.until
        step = _step(clause, deed, _Line(f"yield {deed}", number), once)
        if once:
            return step
        if not clause.times:
            return _block(f"while {self._test(clause.until, False) if clause.until else True}:", step)
        times = str(clause.times)
        if clause.growth:
            times += f" + {self._runs[number]}" + f" // {clause.growth}" * (clause.growth > 1)
            times += f" % {clause.cycle}" * (clause.cycle > 0)
        check = _block(f"if {self._test(clause.until)}:", [_Line("break")]) if clause.until else []
        return _block(f"for _ in range({times}):", check + step)

    def _deed(self, name: str) -> str:
        verb, thing = self._repertoire.deeds[self._repertoire.numbers[name]]
        return f"me.{verb.name}({_quoted(thing) if thing else ''})"

    def _test(self, condition: str, wanted: bool = True) -> str:
        name = condition.removeprefix("not ")
        asked = f"me.can({self._deed(name[4:])})" if name.startswith("can ") else f"me.{name}"
        return asked if (name == condition) == wanted else f"not {asked}"


def _step(clause: Clause, deed: str, act: _Line, once: bool) -> list[_Line]:
    """One action of a run, and what happens instead when it is stuck."""
    veer = [_Line(f"{deed} = {deed}.turned({clause.swerve})")] if clause.swerve else []
    if clause.deed == "wait" or clause.stuck == "persist" or (clause.stuck in ("veer", "seek") and not veer):
        return [act]
    if clause.stuck == "seek":
        return [_Line(f"{deed} = {deed}.turned_until_free({clause.swerve})"), act]
    if clause.stuck == "veer":
        return [*_block(f"if not me.can({deed}):", veer), act]
    instead = [] if clause.stuck == "stop" else veer
    instead += [_Line(_WAIT)] if clause.stuck == "veer and wait" else [] if once else [_Line("break")]
    return _block(f"if me.can({deed}):", [act]) + (_block("else:", instead) if instead else [])


def _block(head: str, body: Iterable[_Line]) -> list[_Line]:
    return [_Line(head), *(line._replace(text=f"    {line.text}") for line in body)]


def _variables(stem: str, clauses: list[int]) -> dict[int, str]:
    return {clause: f"{stem}{i if len(clauses) > 1 else ''}" for i, clause in enumerate(clauses, 1)}


def _quoted(text: str) -> str:
    """Names come from users' files, and must stay text, on one line."""
    quoted = json.dumps(text, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in quoted)
