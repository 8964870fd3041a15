"""A program in one line of words."""

from otherminds.sim.programs.language import Clause, Program
from otherminds.sim.programs.repertoire import Repertoire, Verb

_QUARTERS = {1: "turning clockwise", 2: "turning about", -1: "turning anticlockwise"}
_ROUND = {1: "taking the next", 2: "taking the next but one", -1: "taking the one before"}
_WHEN_STUCK = {
    "veer": "{} when stuck",
    "seek": "{} until free",
    "veer and stop": "{} instead when stuck",
    "veer and wait": "{} for a tick when stuck",
}


def describe(program: Program, repertoire: Repertoire) -> str:
    prelude, looped = program.clauses[: program.prelude], program.clauses[program.prelude :]
    parts = [f"will {_sequence(prelude, repertoire)}"] if prelude else []
    parts.append(f"repeats: {_sequence(looped, repertoire)}" if looped else "rests")
    words = ", and then ".join(parts)
    if program.reflex is not None:
        cue = f"when {_test(program.when, repertoire)}" if program.when else f"after {_steps(program.every)}"
        lasting = f" for {_steps(program.ticks)}" * (program.ticks > 1)
        words += f"; but {cue}, will {_deed(program.reflex, repertoire)}{lasting}"
    return "".join(letter if letter.isprintable() else " " for letter in words)


def _sequence(clauses: tuple[Clause, ...], repertoire: Repertoire) -> str:
    parts: list[str] = []
    for clause in clauses:
        parts.append(_clause(clause, repertoire))
        if clause.span:
            end = f"until {_test(clause.leave, repertoire)}" if clause.leave else f"{clause.rounds} times"
            parts[-clause.span :] = [f"({'; '.join(parts[-clause.span :])}) {end}"]
    return "; ".join(parts)


def _clause(clause: Clause, repertoire: Repertoire) -> str:
    verb, words = _verb(clause.deed, repertoire)[0], _deed(clause.deed, repertoire)
    if clause.times > 1 or (clause.times and (verb.errand or clause.growth)):
        words += f" for {_steps(clause.times)}"
    if clause.until:
        words += f" until {_test(clause.until, repertoire)}"
    elif not clause.times and not verb.errand:
        words += " until blocked" if clause.stuck == "stop" and clause.deed != "wait" else " for good"
    turns = _QUARTERS if len(verb.objects) == 4 else _ROUND
    if clause.swerve and clause.stuck in _WHEN_STUCK:
        words += f", {_WHEN_STUCK[clause.stuck].format(turns[clause.swerve])}"
    if clause.turn:
        words += f", {turns[clause.turn]} each time"
    if clause.growth:
        words += f", one more every {'time' if clause.growth == 1 else f'{clause.growth} times'}"
        words += f" up to {clause.times + clause.cycle - 1}" * (clause.cycle > 0)
    return f"if {_test(clause.guard, repertoire)}, {words}" if clause.guard else words


def _verb(deed: str, repertoire: Repertoire) -> tuple[Verb, str]:
    return repertoire.deeds[repertoire.numbers[deed]]


def _deed(deed: str, repertoire: Repertoire) -> str:
    verb, thing = _verb(deed, repertoire)
    return verb.words.format(thing)


def _test(condition: str, repertoire: Repertoire) -> str:
    name = condition.removeprefix("not ")
    if name.startswith("can "):
        return f"{'able' if name == condition else 'unable'} to {_deed(name[4:], repertoire)}"
    return condition.replace("_", " ")


def _steps(count: int) -> str:
    return f"{count} step{'s' * (count != 1)}"
