"""A Ray that can't be kept to this machine. None is started here."""

from unittest.mock import Mock

import pytest

from otherminds import InputError, run_experiment

KEYS = {"scenarios": "construction/pair", "assistants": "none", "seeds": 1}


@pytest.fixture
def ray(desk, monkeypatch):
    import ray

    for name in ("init", "shutdown", "nodes"):
        monkeypatch.setattr(ray, name, Mock())
    return ray


@pytest.mark.parametrize(
    "name", ["ray_constants.ENABLE_RAY_CLUSTER", "node.Node.start_api_server", "node.Node"]
)
def test_a_ray_that_lacks_a_private_name_is_not_started(ray, monkeypatch, root, name):
    monkeypatch.delattr(f"ray._private.{name}")
    with pytest.raises(
        InputError, match=r"contacting other hosts, so it wasn't started.*--workers 0"
    ) as caught:
        run_experiment(KEYS, "out", workers=1)
    assert not ray.init.called
    [pin] = (
        line
        for line in (root / "constraints.txt").read_text(encoding="utf-8").split()
        if line.startswith("ray==")
    )
    assert f"pip install {pin}`" in str(caught.value)


def test_a_later_ray_that_fails_to_start_gets_the_version_to_install(ray, monkeypatch):
    monkeypatch.setattr(ray, "__version__", "2.99.0")
    ray.init.side_effect = RuntimeError("Unknown keyword argument(s): _temp_dir")
    with pytest.raises(InputError, match=r"2.99.0 didn't start \(Unknown keyword.*pip install ray=="):
        run_experiment(KEYS, "out", workers=1)


@pytest.mark.parametrize(("address", "meets_the_stand_in"), [("192.0.2.1", True), ("127.0.0.1", False)])
def test_a_ray_that_has_the_names_but_ignores_one_is_stopped(ray, address, meets_the_stand_in):
    if meets_the_stand_in:
        ray.init.side_effect = lambda *given, **options: ray._private.node.Node.start_api_server()
    ray.nodes.return_value = [{"NodeManagerAddress": address}]
    with pytest.raises(InputError, match="contacting other hosts, so it has been stopped"):
        run_experiment(KEYS, "out", workers=1)
    assert ray.shutdown.called
