"""One game's episode, with its recording. All of it runs on the worker, and the screen gets only turns."""

import gc
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from otherminds.agents.helper import Helper
from otherminds.agents.lineup import Lineup
from otherminds.agents.memory import Memory
from otherminds.agents.oracle import Oracle
from otherminds.errors import InputError
from otherminds.experiments.watching import speeches
from otherminds.lm import load
from otherminds.play.reading import foresee, read
from otherminds.play.setup import Setup
from otherminds.renderers.scene import scene_of
from otherminds.renderers.snapshot import Snapshot
from otherminds.scenarios import load_scenario
from otherminds.sim.recording import Journal
from otherminds.sim.solver import Belief
from otherminds.sim.task import Scenario, Task
from otherminds.sim.view import ASSISTANT, PERSON, Goal
from otherminds.tom.making import make_mind, takes_lm
from otherminds.tom.mind import Estimate
from otherminds.tom.watcher import Watcher

HUMAN = "human"
_VIEW = 448
"""The side of a first-person view, in pixels."""


class Options(NamedTuple):
    """What one player can do now."""

    legal: Sequence[bool]
    busy: int | None


class Turn(NamedTuple):
    """A tick, with no more in it than the players may know."""

    snapshot: Snapshot
    options: Mapping[int, Options]
    scripted: bool
    over: bool


@dataclass(frozen=True)
class _Chosen:
    """A scenario whose person has chosen their own goal."""

    scenario: Scenario
    goal: Goal

    def task(self, seed: int) -> Task:
        return replace(self.scenario.task(seed), goal=self.goal)


def scenario_of(setup: Setup) -> Scenario:
    scenario = load_scenario(setup.spec)
    return scenario if setup.goal is None else _Chosen(scenario, setup.goal)


@cache
def _warm_up(scenario: str, assistant: str | None) -> None:
    """Rehearse, so that kernels compile before the game and not on its first move."""
    episode = Lineup(load_scenario(scenario), assistant=assistant).episode(0)
    while not episode.over and episode.tick < len(episode.task.opening) + 2:
        episode.step()


def _note(memory: Memory | None, known: bool) -> str:
    if memory is None:
        return ""
    if known:
        return f"It remembers {memory.name}, and starts from what it learnt in earlier games."
    return f"It is meeting {memory.name} for the first time, and will remember this game."


class Match:
    def __init__(self, setup: Setup) -> None:
        # Earlier games hold megabytes of pixels in cycles, which Python by itself seldom looks for.
        gc.collect()
        self.setup, self.problem = setup, ""
        """Why the game can't be saved just now."""
        self._lm = load(setup.lm) if setup.lm and takes_lm(setup.tom) else None
        scenario, mind = scenario_of(setup), make_mind(setup.tom, self._lm)
        # A simulated person shadows a human one, whose actions override theirs. The oracle needs one to read.
        person = "rational" if PERSON in setup.seats else setup.simulated_person
        lineup = Lineup(scenario, person, setup.assistant, mind, driven=set(setup.seats) - {PERSON})
        self._lineup, self._memory = lineup, None if setup.remember is None else Memory(setup.remember)
        recalled = self._memory.load(lineup.mind) if self._memory else None
        self.note = _note(self._memory, recalled is not None)
        """What the player should know of the assistant's memory."""
        self.episode = episode = lineup.episode(setup.seed, recalled)
        self.scene = scene_of(episode.world)
        if len(setup.seats) > self.scene.controls.most_players:
            raise InputError(f"Two can't share a screen in {setup.scenario}. Choose a Construction scenario.")
        if ASSISTANT in setup.seats and not episode.assisted:
            raise InputError(f"{setup.scenario} has no place for agent 1. Choose another role.")

        _warm_up(setup.spec, "none" if ASSISTANT in setup.seats else setup.assistant)

        assistant = episode.agents.get(ASSISTANT) if episode.assisted else None
        self._helper = assistant if isinstance(assistant, Helper) else None
        self._observer = ASSISTANT if episode.assisted else None
        self._watcher = self._helper.watcher if self._helper else Watcher(mind)
        self._reads = setup.panel or (setup.guessing and not setup.knows_goal)
        if self._helper is None:
            self._watcher.reset(episode.task.briefing(self._observer), np.random.default_rng(0))
        self._own: Belief = None
        self._perceive()

        cast = {"person": lineup.person_spec, "assistant": lineup.assistant_spec}
        cast |= {("person", "assistant")[seat]: HUMAN for seat in setup.seats}
        self.cast = cast | ({"tom": setup.tom} if lineup.uses_tom else {})
        self.cast |= {"lm": setup.lm} if setup.lm and self._lm else {}
        self._journal = Journal(setup.record) if setup.record else None
        keys = {"role": setup.role, "real_time": setup.real_time, **setup.keys}
        self._save(lambda journal: journal.begin(episode, scenario=setup.spec, cast=self.cast, **keys))

    def step(self, actions: Mapping[int, int], reaction_times: Mapping[int, float]) -> Turn:
        """The next turn, without the guesses, which may take longer."""
        if self._helper is None and self._reads:
            self._watcher.observe(self.episode.view(self._observer))
        self.episode.step(actions)
        self._perceive()
        self._save(lambda journal: journal.step(self.episode, reaction_times))
        return self._turn()

    def deny(self, goal: Goal) -> Turn:
        self.episode.deny(goal)
        self._save(lambda journal: journal.step(self.episode))
        return self.think()

    def keep_guesses(self, guesses: Mapping[int, Goal]) -> None:
        """A human assistant's so far, by tick."""
        numbered = [[tick, self.episode.task.goals.index(goal)] for tick, goal in guesses.items()]
        self._save(lambda journal: journal.step(self.episode, guesses=numbered))

    def think(self) -> Turn:
        """This turn, with what the ToM module makes of it."""
        turn = self._turn()
        if not self._reads or (estimate := self._estimate()) is None:
            return turn
        snapshot = read(self.episode.world, self.scene, turn.snapshot, estimate, self._own)
        if self._helper and (decision := self._helper.decision) and not turn.over:
            secret = decision.errand.tells and snapshot.viewer == PERSON
            errand = "say where something is" if secret else decision.errand.description
            snapshot = replace(snapshot, errand=errand, reason=decision.reason)
        return turn._replace(snapshot=snapshot)

    def end(self, **keys: Any) -> None:
        """Finished or not, the game goes into the recording, with any last keys."""
        keys |= self._lm.usage.as_keys() if self._lm else {}
        self._save(lambda journal: journal.end(self.episode, **keys))

    def finish(self) -> None:
        """Only a game that was played out is remembered, so a restart doesn't count its goal twice."""
        self.end()
        if self._memory:
            try:
                kept = self._memory.save(self._lineup.mind, self._lineup.learnt(self.episode))
                reason = "" if kept else "The memory was changed meanwhile."
            except InputError as error:
                reason = str(error)
            self.note = f"Not remembered. {reason}" if reason else f"Remembered, as {self._memory.name}."

    def _estimate(self) -> Estimate | None:
        """A module that can't be asked ahead of the step is shown a step behind."""
        oracle = isinstance(self._helper, Oracle)
        ahead = None if oracle else foresee(self._watcher, self.episode.view(self._observer))
        return ahead or (self._watcher.hypotheses() if self.episode.tick else None)

    def _perceive(self) -> None:
        viewers, body = self.setup.seats or (PERSON, ASSISTANT), self.episode.body
        self._views = body.views(self.episode.state, viewers, _VIEW) if body else {}
        if self.setup.viewer == PERSON:
            self._own = self.episode.world.solver.believe(self._own, self.episode.view(PERSON))

    def _turn(self) -> Turn:
        episode, world, setup = self.episode, self.episode.world, self.setup
        view = episode.view(setup.viewer)
        snapshot = Snapshot(
            episode.tick,
            episode.state if setup.viewer is None else self.scene.as_seen(view.percept),
            goal=episode.goal if setup.knows_goal or episode.over else None,
            done=bool(episode.success),
            said=speeches(view.events),
            assisted=episode.assisted and len(setup.seats) < 2,
            onlooker=self._helper is None,
            viewer=setup.viewer,
            views=self._views,
        )
        options = {
            seat: Options([*map(bool, world.legal(episode.state, seat))], world.busy(episode.state, seat))
            for seat in setup.seats
        }
        return Turn(snapshot, options, episode.tick < len(episode.task.opening), episode.over)

    def _save(self, write: Callable[[Journal], None]) -> None:
        """A full disk doesn't stop the game. The journal catches up once there is room."""
        if self._journal is not None:
            try:
                write(self._journal)
                self.problem = ""
            except InputError as error:
                self.problem = str(error)
