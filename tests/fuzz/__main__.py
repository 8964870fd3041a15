"""Fuzz the readers: python -m tests.fuzz --seconds 300 [--seed N] [TARGET ...]

Each case must work or raise `InputError`. Kernels check their bounds here, so the first run compiles them
afresh. A finding's files are kept, and `--case N` with its seed and target runs it again. After a hang or
a crash, the case is still in its target's folder.
"""

import argparse
import faulthandler
import os
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path
from random import Random

from platformdirs import user_cache_path

HANG = 300
"""Seconds. A case may have kernels to compile."""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help="by default, all")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU, shared among the targets")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--case", type=int)
    given = parser.parse_args()
    root = Path(tempfile.mkdtemp(prefix="fuzz-"))
    os.environ.update(
        NUMBA_BOUNDSCHECK="1",
        NUMBA_CACHE_DIR=str(user_cache_path("otherminds") / "checked"),
        HF_HUB_OFFLINE="1",
    )
    from tests.fuzz.targets import TARGETS

    if strays := set(given.targets) - TARGETS.keys():
        parser.error(f"There is no target {min(strays)!r}. Choose from: {', '.join(TARGETS)}.")
    print(f"Working in {root}", flush=True)
    faulthandler.enable()
    names, found = given.targets or list(TARGETS), 0
    for name in names:
        (folder := root / name).mkdir()
        os.environ["OTHERMINDS_HOME"] = str(folder)
        found += fuzz(TARGETS[name](folder), folder, given, given.seconds / len(names))
    if not found:
        shutil.rmtree(root)
    return int(found > 0)


def fuzz(case, folder, given, seconds):
    """How many different faults were found."""
    from otherminds import InputError

    counts, seen, spent, slowest = Counter(), set(), 0.0, (0.0, 0)
    for number in range(sys.maxsize) if given.case is None else [given.case]:
        faulthandler.dump_traceback_later(HANG, exit=True)
        began = time.process_time()
        try:
            case(Random(f"{given.seed} {number}"))
            counts["read"] += 1
        except InputError:
            counts["refused"] += 1
        except Exception as error:
            counts["FAILED"] += 1
            if (place := (type(error), *traceback.extract_tb(error.__traceback__)[-1][:2])) not in seen:
                seen.add(place)
                kept = shutil.copytree(folder, f"{folder}-{number}")
                print(f"\n{folder.name} --seed {given.seed} --case {number}, kept in {kept}")
                traceback.print_exc(limit=-4, file=sys.stdout)
        took = time.process_time() - began
        spent, slowest = spent + min(took, 1), max(slowest, (took, number))  # Compiling hardly counts.
        if spent > seconds:
            break
    faulthandler.cancel_dump_traceback_later()
    print(f"{folder.name}: {dict(counts)}. Case {slowest[1]} was slowest, at {slowest[0]:.1f} s.", flush=True)
    return len(seen)


if __name__ == "__main__":
    sys.exit(main())
