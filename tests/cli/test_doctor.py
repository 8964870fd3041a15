import json

from typer.testing import CliRunner

from otherminds.cli import app, doctor


def checks():
    result = CliRunner().invoke(app, ["doctor", "--json"], catch_exceptions=False)
    assert result.exit_code == 0
    return {row["check"]: row for row in map(json.loads, result.stdout.splitlines())}


def test_it_says_how_to_get_what_is_missing(no_habitat, monkeypatch):
    monkeypatch.setenv("PATH", "")
    needs = [
        "numpy>=2",
        "numpy; extra == 'here'",
        'not-installed>=1; extra == "away"',
        "ruff; extra == 'dev'",
    ]
    monkeypatch.setattr(doctor.importlib.metadata, "requires", lambda _: needs)
    found = checks()
    assert found.keys() == {"kernels", "display", "gpu", "here extra", "away extra", "habitat"}
    assert [found[name]["works"] for name in ("kernels", "here extra", "gpu")] == [True, True, False]
    assert 'pip install "not-installed>=1"' in found["away extra"]["detail"]
    assert not found["habitat"]["works"] and "conda create" in found["habitat"]["detail"]


def test_it_names_habitats_version_and_renderer(habitat_sim):
    row = checks()["habitat"]
    assert row["works"] and "Habitat-Sim 0.3" in row["detail"] and "It renders on" in row["detail"]
