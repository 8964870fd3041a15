"""One game's episode, with its recording. All of it runs on the worker, and the screen gets only turns."""

import gc
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from otherminds import plugins
from otherminds.agents.helper import Helper
from otherminds.agents.learned.checkpoint import lacks_lm
from otherminds.agents.lineup import Lineup
from otherminds.agents.memory import Memory
from otherminds.agents.oracle import Oracle
from otherminds.errors import InputError
from otherminds.experiments.watching import speeches, with_estimate
from otherminds.lm import load
from otherminds.play.reading import EarlyWatcher, read
from otherminds.play.saver import Saver
from otherminds.play.setup import Setup
from otherminds.renderers.scene import forget_maps, scene_of
from otherminds.renderers.snapshot import Snapshot
from otherminds.scenarios import load_scenario
from otherminds.sim.solver import Belief
from otherminds.sim.task import Scenario, Task
from otherminds.sim.view import ASSISTANT, PERSON, Goal
from otherminds.tom.making import make_mind, takes_lm
from otherminds.tom.mind import Estimate
from otherminds.tom.watcher import Watcher

HUMAN = "human"
_VIEW = 448
"""The side of a first-person view, in pixels."""
_REHEARSED = 4
"""Steps, by which a ToM module has called on its kernels."""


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
def _warm_up(scenario: str, assistant: str | None, tom: str) -> None:
    """Rehearse, so that kernels compile before the game and not on its first moves."""
    episode = Lineup(scenario, assistant=assistant).episode(0)
    watcher = Watcher(make_mind(tom))
    watcher.reset(episode.task.briefing(None), np.random.default_rng(0))
    while not episode.over and episode.tick < len(episode.task.opening) + _REHEARSED:
        watcher.observe(episode.view(None))
        with_estimate(episode.world, Snapshot(episode.tick, episode.state), watcher.hypotheses())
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
        forget_maps()
        self.setup, self._ended = setup, False
        wanted = setup.lm and (takes_lm(setup.tom) or lacks_lm(setup.assistant))
        self._lm = load(setup.lm) if setup.lm and wanted else None
        # A simulated person shadows a human one, whose actions override theirs. The oracle needs one to read.
        person = "rational" if PERSON in setup.seats else setup.person
        mind, driven = make_mind(setup.tom, self._lm), set(setup.seats) - {PERSON}
        self._lineup = lineup = Lineup(
            scenario_of(setup), person, setup.simulated_assistant, mind, lm=self._lm, driven=driven
        )
        self._helper = helper = lineup.assistant if isinstance(lineup.assistant, Helper) else None
        if helper:
            self._watcher = helper.watcher = EarlyWatcher(helper.watcher.mind)
        else:  # An onlooker, who mustn't share a module with an assistant of the user's own.
            self._watcher = EarlyWatcher(make_mind(setup.tom, self._lm) if lineup.uses_tom else mind)

        self._memory = None if setup.remember is None else Memory(setup.remember)
        recalled = self._memory.load(lineup.mind) if self._memory else None
        self.note = _note(self._memory, recalled is not None)
        """What the player should know of the assistant's memory."""
        self.episode = episode = lineup.episode(setup.seed, recalled)
        self.scene = scene_of(episode.world)
        if len(setup.seats) > self.scene.controls.most_players:
            raise InputError(f"Two can't share a screen in {setup.scenario}. Choose a Construction scenario.")
        if ASSISTANT in setup.seats and not episode.assisted:
            raise InputError(f"{setup.scenario} has no place for agent 1. Choose another role.")

        # A rehearsal mustn't spend a language model's calls, nor surprise a module of the user's own.
        free = plugins.split(setup.tom)[0].lower() in plugins.MIND.built_in and not takes_lm(setup.tom)
        partner = "none" if driven or lacks_lm(setup.assistant) else setup.simulated_assistant
        _warm_up(setup.spec, partner, setup.tom if free else "bayes")

        self._observer = ASSISTANT if episode.assisted else None
        self._reads = setup.panel or (setup.guessing and not setup.knows_goal)
        if helper is None:
            self._watcher.reset(episode.task.briefing(self._observer), np.random.default_rng(0))
        self._own: Belief = None
        self._perceive()

        cast = {"person": lineup.person_spec, "assistant": lineup.assistant_spec}
        cast |= {("person", "assistant")[seat]: HUMAN for seat in setup.seats}
        self.cast = cast | ({"tom": setup.tom} if lineup.uses_tom else {})
        self.cast |= {"lm": setup.lm} if setup.lm and self._lm else {}
        keys = {"role": setup.role, "real_time": setup.real_time, **setup.keys}
        self.saver = Saver(setup.record, episode, scenario=setup.spec, cast=self.cast, **keys)

    def step(self, actions: Mapping[int, int], reaction_times: Mapping[int, float]) -> Turn:
        """The next turn, without the guesses, which may take longer."""
        if self._helper is None and self._reads:
            self._watcher.observe(self.episode.view(self._observer))
        self.saver.begin()
        self.episode.step(actions)
        self.saver.save(reaction_times)
        self._perceive()
        return self._turn()

    def deny(self, goal: Goal) -> Turn:
        self.episode.deny(goal)
        self.saver.save()
        return self.think()

    def keep_guesses(self, guesses: Mapping[int, Goal]) -> None:
        """A human assistant's so far, by tick."""
        self.saver.save(guesses=[[tick, self.episode.task.goals.index(g)] for tick, g in guesses.items()])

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
        """Finished or not, the game goes into the recording, with any last keys. It may be called again.

        Only a game that was played out is remembered, so a restart doesn't count its goal twice.
        """
        self.saver.end(**keys, **self._lm.usage.as_keys() if self._lm else {})
        if self._memory and self.episode.over and not self._ended:
            try:
                kept = self._memory.save(self._lineup.mind, self._lineup.learnt(self.episode))
                reason = "" if kept else "The memory was changed meanwhile."
            except InputError as error:
                reason = str(error)
            self.note = f"Not remembered. {reason}" if reason else f"Remembered, as {self._memory.name}."
        self._ended = True

    def _estimate(self) -> Estimate | None:
        """The oracle learns the person's mind only as a step is taken, so it is shown a step behind."""
        if isinstance(self._helper, Oracle):
            return self._watcher.hypotheses() if self.episode.tick else None
        self._watcher.observe(self.episode.view(self._observer))
        return self._watcher.hypotheses()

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
