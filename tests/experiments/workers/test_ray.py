"""Real Ray, on loopback. Every start is slow, so each test pins several things."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

import psutil
import pytest

from otherminds import InputError, run_experiment

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="looks for processes in /proc")

GRID = {
    "scenarios": "mine.py:Brittle,pause=0.1",
    "assistants": "helper,budget=100",
    "toms": ["mine.py:Hunch", "mine.py:Frail"],
    "seeds": 12,
    "per_step": True,
}


@pytest.fixture(autouse=True)
def _own_ray(root, monkeypatch):
    """Its folders are under one that is removed, even where Ray was killed."""
    from otherminds.experiments.workers.cluster import temporary_folder

    with temporary_folder() as folder:
        monkeypatch.setenv("RAY_TMPDIR", folder)
        monkeypatch.setenv("PYTHONPATH", str(root))
        yield


def until(condition, seconds=600):
    """The wait is long enough for workers to compile kernels on a loaded machine."""
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Run:
    """The command, and every process that descends from it."""

    def __init__(self, *words):
        self._mark = uuid4().hex
        self.process = subprocess.Popen(
            [sys.executable, "-m", "otherminds", *words],
            env=os.environ | {"OTHERMINDS_TEST_RUN": self._mark},
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def family(self):
        """Workers overwrite their environment with their title, but stay in the session."""
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                state, _, _, session = (
                    (folder / "stat").read_text(encoding="utf-8").rpartition(")")[2].split()[:4]
                )
                ours = (
                    int(session) == self.process.pid
                    or self._mark.encode() in (folder / "environ").read_bytes()
                )
                if ours and state != "Z":
                    found[int(folder.name)] = (folder / "cmdline").read_text(encoding="utf-8")
        return found

    def saved_more_than(self, count):
        assert self.process.poll() is None
        return len(list(Path("out/episodes").glob("*.parquet"))) > count


@contextmanager
def running(*words):
    run = Run(*words)
    try:
        yield run
    finally:
        for number in run.family():
            with suppress(ProcessLookupError):
                os.kill(number, signal.SIGKILL)
        run.process.wait()


def test_results_are_the_same_across_a_kill_ctrl_c_and_any_number_of_workers(desk, outcomes):
    keys = GRID | {"seeds": 25}
    Path("plan.yaml").write_text(json.dumps(keys), encoding="utf-8")
    words = "experiment", "plan.yaml", "--out", "out", "--workers"

    with running(*words, "2") as run:
        until(lambda: run.saved_more_than(0))
        commands = run.family().values()
        assert any("raylet" in command for command in commands)
        assert not any("dashboard/dashboard.py" in command for command in commands)
        run.process.kill()
        until(lambda: not run.family(), 45)  # Left alone, Ray's agents would stay for 60.
        assert not list(Path(os.environ["RAY_TMPDIR"]).glob("*/session*/sockets"))

    saved = len(list(desk.glob("out/episodes/*.parquet")))
    with running(*words, "1") as run:
        until(lambda: run.saved_more_than(saved))
        for _ in range(2):
            os.killpg(run.process.pid, signal.SIGINT)  # As a terminal does.
            time.sleep(0.1)
        assert run.process.wait(120) == 130
        until(lambda: not run.family(), 45)

    assert run_experiment(keys, "out", workers=0).earlier > 0
    assert 0 < run_experiment(keys, "here", workers=0).failed < 25
    assert outcomes("out") == outcomes("here")
    assert outcomes("out", per_step=True) == outcomes("here", per_step=True)


def test_a_dead_workers_chunk_is_retried_and_an_episode_that_kills_every_worker_fails_alone(desk, outcomes):
    ways = ("dies_once", "hangs", "crashes", "freezes")
    keys = {"scenarios": [f"mine.py:Brittle,how={how}" for how in ways], "assistants": "none", "seeds": 8}
    assert run_experiment(keys | {"timeout": 2}, "out", workers=2) == (32, 0, 32, 3)
    failed = {
        (row["scenario"].partition("=")[2], row["seed"]): row for row in outcomes("out") if row["error"]
    }
    assert {key: row["error"].partition(":")[0] for key, row in failed.items()} == {
        ("hangs", 3): "Hang",
        ("crashes", 3): "WorkerDied",
        ("freezes", 3): "Hang",
    }
    assert all(f"in {how}" in row["traceback"] for (how, _), row in failed.items())
    assert Path("died").exists()
    assert not any("ray" in child.name() for child in psutil.Process().children(recursive=True))


@contextmanager
def two_nodes():
    """The head has a GPU that isn't there, which Ray hands out all the same."""
    from ray.cluster_utils import Cluster

    from otherminds.experiments.workers.cluster import secluded

    with secluded():
        cluster = Cluster(shutdown_at_exit=False, enable_token_auth=False)
        try:
            alike = {"resources": {"TPU": 0}, "include_dashboard": False, "dashboard_agent_listen_port": 0}
            cluster.add_node(num_gpus=1, **alike)
            yield cluster, cluster.add_node(**alike)
        finally:
            cluster.shutdown()


def test_a_cluster_needs_none_of_our_files_and_may_lose_a_node(desk, outcomes, root):
    from otherminds.experiments.batch.plan import Plan
    from otherminds.experiments.batch.running import run_plan
    from otherminds.experiments.workers.pool import Pool

    Path("lab").mkdir()
    shutil.copy(root / "examples/workshop.yaml", "lab")
    shutil.move("mine.py", "lab/cluster_test_parts.py")
    Path("lab/odds.txt").write_text("30", encoding="utf-8")
    Path("lab/mine.py").write_text(
        "import pathlib, sys\n"
        "sys.path.insert(0, str(pathlib.Path(__file__).parent))\n"
        "from cluster_test_parts import Brittle, Frail, Hunch, Hungry\n"
        "def read(path):\n"
        "    assert pathlib.Path(path).read_text() == '30'\n"
        "    return Hunch()\n",
        encoding="utf-8",
    )
    run_experiment({"scenarios": "construction/pair", "assistants": "none", "seeds": 2}, "first", workers=0)
    Path("lab/games.jsonl").write_text(
        "\n".join(row["recording"] for row in outcomes("first")), encoding="utf-8"
    )
    grids = [{"scenarios": "mine.py:Brittle,pause=0.1"}, {"scenarios": "workshop.yaml", "assistants": "none"}]
    keys = GRID | {"grids": grids, "toms": ["mine.py:read,path=odds.txt", "mine.py:Frail"]}
    Path("lab/plan.yaml").write_text(json.dumps(keys | {"recordings": "games.jsonl"}), encoding="utf-8")
    run_experiment("lab/plan.yaml", "here", workers=0)
    plan, hungry = (
        Plan("lab/plan.yaml"),
        Plan(GRID | {"scenarios": "construction/pair", "toms": "lab/mine.py:Hungry", "seeds": 1}),
    )
    shutil.rmtree("lab")

    with two_nodes() as (cluster, second):
        copies = Path(os.environ["RAY_TMPDIR"], "ray", "otherminds")

        def pull_the_plug(tally):
            if tally.ran == 0:
                return
            if second in cluster.worker_nodes:
                until(lambda: len(list(copies.glob("*/files"))) == 2)  # Each node has a worker by then.
                if tally.ran >= 10:
                    assert tally.ran < tally.episodes
                    cluster.remove_node(second, allow_graceful=False)

        run_plan(plan, Path("out"), Pool(address=cluster.address), progress=pull_the_plug)
        assert not cluster.worker_nodes
        assert run_plan(hungry, Path("gpu"), Pool(address=cluster.address)) == (3, 0, 3, 0)
    assert outcomes("out") == outcomes("here")


@pytest.mark.parametrize("address", ["nonsense", "ray://127.0.0.1:10001", "127.0.0.1:99999"])
def test_a_malformed_address_is_refused(desk, address):
    with pytest.raises(InputError, match="HOST:PORT"):
        run_experiment(GRID, "out", address=address)


def test_an_address_where_nothing_listens_is_refused_at_once(desk):
    import socket

    with socket.socket() as ours, pytest.raises(InputError, match="Nothing answers"):
        ours.bind(("127.0.0.1", 0))
        run_experiment(GRID, "out", address=f"127.0.0.1:{ours.getsockname()[1]}")
