"""The one place where a written program runs: Monty, an interpreter in a process of its own.

Between choices a program is only an image of that interpreter, so particles are cheap to copy.
"""

import atexit
import os
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

from otherminds.errors import InputError, require
from otherminds.sim.programs.primer import Observation, Primer
from otherminds.sim.view import IDLE
from otherminds.tom.programs.written.dialect import CHOOSE, HALT, MOST_STEPS, script
from otherminds.tom.programs.written.outline import Cause, Fault
from otherminds.tom.programs.written.program import PythonProgram

if TYPE_CHECKING:
    from pydantic_monty import Monty, MontySession

MOST_BYTES, MOST_DEPTH, MOST_SECONDS = 16 << 20, 200, 5.0
"""The clock is only for what takes long within one step, such as a huge power. It is for one choice."""
_CAUSES: dict[type[BaseException], Cause] = {
    SyntaxError: "syntax",
    NotImplementedError: "syntax",
    MemoryError: "memory",
    RecursionError: "steps",
    TimeoutError: "time",
}
_IDLING = ("stay", "wait", "noop")
_MOST_WORKERS, _MOST_TO_REPEAT, _PATIENCE = 16, 32, 120.0
"""The last is the seconds after which a worker that doesn't answer is killed."""
_Stint: TypeAlias = Generator[Any, Observation | None, None]
"""A program in a worker, until it is closed or let go. It gives a `Turn` for an observation, or its image."""


class Turn(NamedTuple):
    action: int
    line: int | None
    """That of the `return` that gave it."""


class Run(NamedTuple):
    """A program partway: an image, and what it has seen since."""

    image: bytes
    since: tuple[Observation, ...] = ()


class _Workers(NamedTuple):
    pool: "Monty"
    held: list[tuple[Run, _Stint]]
    """The latest run, if it is still in its worker."""


def available() -> None:
    require("lm", "A program in Python", "pydantic_monty")


def begin(program: PythonProgram, primer: Primer) -> bytes:
    """The image of the program before its first choice. All of these raise `Fault` if it fails."""
    text = script(program.source, primer.helpers)
    with _session() as session:
        return _choosing(session.feed_start(text, print_callback=_ignore)).dump()


def resume(image: bytes, observations: Sequence[Observation], primer: Primer) -> tuple[list[Turn], bytes]:
    """What it does at each observation in turn, and its image after them. Monty allows 1,000 at once."""
    with closing(_stint(image, primer)) as stint:
        next(stint)
        return [stint.send(observation) for observation in observations], stint.send(None)


def proceed(run: Run, observation: Observation, primer: Primer) -> tuple[Turn, Run]:
    """`resume` for one choice, at a third of the cost if the last call gave this run, as in a rollout."""
    held = _workers(os.getpid()).held
    try:
        last, stint = held.pop()
    except IndexError:
        last = None
    if last is not run:
        next(stint := _stint(run.image, primer))
        for earlier in run.since:
            stint.send(earlier)
    turn = stint.send(observation)
    if len(run.since) == _MOST_TO_REPEAT:
        return turn, Run(stint.send(None))
    held[:] = [(run := Run(run.image, (*run.since, observation)), stint)]
    return turn, run


def _stint(image: bytes, primer: Primer) -> _Stint:
    with _session() as session:
        paused: Any = session.load_snapshot(image, print_callback=_ignore)
        observation = yield None
        while observation is not None:
            paused = _choosing(paused.resume({"return_value": observation}))
            reply, line = paused.args
            observation = yield Turn(_action(reply, primer.world.actions), line)
        yield paused.dump()


@contextmanager
def _session() -> "Iterator[MontySession]":
    """It is lent no files, modules or functions."""
    pool = _workers(os.getpid()).pool
    import pydantic_monty as monty

    limits = monty.ResourceLimits(
        max_memory=MOST_BYTES,
        max_recursion_depth=MOST_DEPTH,
        max_turn_duration_secs=MOST_SECONDS,
    )
    with pool.checkout(limits=limits) as session:
        try:
            yield session
        except monty.MontyCrashedError as error:
            raise Fault("time" if error.timed_out else "error", str(error)) from None
        except monty.MontyError as error:
            raise Fault(_CAUSES.get(type(error.exception()), "error"), str(error)[:200]) from None


@cache
def _workers(process: int) -> _Workers:
    """A pool for each process, since a forked child can't share its parent's."""
    available()
    from pydantic_monty import Monty

    # Where Monty can, it goes by the processor's clock, which a busy machine doesn't speed up.
    clock: Literal["cpu", "wall"] = "cpu" if sys.platform == "linux" else "wall"
    try:
        pool = Monty(max_processes=_MOST_WORKERS, execution_clock=clock, request_timeout=_PATIENCE)
        workers = _Workers(pool.__enter__(), [])
    except OSError as error:
        raise InputError(f"The sandbox can't start: {error}.") from None
    atexit.register(workers.pool.__exit__, None, None, None)
    atexit.register(workers.held.clear)
    return workers


def _choosing(paused: Any) -> Any:
    """Monty stops to ask for whatever lies outside it. Only the next observation is ever given."""
    name = getattr(paused, "function_name", None) or getattr(paused, "variable_name", None)
    if getattr(paused, "is_os_function", False):
        raise Fault("file", f"It may not call on the system: {name}")
    if name == HALT:
        raise Fault("steps", f"It took over {MOST_STEPS:,} steps for one choice.")
    if name != CHOOSE:
        raise Fault("error", f"NameError: name {name!r} is not defined")
    return paused


def _action(reply: object, actions: tuple[str, ...]) -> int:
    if type(reply) is int and 0 <= reply < len(actions):
        return reply
    numbers, name = _numbers(actions), _spelling(str(reply))
    for candidate in (reply, name, name.removeprefix("move "), name.removeprefix("go ")):
        if isinstance(candidate, str) and candidate in numbers:
            return numbers[candidate]
    raise Fault("action", f"It returned {str(reply)[:40]!r}, which is no action.")


@lru_cache(maxsize=8)
def _numbers(actions: tuple[str, ...]) -> dict[str, int]:
    loosely = {_spelling(name): number for number, name in enumerate(actions)}
    return dict.fromkeys(_IDLING, IDLE) | loosely | {name: number for number, name in enumerate(actions)}


def _spelling(name: str) -> str:
    return " ".join(name.lower().replace("_", " ").split())


def _ignore(stream: str, text: str) -> None:
    pass
