"""The benchmarks are too slow for tests, but they must keep up with the code that they import."""

import importlib.util
import runpy
from pathlib import Path

import pytest

from otherminds.experiments.batch.plan import Plan

FOLDER = Path(__file__).parents[1] / "benchmarks"


@pytest.mark.parametrize("script", sorted(FOLDER.glob("*.py")), ids=lambda script: script.name)
def test_a_script_imports(script, monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    try:
        assert runpy.run_path(str(script))["__doc__"]
    except ModuleNotFoundError as error:
        if importlib.util.find_spec(error.name.partition(".")[0]) is not None:
            raise
        pytest.skip(f"It needs {error.name}.")


@pytest.mark.parametrize("grid", sorted(FOLDER.glob("grids/*.yaml")), ids=lambda grid: grid.name)
def test_a_grid_uses_the_seeds_for_published_figures(grid):
    design = Plan(grid).design
    assert 10_000 <= design.first_seed <= 20_000 - design.seeds
