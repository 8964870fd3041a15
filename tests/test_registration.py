import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    "imports",
    [
        "import gymnasium, otherminds",
        "import otherminds, importlib.util; importlib.util.find_spec('gymnasium'); import gymnasium.spaces",
    ],
)
def test_gymnasium_knows_the_scenarios_in_either_order_of_import(imports):
    script = f"{imports}; print(gymnasium.spec('otherminds/construction-gather-v0').kwargs)"
    printed = subprocess.check_output([sys.executable, "-W", "error::UserWarning", "-c", script], text=True)
    assert printed == "{'scenario': 'construction/gather'}\n"
