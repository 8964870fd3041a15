"""Starting a local Ray that keeps to itself, or joining a cluster."""

import logging
import os
import secrets
import signal
import socket
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from ipaddress import ip_address
from pathlib import Path
from unittest.mock import patch

import psutil
import ray

from otherminds.errors import InputError
from otherminds.experiments.workers.janitor import janitor
from otherminds.files.output import writing

TESTED_RAY = "2.61.0"
_TOKEN = secrets.token_hex(32)
_STORE = 200_000_000
"""Bytes of shared memory, beyond the cargo. Ray would otherwise lay claim to 30% of the machine's."""
_LONGEST_TEMP = 24
"""Ray keeps sockets in its folder, and the path of a socket may have only about 100 bytes."""


@contextmanager
def secluded() -> Iterator[Callable[[], None]]:
    """Ray started in this block listens on loopback only, and addresses no other host.

    Left to itself, it learns its own address from the route to a public DNS server. And its API server
    asks cloud metadata servers where it is running, even with the dashboard and usage statistics off.
    There is no setting for the latter, and nothing here needs that server, so it isn't started.

    Both rest on private names of Ray's. Once it has started, call what this gives, to see that they held.
    """
    settings = {
        "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # Despite its name, it works on Linux too.
        "RAY_USAGE_STATS_ENABLED": "0",
        "RAY_enable_worker_prestart": "0",  # Those would lack the workers' thread counts, and go unused.
        "RAY_prestart_worker_first_driver": "0",
    }
    with ExitStack() as stack:
        stack.enter_context(patch.dict(os.environ, settings))
        try:
            stack.enter_context(patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False))
            no_server = stack.enter_context(patch("ray._private.node.Node.start_api_server"))
        except (AttributeError, ImportError):
            raise _unruly("wasn't started") from None

        def check() -> None:
            addresses = (ip_address(node["NodeManagerAddress"]) for node in ray.nodes())
            if not (no_server.called and all(address.is_loopback for address in addresses)):
                raise _unruly("has been stopped")

        yield check


def _unruly(fate: str) -> InputError:
    return InputError(
        f"otherminds can't keep Ray {ray.__version__} from contacting other hosts, so it {fate}. "
        f"Run `pip install ray=={TESTED_RAY}`, upgrade otherminds, or do without Ray, with --workers 0."
    )


@contextmanager
def connected(address: str | None, cpus: int | None, cargo_bytes: int) -> Iterator[None]:
    """A Ray that the caller has connected to already is used as it is, and left running."""
    if ray.is_initialized():
        if address is not None:
            raise InputError("This process is connected to Ray already. Leave out the address, to use that.")
        yield
        return
    with ExitStack() as stack:
        check_seclusion = stack.enter_context(secluded())
        if address is None:
            folder = stack.enter_context(temporary_folder())
            end_if_killed = stack.enter_context(janitor(folder))
            stack.callback(_stop, folder)
            with _keeping_sigterm():
                _start(folder, cpus, cargo_bytes)
            end_if_killed(agent.pid for agent in _below(_children(folder)))
            check_seclusion()
        else:
            stack.callback(ray.shutdown)
            with _keeping_sigterm():
                _join(address.strip())
        yield


def local_ray(cpus: int | None = None) -> AbstractContextManager[None]:
    """In place of `ray.init()`, for a `with` block: a Ray on loopback that contacts no other host."""
    return connected(None, cpus, 0)


def temporary_folder() -> tempfile.TemporaryDirectory[str]:
    parent = os.environ.get("RAY_TMPDIR") or tempfile.gettempdir()
    if len(os.fsencode(parent)) > _LONGEST_TEMP and sys.platform != "win32":
        parent = "/tmp"
    with writing(parent):
        return tempfile.TemporaryDirectory(prefix="ray-", dir=parent, ignore_cleanup_errors=True)


@contextmanager
def _keeping_sigterm() -> Iterator[None]:
    """Ray puts in a handler of its own as it starts."""
    handler = signal.getsignal(signal.SIGTERM)
    try:
        yield
    finally:
        if handler is not None and threading.current_thread() is threading.main_thread():
            signal.signal(signal.SIGTERM, handler)


def _start(folder: str, cpus: int | None, cargo_bytes: int) -> None:
    settings = {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    has_token = {"RAY_AUTH_TOKEN", "RAY_AUTH_TOKEN_PATH"} & os.environ.keys()
    if not has_token and not (Path.home() / ".ray" / "auth_token").exists():
        settings["RAY_AUTH_TOKEN"] = _TOKEN  # Else Ray writes one to the home folder, which may be read-only.
    try:
        with patch.dict(os.environ, settings):
            ray.init(
                "local",
                num_cpus=cpus,
                resources={"TPU": 0},  # On finding one, Ray would ask a metadata server about it.
                object_store_memory=_STORE + 2 * cargo_bytes,
                include_dashboard=False,
                logging_level=logging.ERROR,
                _temp_dir=folder,
            )
    except Exception as error:  # Ray raises all kinds, and a later one may not take these arguments.
        untested = "" if ray.__version__ == TESTED_RAY else f"run `pip install ray=={TESTED_RAY}`, "
        raise InputError(
            f"Ray {ray.__version__} didn't start ({_cause(error)}). See that {Path(folder).parent} has room, "
            f"{untested}or do without Ray, with --workers 0."
        ) from error


def _stop(folder: str) -> None:
    """Ray knows nothing of the processes of a start that was cut short, and leaves its agents to end late."""
    processes = _below(_children(folder))
    try:
        ray.shutdown(wait_for_processes=True)
    finally:
        children = _children(folder)
        for process in (*processes, *_below(children), *children):
            with suppress(psutil.Error):
                process.kill()


def _children(folder: str) -> list[psutil.Process]:
    """Those that we started with this folder."""
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.Error):
            if any(folder in word for word in child.cmdline()):
                found.append(child)
    return found


def _below(processes: list[psutil.Process]) -> list[psutil.Process]:
    found = []
    for process in processes:
        with suppress(psutil.Error):
            found += process.children(recursive=True)
    return found


def _cause(error: Exception) -> str:
    return str(error.__cause__ or error).strip().partition("\n")[0].rstrip(".") or type(error).__name__


def _join(address: str) -> None:
    fix = "Give the HOST:PORT that `ray start --head` printed, from a machine that is a node of the cluster"
    if address != "auto":
        host, _, port = address.rpartition(":")
        if "/" in host or not host or not (port.isdecimal() and 0 < int(port) < 2**16):
            raise InputError(f"Can't use the address {address!r}. {fix}.")
        try:  # Ray would go on trying for minutes.
            socket.create_connection((host.strip("[]"), int(port)), timeout=10).close()
        except (OSError, UnicodeError) as error:
            raise InputError(f"Nothing answers at {address} ({error}). {fix}.") from None
    try:
        ray.init(address, logging_level=logging.ERROR)
    except (ConnectionError, RuntimeError, ray.exceptions.RayError) as error:
        raise InputError(f"Can't join Ray at {address} ({_cause(error)}). {fix}.") from None
