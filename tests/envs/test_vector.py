"""A batch against the single environments, which step through `Episode` and share no kernel loop with it."""

import copy
import multiprocessing
from dataclasses import replace
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv

import otherminds
from otherminds.agents.people import noisy
from otherminds.scenarios.construction.pair import PairScenario
from otherminds.scenarios.household.chores import ChoresScenario

GATHER, CHORES, PANTRY = "construction/gather", "household/chores", "examples/pantry.py:Breakfast"
SCENARIOS = ["construction/pair", GATHER, "construction/blueprint,limit=150"]
PEOPLE = ["rational", "noisy", "myopic", "slow", "fickle"]


class Pacer:
    """A person in plain Python, who keeps a count of their own."""

    def reset(self, briefing: otherminds.Briefing, rng: np.random.Generator) -> None:
        self.steps = int(rng.integers(4))

    def act(self, view: otherminds.View) -> int:
        self.steps += 1
        return 1 + self.steps % 4


class AlwaysTheSame(PairScenario):
    def task(self, seed: int) -> otherminds.Task:
        return super().task(0)


class OneHouse(ChoresScenario):
    def task(self, seed: int) -> otherminds.Task:
        return super().task(0)


class Forgetful(ChoresScenario):
    def draw(self, rng: Any) -> Any:
        world, setting = super().draw(rng)
        return world, replace(setting, remembered=({}, {}))


def run_beside_singles(
    scenario: Any,
    people: list[Any],
    steps: int,
    mode: AutoresetMode = AutoresetMode.NEXT_STEP,
    **options: Any,
) -> tuple[Any, int]:
    """Returns the batch, and the fewest episodes that any of its environments finished."""
    batch = otherminds.vector_env(scenario, 4, person=people, autoreset_mode=mode, **options)
    singles = [
        otherminds.gym_env(scenario, person=copy.deepcopy(people[i % len(people)]), **options)
        for i in range(4)
    ]
    reference = SyncVectorEnv([lambda env=env: env for env in singles], autoreset_mode=mode)
    assert (batch.observation_space, batch.action_space) == (
        reference.observation_space,
        reference.action_space,
    )
    first = batch.reset(seed=11)
    assert data_equivalence(first, reference.reset(seed=11), exact=True)
    ends, masks = np.zeros(4, int), first[1]["action_mask"]
    rng = np.random.default_rng(0)
    for step in range(steps):
        # Few of a household's actions are legal at once, so blind ones would leave most rules untried.
        actions = np.argmax(rng.random(masks.shape) + masks * (step % 4 > 0), axis=1)
        result = batch.step(actions)
        masks = result[-1]["action_mask"]
        assert data_equivalence(result, reference.step(actions), exact=True)
        labels, expected = batch.labels(), [env.labels() for env in singles]
        assert labels.keys() == set.intersection(*map(set, expected))
        assert all(np.array_equal(labels[key], [each[key] for each in expected]) for key in labels)
        assert np.array_equal(batch.state(), [env.state() for env in singles])
        ends += result[2] | result[3]
    assert data_equivalence(batch.reset(), reference.reset(), exact=True)
    assert batch.render_mode is None or data_equivalence(batch.render(), reference.render())
    return batch, ends.min()


@pytest.mark.parametrize("person", PEOPLE)
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_compiled_batch_runs_the_single_episodes(scenario: str, person: str) -> None:
    batch, ends = run_beside_singles(scenario, [person], 490, shaped=True)
    assert batch.compiled and ends >= 2


@pytest.mark.parametrize(
    ("scenario", "people"),
    [
        (CHORES, PEOPLE[:4]),
        (CHORES, ["fickle"]),
        ("household/tidy,familiar=0.2,mapped=1", PEOPLE[1:]),
        ("household/chores,wings=2,rooms=3", ["fickle", "myopic"]),
    ],
)
def test_a_compiled_batch_runs_the_single_households(scenario: str, people: list[str]) -> None:
    batch, ends = run_beside_singles(scenario, people, 185, shaped=True, limit=90, render_mode="ansi")
    assert batch.compiled and ends >= 2


def test_a_household_restarts_on_the_same_step_and_is_drawn() -> None:
    options = {"observation": "structured", "limit": 8, "render_mode": "rgb_array"}
    batch, ends = run_beside_singles(CHORES, ["noisy"], 20, AutoresetMode.SAME_STEP, **options)
    assert batch.compiled and ends == 2


@pytest.mark.parametrize("scenario", ["household/moved", "examples/flat.yaml", OneHouse, Forgetful])
def test_a_household_that_no_recipe_gives_runs_in_python(scenario: Any) -> None:
    assert not run_beside_singles(scenario, ["rational"], 5)[0].compiled


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("form", ["flat", "structured", "pixels"])
def test_each_form_and_autoreset_mode_matches_gymnasiums_own_vector(form: str, mode: AutoresetMode) -> None:
    people = ["slow", "noisy,epsilon=0.5", "fickle"]
    batch, ends = run_beside_singles("construction/pair", people, 26, mode, observation=form, limit=12)
    assert batch.compiled and ends >= 2 and batch.metadata["autoreset_mode"] is mode


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize(
    ("scenario", "people"),
    [(PANTRY, PEOPLE[1:]), ("construction/pair,limit=30", [Pacer(), noisy()]), (AlwaysTheSame, ["rational"])],
)
def test_what_no_kernel_knows_runs_in_python(scenario: Any, people: list[Any], mode: AutoresetMode) -> None:
    batch, ends = run_beside_singles(scenario, people, 125, mode, shaped=True, render_mode="ansi")
    assert not batch.compiled and ends >= 1


@pytest.mark.parametrize(("third", "compiled"), [(".", True), ("2", False)])
def test_a_file_is_compiled_unless_it_has_a_larger_cast(tmp_path: Path, third: str, compiled: bool) -> None:
    file = tmp_path / "room.yaml"
    file.write_text(
        f"map: |\n  0...g\n  .b...\n  r..{third}1\n"
        "goals:\n  - {pair: [green, blue], weight: 3}\n  - pair: [red, green]\n  - pair: [red, blue]\n",
        encoding="utf-8",
    )
    batch, ends = run_beside_singles(file, ["fickle", "myopic"], 150, render_mode="rgb_array")
    assert batch.compiled is compiled and ends >= 1


@pytest.mark.parametrize("form", ["flat", "structured"])
@pytest.mark.parametrize(
    ("scenario", "compiled"), [(f"{GATHER},limit=20", True), (f"{CHORES},limit=50", True), (PANTRY, False)]
)
def test_driving_both_matches_the_parallel_environment(scenario: str, compiled: bool, form: str) -> None:
    batch = otherminds.vector_env(scenario, 3, person=None, shaped=True, observation=form)
    single = otherminds.parallel_env(scenario, shaped=True, observation=form)
    (seen, info), (expected, infos) = batch.reset(seed=[9, 5, 7]), single.reset(seed=5)
    assert batch.compiled is compiled and "belief" not in batch.labels()
    rng, shape = np.random.default_rng(0), (3, 2, single.action_space("person").n)
    for step in range(70):
        assert seen in batch.observation_space and info["action_mask"].shape == shape
        for seat, agent in enumerate(("person", "assistant")):
            own = seen[1, seat] if form == "flat" else {name: part[1, seat] for name, part in seen.items()}
            assert data_equivalence(own, expected[agent], exact=True)
            assert np.array_equal(info["action_mask"][1, seat], infos[agent]["action_mask"])
        actions = np.argmax(rng.random(shape) + info["action_mask"] * (step % 4 > 0), axis=-1)
        seen, *outcome, info = batch.step(actions)
        if single.agents:
            expected, *wanted, infos = single.step({"person": actions[1, 0], "assistant": actions[1, 1]})
            assert [each[1] for each in outcome] == [each["person"] for each in wanted]
        else:
            expected, infos = single.reset()
    assert batch.labels()["seed"][1] >= 1_000_000


def test_driving_both_gives_each_a_picture() -> None:
    batch = otherminds.vector_env(
        "construction/pair", 3, person=None, observation="pixels", render_mode="rgb_array"
    )
    seen, _ = batch.reset(seed=0)
    assert seen in batch.observation_space
    assert np.array_equal(seen["pixels"][:, 0], batch.render()) and np.array_equal(*seen["pixels"][2])


@pytest.mark.parametrize("scenario", [GATHER, f"{CHORES},limit=40"])
def test_threads_change_no_result(scenario: str) -> None:
    one, three = (
        otherminds.vector_env(scenario, 401, person=PEOPLE, shaped=True, threads=threads)
        for threads in (1, 3)
    )
    assert (one.threads, three.threads, otherminds.vector_env(GATHER, 8, threads=3).threads) == (1, 3, 1)
    assert data_equivalence(one.reset(seed=0), three.reset(seed=0), exact=True)
    for actions in np.random.default_rng(0).integers(one.single_action_space.n, size=(100, 401)):
        assert data_equivalence(one.step(actions), three.step(actions), exact=True)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork")
def test_a_forked_process_gets_threads_of_its_own() -> None:
    batch, context = otherminds.vector_env(GATHER, 256, threads=2), multiprocessing.get_context("fork")
    batch.reset(seed=0)
    actions, results = np.zeros(256, int), context.Queue()
    child = context.Process(target=lambda: results.put(batch.step(actions)[0]), daemon=True)
    child.start()
    assert np.array_equal(results.get(timeout=60), batch.step(actions)[0])
    child.join()


def test_a_list_of_seeds_may_leave_some_to_go_on() -> None:
    batch, single = otherminds.vector_env(GATHER, 2), gymnasium.make("otherminds/construction-gather-v0")
    batch.reset(seed=np.array([3, 4]))
    single.reset(seed=4)
    assert np.array_equal(batch.reset(seed=[8, None])[0][1], single.reset()[0])
    assert batch.labels()["seed"][0] == 8
