"""The batched environment."""

from collections.abc import Sequence
from typing import Any, TypeVar

import numpy as np
from gymnasium import Space
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from otherminds.agents.learned.layout import Observation
from otherminds.envs import rendering, seeds
from otherminds.envs.batches import PythonBatch, make_batch
from otherminds.envs.followers import BatchFollower, Follower, OneByOne
from otherminds.envs.game import make_observer
from otherminds.envs.threads import share, split
from otherminds.errors import InputError, unknown
from otherminds.scenarios import load_scenario
from otherminds.sim.batch import SEATS, Batch, Ledger, Outputs
from otherminds.sim.jit import Array
from otherminds.sim.view import ASSISTANT, PERSON

_Follower = TypeVar("_Follower", bound=Follower)
_AUTORESETS = {mode.value: mode for mode in (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP)}


class VectorEnvironment(VectorEnv[Observation, Any, Array]):
    """You are the assistant in `num_envs` episodes at once. `options` go to the scenario.

    `person` is one kind (the scenario's own by default), or a list that is dealt round the
    environments. With None you drive both agents:
    actions, observations and masks gain an axis of two, with the person first.
    """

    compiled: bool
    """Whether one kernel steps the batch. If not, Python steps its episodes one by one."""
    threads: int
    """How many are in use, which is at most the number asked for."""

    def __init__(
        self,
        scenario: Any,
        num_envs: int = 1,
        *,
        person: Any = "default",
        shaped: bool = False,
        threads: int | None = None,
        observation: str = "flat",
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.num_envs = count = _positive("num_envs", num_envs)
        threads = None if threads is None else _positive("threads", threads)
        self.render_mode = rendering.checked_mode(render_mode)
        self.autoreset_mode = _checked_autoreset(autoreset_mode)
        self.metadata = rendering.metadata(autoreset_mode=self.autoreset_mode)
        if observation == "cameras" or options.pop("actions", "tools") != "tools":
            raise InputError(
                "Cameras and low-level actions need a process for each environment. "
                "Use gymnasium.make_vec(..., vectorization_mode='async')."
            )
        self.scenario = load_scenario(scenario, **options)
        if isinstance(person, str) and person == "default":
            person = self.scenario.task(0).cast.person
        people = list(person) if isinstance(person, list | tuple) else [person]
        if person is not None and (not people or None in people):
            raise InputError(
                f"The people are {person!r}. Name at least one kind, or give None to drive both."
            )

        self._driven = (PERSON, ASSISTANT) if person is None else (ASSISTANT,)
        self._observer = observer = make_observer(self.scenario, observation, self._driven)
        self._batch = make_batch(self.scenario, count, people, self._driven, observer, bool(shaped))
        self.compiled = not isinstance(self._batch, PythonBatch)
        self._chunks = split(count, threads if self.compiled else 1)
        self.threads = len(self._chunks)
        upcoming = np.array([seeds.unforeseen() for _ in range(count)], np.int64)
        self._ledger = Ledger(upcoming.copy(), upcoming, np.ones(count, bool), np.zeros(count, np.int64))
        self._started, self._everywhere = False, np.ones(count, bool)
        self._margin = 0
        """Room for a wrapper at the end of each flat observation, which saves copying them all."""
        self._followers: list[BatchFollower] = []
        self.senses, self.action_names = observer.senses, observer.action_names

        seen, done = observer.observation_space(), observer.action_space()
        if person is None:
            seen, done = batch_space(seen, SEATS), batch_space(done, SEATS)
        self.single_observation_space, self.observation_space = seen, batch_space(seen, count)
        self.single_action_space, self.action_space = done, batch_space(done, count)
        self.single_state_space = observer.state_space()
        self.state_space = batch_space(self.single_state_space, count)

    def reset(
        self, *, seed: int | Sequence[int | None] | Array | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Environment i starts on seed + i, or on the ith of a list. Without one it goes on to its next."""
        if options and "reset_mask" in options:
            raise InputError("This environment resets its episodes itself. Leave out 'reset_mask'.")
        if seed is not None:
            listed = isinstance(seed, list | tuple | range | np.ndarray)
            given = list(np.atleast_1d(np.array(seed, object))) if listed else self._counting_from(seed)
            if len(given) != self.num_envs:
                raise InputError(f"There are {len(given)} seeds. Give one, or all {self.num_envs}.")
            self._ledger.upcoming[:] = [
                own if new is None else seeds.checked(new)
                for new, own in zip(given, self._ledger.upcoming, strict=True)
            ]
            super().reset(seed=int(self._ledger.upcoming[0]))
        self._ledger.due[:] = True
        out = self._advance(np.zeros((self.num_envs, SEATS), np.int64))
        self._started = True
        return self._observations(out.observations, range(self.num_envs)), self._info(out.masks)

    def step(self, actions: Any) -> tuple[Observation, Array, Array, Array, dict[str, Any]]:
        self._running()
        joint = self._joint(actions)
        out, endings = self._advance(joint), {}
        if self.autoreset_mode is AutoresetMode.SAME_STEP and self._ledger.due.any():
            endings = self._endings(out)
            restarted = Outputs(out.observations, out.masks, *(np.empty_like(kept) for kept in out[2:]))
            self._run([np.flatnonzero(self._ledger.due)], joint, restarted)
        observations = self._observations(out.observations, range(self.num_envs))
        return observations, out.rewards, out.terminated, out.truncated, self._info(out.masks) | endings

    def state(self) -> Array:
        """Everything but the goals."""
        return self._running().states()

    def labels(self) -> dict[str, Array]:
        """For training targets: each true `goal` as an index, each person's `belief`, and each `seed`."""
        beliefs = self._running().beliefs()
        labels = {"goal": self._ledger.goals.copy(), "seed": self._ledger.seeds.copy()}
        return labels if beliefs is None else labels | {"belief": beliefs}

    def render(self) -> tuple[Any, ...] | None:
        if (mode := self.render_mode) is None:
            return None
        return tuple(rendering.frame(mode, *self._running().situation(env)) for env in range(self.num_envs))

    def _attach(self, follower: BatchFollower) -> None:
        """For wrappers. It follows from the start of episodes, so those that are under way are dropped."""
        self._followers.append(follower)
        self._started = False

    def _one_by_one(self, followers: Sequence[_Follower], agent: int) -> OneByOne[_Follower]:
        return OneByOne(followers, agent, self.scenario, self._batch, self._ledger)

    def _running(self) -> Batch:
        if not self._started:
            raise ResetNeeded("No episode has started. Call `reset()` first.")
        return self._batch

    def _counting_from(self, seed: Any) -> list[Any]:
        first = seeds.checked(seed)
        return list(range(first, first + self.num_envs))

    def _joint(self, actions: Any) -> Array:
        """Both agents' actions."""
        given = checked_actions(actions, self.action_space, self._observer.actions)
        joint = np.zeros((self.num_envs, SEATS), np.int64)
        joint[:, self._driven[0] :] = given.reshape(self.num_envs, -1)
        return joint

    def _advance(self, joint: Array) -> Outputs:
        """The arrays are new each time, because callers keep what they are given."""
        count, seats = self.num_envs, len(self._driven)
        out = Outputs(
            np.empty((count, seats, self._observer.size + self._margin), np.float32),
            np.empty((count, seats, self._observer.actions), np.int8),
            np.empty(count),
            np.empty(count, bool),
            np.empty(count, bool),
        )
        self._run(self._chunks, joint, out)
        return out

    def _run(self, chunks: Sequence[Array], joint: Array, out: Outputs) -> None:
        fresh = self._ledger.due.copy()

        def work(envs: Array) -> None:
            self._batch.advance(envs, joint, self._ledger, out)
            for follower in self._followers:
                if follower.compiled:
                    follower.follow(envs, fresh)

        share(work, chunks)
        for follower in self._followers:
            if not follower.compiled:
                follower.follow(np.concatenate(chunks), fresh)

    def _observations(self, flat: Array, envs: Sequence[int]) -> Observation:
        if self._observer.form == "flat":
            return self._seated(flat[..., : self._observer.size] if self._margin else flat)
        parts = self._observer.parts(flat)
        if self._observer.form == "pixels":
            pictures = [self._observer.pixels(*self._batch.situation(env), self._driven) for env in envs]
            parts["pixels"] = np.array([[picture] * len(self._driven) for picture in pictures])
        return {name: self._seated(part) for name, part in parts.items()}

    def _seated(self, array: Array) -> Array:
        return array if PERSON in self._driven else array[:, 0]

    def _info(self, masks: Array) -> dict[str, Any]:
        return {"action_mask": self._seated(masks), "_action_mask": self._everywhere.copy()}

    def _endings(self, out: Outputs) -> dict[str, Any]:
        """The last observations of the episodes that ended, laid out as Gymnasium's own vectors do it."""
        ended, finals = self._ledger.due, np.full(self.num_envs, None, object)
        envs = np.flatnonzero(ended).tolist()
        seen = self._observations(out.observations[envs], envs)
        for i, env in enumerate(envs):
            finals[env] = (
                {name: part[i] for name, part in seen.items()} if isinstance(seen, dict) else seen[i]
            )
        masks = self._seated(out.masks * ended[:, None, None])
        return {
            "final_obs": finals,
            "_final_obs": ended.copy(),
            "final_info": {"action_mask": masks, "_action_mask": ended.copy()},
            "_final_info": ended.copy(),
        }


def checked_actions(actions: Any, space: Space[Any], count: int) -> Array:
    """A kernel checks no bounds."""
    shape, most = space.shape, count - 1
    try:
        given = np.asarray(actions)
    except ValueError:
        raise InputError(f"The actions are ragged. Give an array of shape {shape}.") from None
    if given.shape != shape or given.dtype.kind not in "iu":
        raise InputError(f"The actions are {given.dtype} of shape {given.shape}. Give integers, {shape}.")
    if np.maximum.reduce(given.astype(np.uint64), None) > most:  # A negative one wraps round.
        place = np.argwhere((given < 0) | (given > most))[0]
        env, action = place[0], given[*place]
        raise InputError(f"Environment {env} got the action {action}. Give one from 0 to {most}.")
    return given


def _positive(name: str, value: Any) -> int:
    if not isinstance(value, int | np.integer) or value < 1:
        raise InputError(f"{name} is {value!r}. Give a whole number from 1 up.")
    return int(value)


def _checked_autoreset(mode: AutoresetMode | str) -> AutoresetMode:
    name = mode.value if isinstance(mode, AutoresetMode) else mode
    if name not in _AUTORESETS:
        raise unknown("autoreset mode", name, _AUTORESETS)
    return _AUTORESETS[name]
