"""The child's side of the protocol. It needs nothing but the standard library."""

from __future__ import annotations

import ctypes
import json
import mmap
import os
import signal
import socket
import sys
import traceback
from collections.abc import Callable
from typing import Any

_PR_SET_PDEATHSIG = 1


class Refusal(Exception):
    """The user's input is at fault."""


def serve(make: Callable[[mmap.mmap], Any]) -> None:
    """Answer each request with the method of that name, until the parent goes."""
    parent, line, memory = map(int, sys.argv[-3:])
    _die_with(parent)
    server, connection = make(mmap.mmap(memory, 0)), socket.socket(fileno=line)
    for text in connection.makefile("rb"):
        request, details = json.loads(text)
        try:
            reply = json.dumps(["done", getattr(server, request)(**details)])
        except Refusal as error:
            reply = json.dumps(["refused", str(error)])
        except Exception:
            reply = json.dumps(["failed", traceback.format_exc()])
        connection.sendall(reply.encode() + b"\n")
    os._exit(0)  # Tearing down a GL context can hang, and there is nothing to save.


def _die_with(parent: int) -> None:
    """The end of the socket tells an idle child to go. On Linux, this takes a busy or a hung one too."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, int(signal.SIGKILL), 0, 0, 0)
    try:
        os.kill(parent, 0)
    except ProcessLookupError:
        os._exit(0)
