"""The resident memory of `otherminds run` as its episodes go by. It reads /proc, so it needs Linux.

python benchmarks/memory.py [--episodes 10000] [--scenario construction/gather]
"""

import argparse
import re
import subprocess
import sys
from pathlib import Path


def megabytes(process: int, key: str) -> float:
    found = re.search(rf"{key}:\s+(\d+) kB", Path(f"/proc/{process}/status").read_text())
    assert found is not None
    return int(found[1]) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--episodes", type=int, default=10_000)
    parser.add_argument("--scenario", default="construction/gather")
    options = parser.parse_args()
    marks = {max(1, options.episodes // part) for part in (100, 10, 2, 1)}
    # It is given more episodes than are read, so that it is still there to be measured at the last.
    command = ["run", options.scenario, "--json", "--episodes", str(options.episodes + 1000)]
    print("| Episodes | Resident MB | Peak MB |\n|---|---|---|")
    with subprocess.Popen([sys.executable, "-m", "otherminds", *command], stdout=subprocess.PIPE) as run:
        assert run.stdout is not None
        for done, _ in zip(range(1, options.episodes + 1), run.stdout, strict=False):
            if done in marks:
                now, peak = megabytes(run.pid, "VmRSS"), megabytes(run.pid, "VmHWM")
                print(f"| {done:,} | {now:.0f} | {peak:.0f} |", flush=True)
        run.terminate()


if __name__ == "__main__":
    main()
