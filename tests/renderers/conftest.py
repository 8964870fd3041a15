import pytest

from otherminds.sim.world import World


class Plain(World):
    """A world with no look of its own, whose state is its description."""

    actions = ("stay",)

    def step(self, state, actions, rng):
        return state

    def achieved(self, state, goal):
        return False


@pytest.fixture
def plain_world():
    return Plain()
