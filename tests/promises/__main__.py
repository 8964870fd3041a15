"""`python -m tests.promises`: promise what is offered now. Run it before a release.

It adds to the snapshots, and writes the samples of a version that has none. It never takes a promise back.
"""

import json
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import otherminds
from tests.promises import terms
from tests.promises.desk import SAMPLES, copy_of, releases, working_in
from tests.promises.making import make_samples
from tests.promises.offered import OFFERED
from tests.promises.readings import READINGS


def add_samples(release):
    with TemporaryDirectory() as parent:
        made = Path(parent, "made", release.name).resolve()
        shutil.copytree(releases()[-1] / "typed", made / "typed")
        with working_in(made):
            make_samples()
        with working_in(copy_of(made, parent)):  # Elsewhere, so that none can rest on where it was made.
            expected = {name: read() for name, read in READINGS.items()}
        (made / "expected.json").write_text(f"{json.dumps(expected, indent=1)}\n", encoding="utf-8")
        shutil.copytree(made, release, dirs_exist_ok=True)


def main():
    if not (SAMPLES / otherminds.__version__ / "written").exists():
        add_samples(SAMPLES / otherminds.__version__)
    present = {name: offered() for name, offered in OFFERED.items()}
    if broken := [line for name in present for line in terms.broken(terms.read(name), present[name])]:
        sys.exit("\n".join(["These promises are broken. Mend them first:", *broken]))
    for name, promises in present.items():
        terms.write(name, promises)


main()
