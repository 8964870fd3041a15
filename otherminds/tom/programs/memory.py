"""What `programs` carries to the next episode with the same person: the likeliest programs, by name."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Annotated, Any, NamedTuple, TypeVar

import numpy as np
from pydantic import BaseModel, Field

from otherminds.errors import InputError
from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.programs.code import blank_codes
from otherminds.sim.programs.language import Program
from otherminds.sim.programs.repertoire import MANNERS
from otherminds.sim.programs.wording import describe
from otherminds.sim.world import World
from otherminds.tom.memories import read_memory
from otherminds.tom.programs.written.program import PythonProgram

VERSION = 1
NEGLIGIBLE = 1e-4
_MOST_PROGRAMS, _MOST_ROUTINES, _OPEN_MINDEDNESS = 96, 12, 0.02

_Chance = Annotated[float, Field(gt=0, le=1)]
_Language = TypeVar("_Language", Program, PythonProgram)


class Routine(BaseModel):
    """Programs that are alike, which is one fact to the person who reads their memory."""

    description: str
    world: str | None = None
    """Where it was seen. It is neither used nor forgotten in another."""
    programs: list[tuple[_Chance, Program | PythonProgram]]
    manners: dict[str, _Chance] = {}

    def serves(self, world: World, languages: Collection[type]) -> bool:
        here = self.world in (None, world.name)
        return here and all(type(program) in languages for _, program in self.programs)


class _Memory(BaseModel):
    routines: list[Routine] = []
    """The likeliest first, and then those of other worlds and languages."""


class Recollection(NamedTuple):
    codes: Array
    weights: Array
    manners: Array


def remember(
    found: Iterable[list[Routine]], briefing: Briefing, languages: Collection[type]
) -> dict[str, Any]:
    """Each language's routines come best first. An older one is kept only if this episode couldn't use it."""
    routines = list(heapq.merge(*found, key=lambda routine: -routine.programs[0][0]))[:_MOST_ROUTINES]
    routines += [old for old in _routines(briefing.memory) if not old.serves(briefing.world, languages)]
    return {
        "version": VERSION,
        "routines": [one.model_dump(mode="json", exclude_defaults=True) for one in routines],
    }


def routines_of(codes: Array, weights: Array, manners: Array, world: World) -> list[Routine]:
    """Those with the same deeds are one. They come best first, each with its posterior over manners."""
    repertoire = world.solver.repertoire
    groups: dict[frozenset[str], dict[Program, float]] = defaultdict(lambda: defaultdict(float))
    tastes: dict[frozenset[str], Array] = defaultdict(lambda: np.zeros(MANNERS))
    for code, weight, taste in zip(codes[:_MOST_PROGRAMS], weights.tolist(), manners, strict=False):
        program = Program.decode(code, repertoire)
        deeds = frozenset(clause.deed for clause in program.clauses)
        if weight > NEGLIGIBLE:
            groups[deeds][program] += weight
            tastes[deeds] += weight * taste
    return [
        Routine(
            description=describe(next(iter(programs)), repertoire),
            world=world.name,
            programs=[(min(round(weight, 5), 1), program) for program, weight in programs.items()],
            manners={
                manner.name: round(share, 3)
                for manner, share in zip(
                    repertoire.manners, (tastes[deeds] / tastes[deeds].sum()).tolist(), strict=False
                )
                if share > 0.001
            },
        )
        for deeds, programs in list(groups.items())[:_MOST_ROUTINES]
    ]


def recall(memory: Mapping[str, Any] | None, world: World) -> Recollection:
    """A program that names what this world lacks, such as another house's furniture, is left out."""
    repertoire, usual = world.solver.repertoire, np.zeros(MANNERS)
    usual[: len(repertoire.manners)] = [manner.weight for manner in repertoire.manners]
    codes, weights, manners = [], [], _OPEN_MINDEDNESS * usual / usual.sum()
    for weight, program in recalled(memory, world, Program):
        with suppress(InputError):
            codes.append(program.encode(repertoire))
            weights.append(weight)
    for routine in (known for known in _routines(memory) if known.serves(world, [Program])):
        shares = [routine.manners.get(manner.name, 0.0) for manner in repertoire.manners]
        manners[: len(shares)] += np.multiply(shares, sum(weight for weight, _ in routine.programs))
    stacked = np.stack(codes) if codes else blank_codes(0)
    return Recollection(stacked, np.array(weights), manners / manners.sum())


def recalled(
    memory: Mapping[str, Any] | None, world: World, language: type[_Language]
) -> list[tuple[float, _Language]]:
    """Those of one language, each with its share of all that is remembered in this world."""
    routines = (known for known in _routines(memory) if known.serves(world, [Program, PythonProgram]))
    pairs = [pair for routine in routines for pair in routine.programs]
    total = sum(weight for weight, _ in pairs)
    return [(weight / total, program) for weight, program in pairs if isinstance(program, language)]


def _routines(memory: Mapping[str, Any] | None) -> list[Routine]:
    return read_memory(_Memory, memory, VERSION).routines
