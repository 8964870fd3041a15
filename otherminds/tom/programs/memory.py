"""What `programs` carries to the next episode with the same person: the likeliest programs, by name."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import BaseModel, Field, ValidationError

from otherminds.errors import InputError
from otherminds.sim.agent import Briefing
from otherminds.sim.jit import Array
from otherminds.sim.programs.code import blank_codes
from otherminds.sim.programs.language import Program
from otherminds.sim.programs.repertoire import MANNERS
from otherminds.sim.programs.wording import describe
from otherminds.sim.world import World

VERSION = 1
_MOST_PROGRAMS, _MOST_ROUTINES, _NEGLIGIBLE, _OPEN_MINDEDNESS = 96, 12, 1e-4, 0.02

_Chance = Annotated[float, Field(gt=0, le=1)]


class _Routine(BaseModel):
    """Programs with the same deeds, which is one fact to the person who reads their memory."""

    description: str
    world: str | None = None
    """Where it was seen. It is neither used nor forgotten in another."""
    programs: list[tuple[_Chance, Program]]
    manners: dict[str, _Chance]


class _Memory(BaseModel):
    routines: list[_Routine] = []
    """The likeliest first, and then those of other worlds."""


class Recollection(NamedTuple):
    codes: Array
    weights: Array
    manners: Array


def remember(codes: Array, weights: Array, manners: Array, briefing: Briefing) -> dict[str, Any]:
    """The programs come best first, each with its posterior over manners."""
    world, repertoire = briefing.world.name, briefing.world.solver.repertoire
    groups: dict[frozenset[str], dict[Program, float]] = defaultdict(lambda: defaultdict(float))
    tastes: dict[frozenset[str], Array] = defaultdict(lambda: np.zeros(MANNERS))
    for code, weight, taste in zip(codes[:_MOST_PROGRAMS], weights.tolist(), manners, strict=False):
        program = Program.decode(code, repertoire)
        deeds = frozenset(clause.deed for clause in program.clauses)
        if weight > _NEGLIGIBLE:
            groups[deeds][program] += weight
            tastes[deeds] += weight * taste
    routines = [
        _Routine(
            description=describe(next(iter(programs)), repertoire),
            world=world,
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
    routines += [routine for routine in _routines(briefing.memory) if routine.world not in (None, world)]
    return {
        "version": VERSION,
        "routines": [one.model_dump(mode="json", exclude_defaults=True) for one in routines],
    }


def recall(memory: Mapping[str, Any] | None, world: World) -> Recollection:
    """A program that names what this world lacks, such as another house's furniture, is left out."""
    repertoire, usual = world.solver.repertoire, np.zeros(MANNERS)
    usual[: len(repertoire.manners)] = [manner.weight for manner in repertoire.manners]
    total, codes, weights, manners = 0.0, [], [], _OPEN_MINDEDNESS * usual / usual.sum()
    for routine in (known for known in _routines(memory) if known.world in (None, world.name)):
        for weight, program in routine.programs:
            total += weight
            with suppress(InputError):
                codes.append(program.encode(repertoire))
                weights.append(weight)
        shares = [routine.manners.get(manner.name, 0.0) for manner in repertoire.manners]
        manners[: len(shares)] += np.multiply(shares, sum(weight for weight, _ in routine.programs))
    stacked = np.stack(codes) if codes else blank_codes(0)
    return Recollection(stacked, np.array(weights) / (total or 1), manners / manners.sum())


def _routines(memory: Mapping[str, Any] | None) -> list[_Routine]:
    if memory is not None and memory.get("version") != VERSION:
        raise InputError(
            f"This memory has version {memory.get('version')}, not {VERSION}. Upgrade otherminds."
        )
    try:
        return _Memory.model_validate(memory or {}).routines
    except ValidationError:
        raise InputError("This memory is damaged. Delete it with `otherminds memory`.") from None
