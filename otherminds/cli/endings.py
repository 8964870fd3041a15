"""How a command ends: each way has one message at most, and its exit code."""

import errno
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import typer

from otherminds._interrupts import is_interruption
from otherminds.cli.output import complain
from otherminds.cli.streams import OutputLost, guarded_streams
from otherminds.errors import InputError, TransientError

_FAILED, _REFUSED, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141
"""The last two are what a shell reports of a program that SIGINT or SIGPIPE has ended."""
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)


def exit_code(app: typer.Typer, words: Sequence[str]) -> int:
    """Run a command line. Only a bug, ours or a plug-in's, is raised."""
    command = typer.main.get_command(app)
    with guarded_streams():
        try:
            with _hearing_threads(), command.make_context("otherminds", list(words)) as context:
                command.invoke(context)
            sys.stdout.flush()
        except (Exception, KeyboardInterrupt, OutputLost) as error:
            if (ending := _ending(error)) is None:
                raise
            code, message = ending
            if message:
                complain(message)
            return code
    return 0


@contextmanager
def _hearing_threads() -> Iterator[None]:
    """A library may write from a thread, as TensorBoard does. A full disk there becomes the block's error."""
    failures, usual = list[OSError](), threading.excepthook

    def hear(event: threading.ExceptHookArgs) -> None:
        if isinstance(event.exc_value, OSError) and event.exc_value.errno in _NO_ROOM:
            failures.append(event.exc_value)
        else:
            usual(event)

    threading.excepthook = hear
    try:
        yield
    finally:
        threading.excepthook = usual
    if failures:
        raise failures[0]


def _ending(error: BaseException) -> tuple[int, str] | None:
    match error:
        case typer.Exit():
            return error.exit_code, ""
        case InputError():  # Even after Ctrl-C, when it says that the last save failed.
            return _REFUSED, str(error)
        case _ if is_interruption(error):
            return _INTERRUPTED, ""
        case OutputLost(reader_left=True) | BrokenPipeError():
            return _PIPE_CLOSED, ""
        case OutputLost():
            return _REFUSED, f"Can't print the results: {error.reason}. Send them elsewhere."
        case TransientError():
            return _FAILED, f"{error}\nThe input isn't at fault, so try again."
        case typer.Abort():
            return _FAILED, "Nothing was done."
        case typer.TyperException():
            path = getattr(getattr(error, "ctx", None), "command_path", "otherminds")
            said = " ".join(error.format_message().split())
            return _REFUSED, f"{said}{'' if said.endswith(('.', '?')) else '.'} See `{path} --help`."
        case OSError() if error.errno in _NO_ROOM:  # A library's own files, such as its cache.
            fix = "See that the output, the cache and the temporary folder have room."
            return _REFUSED, f"Can't write {error.filename or 'a file'}: {error.strerror}. {fix}"
    return None
