"""The episode loop. Commands and single environments all run this one."""

import operator
from collections.abc import Callable, Mapping
from typing import Any, Self

from otherminds.errors import InputError
from otherminds.sim.agent import Agent, fork
from otherminds.sim.believer import Believer
from otherminds.sim.streams import CHANCE, FIRST_AGENT, stream
from otherminds.sim.task import Task
from otherminds.sim.view import ASSISTANT, PERSON, Event, Goal, View

Confidant = Callable[[Agent, Goal], None]
"""Is handed a copy of the true person and their goal before every tick. Only the oracle has one."""


class Episode:
    """A task in progress, as `Lineup.episode` makes one.

    An agent that isn't among `agents` is driven from outside, through `step`.
    `memory` is what the assistant's ToM module kept of this person. It goes in no other briefing.
    """

    def __init__(
        self,
        task: Task,
        seed: int,
        agents: Mapping[int, Agent],
        confidant: Confidant | None = None,
        memory: Mapping[str, Any] | None = None,
    ) -> None:
        self.task, self.seed, self.agents, self._confidant = task, seed, dict(agents), confidant
        self.world, self.state, self.goal = task.world, task.start, task.goal
        self.body = task.body() if task.body else None
        if self.body:
            self.state = self.body.begin(task.start)
        self.count = self.world.count(self.state)
        self.events: tuple[Event, ...] = ()
        self.history: list[tuple[int, ...]] = []
        self.denials: list[tuple[int, Goal]] = []
        """The person's corrections, each with the tick whose view holds it."""
        self._denied: tuple[Goal, ...] = ()
        self.messages = 0
        """How many the assistant has sent."""
        self.success = bool(self.world.achieved(self.state, self.goal))
        self._chance = stream(seed, CHANCE)
        self._spare = stream(seed, FIRST_AGENT + self.count + 1) if confidant else self._chance

        # The others keep their streams when the assistant is absent and their numbers move down.
        first_other = self.count - len(task.cast.others)
        self.assisted = first_other > ASSISTANT and self.world.has(self.state, ASSISTANT)
        parts = {PERSON: (PERSON, task.goal)}
        parts |= {first_other + i: (2 + i, role.goal) for i, role in enumerate(task.cast.others)}
        for number, agent in self.agents.items():
            part, goal = parts.get(number, (number, None))
            briefing = task.briefing(number, goal, memory if part == ASSISTANT else None)
            agent.reset(briefing, stream(seed, FIRST_AGENT + part))

    @property
    def tick(self) -> int:
        return len(self.history)

    @property
    def over(self) -> bool:
        return self.success or len(self.history) >= self.task.limit

    def view(self, agent: int | None) -> View:
        return self.world.view(self.state, agent, len(self.history), self.events, self._denied)

    def deny(self, goal: Goal) -> None:
        """The person says "that's not my goal". It costs no step, and this tick's views now hold it."""
        if goal not in self.task.goals:
            raise InputError(f"Can't deny '{goal}'. Give one of the task's candidate goals.")
        if goal not in self._denied:
            self._denied += (goal,)
            self.denials.append((self.tick, goal))

    def step(self, given: Mapping[int, int] | None = None) -> None:
        """Advance one tick, with the actions of those who are driven from outside."""
        if self._confidant is not None:
            self._confide(self._confidant)
        chosen = {number: agent.act(self.view(number)) for number, agent in self.agents.items()}
        if given:
            chosen.update(given)
        actions = tuple([self._checked(number, chosen.get(number)) for number in range(self.count)])
        if len(self.history) < len(self.task.opening):
            actions = self.task.opening[len(self.history)]
        before, body = self.state, self.body
        self.state = body.step(before, actions) if body else self.world.step(before, actions, self._chance)
        self.events = self.world.events(before, actions)
        self.history.append(actions)
        self._denied = ()
        if self.assisted and self.world.speaks(self.events[ASSISTANT].action):
            self.messages += 1
        self.goal = getattr(self.agents.get(PERSON), "present_goal", self.goal)
        self.success = bool(self.world.achieved(self.state, self.goal))

    def run(self) -> Self:
        """Step to the end."""
        while not self.over:
            self.step()
        return self

    def _confide(self, confidant: Confidant) -> None:
        twin = fork(self.agents[PERSON], self._spare)
        if isinstance(twin, Believer):
            twin.perceive(self.view(PERSON))
        confidant(twin, self.goal)

    def _checked(self, agent: int, action: Any) -> int:
        try:
            if 0 <= (index := operator.index(action)) < len(self.world.actions):
                return index
        except TypeError:
            pass
        last = len(self.world.actions) - 1
        raise InputError(f"Agent {agent} gave the action {action!r}. Give a whole number from 0 to {last}.")
