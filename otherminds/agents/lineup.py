"""From names to a running episode."""

from collections.abc import Collection, Mapping
from typing import Any

from otherminds import plugins
from otherminds.agents.baselines import Absent
from otherminds.agents.helper import Helper
from otherminds.agents.learned.checkpoint import lacks_lm
from otherminds.agents.oracle import Oracle
from otherminds.errors import InputError
from otherminds.lm import Lm
from otherminds.scenarios import load_scenario
from otherminds.sim.agent import Agent
from otherminds.sim.episode import Episode
from otherminds.sim.task import Task
from otherminds.sim.view import ASSISTANT, PERSON
from otherminds.tom.making import make_mind
from otherminds.tom.mind import Mind


class Lineup:
    """A scenario with its agents, who are made once and reset for each episode.

    Each is a name or an object. `person` and `assistant` default to the scenario's own cast. The agents
    in `driven` aren't made at all: their actions come from outside, through `Episode.step`.
    """

    def __init__(
        self,
        scenario: Any,
        person: Any = None,
        assistant: Any = None,
        tom: Any = "bayes",
        *,
        lm: Lm = None,
        driven: Collection[int] = (),
    ) -> None:
        self.scenario = load_scenario(scenario)
        if not isinstance(task := self.scenario.task(0), Task):
            raise InputError(
                f"The scenario's `task` gave {type(task).__name__}. Return an `otherminds.Task`."
            )
        self.person_spec = task.cast.person if person is None else person
        self.assistant_spec = task.cast.assistant if assistant is None else assistant
        self.person: Agent | None = None
        self.assistant: Agent | None = None
        self.uses_tom = ASSISTANT not in driven and _takes_a_mind(self.assistant_spec)
        self.mind: Mind | None = make_mind(tom, lm) if self.uses_tom else None
        """The assistant's ToM module, if it takes one."""
        if PERSON not in driven:
            self.person = plugins.make(plugins.PERSON, self.person_spec)
        if ASSISTANT not in driven:
            given: dict[str, Any] = {"mind": self.mind} if self.uses_tom else {}
            given |= {"lm": lm} if lm and lacks_lm(self.assistant_spec) else {}
            self.assistant = plugins.make(plugins.ASSISTANT, self.assistant_spec, **given)
        self._others = [plugins.make(plugins.PERSON, role.name) for role in task.cast.others]
        if (more := max(task.world.count(task.start) - 2, 0)) != len(self._others):
            raise InputError(
                f"The task has {more} agents past the first two. Give `cast.others` a role for each."
            )
        if task.world.count(task.start) <= ASSISTANT and not isinstance(self.assistant, Absent):
            raise InputError(
                "The scenario has no place for an assistant. Put agent 1 on its map, or use 'none'."
            )

    def episode(self, seed: int, memory: Mapping[str, Any] | None = None) -> Episode:
        """`memory` is what the ToM module's `memory()` gave after an earlier episode with this person."""
        task = self.scenario.task(seed)
        if isinstance(self.assistant, Absent):
            task = task.alone()
        first_other = task.world.count(task.start) - len(self._others)
        agents = dict(enumerate(self._others, first_other))
        if self.assistant is not None and first_other > ASSISTANT:
            agents[ASSISTANT] = self.assistant
        if self.person is not None:
            agents[PERSON] = self.person
        confidant = self.assistant.telepath.confide if isinstance(self.assistant, Oracle) else None
        return Episode(task, seed, agents, confidant, memory)

    def learnt(self, episode: Episode) -> dict[str, Any] | None:
        """The ToM module's memory once the episode has ended or been left, or None if there is none."""
        if self.mind is None or not hasattr(self.mind, "memory") or episode.tick == 0:
            return None
        if isinstance(self.assistant, Helper):  # Nobody acts on the last view, so it hasn't been seen yet.
            self.assistant.watcher.catch_up(episode.view(ASSISTANT))
        return self.mind.memory()


def _takes_a_mind(spec: Any) -> bool:
    """An assistant that is still to be made, and has a parameter `mind`, gets the ToM module."""
    if hasattr(spec, "act") and not isinstance(spec, type):
        return False
    return "mind" in plugins.signature(plugins.factory(plugins.ASSISTANT, spec)).parameters
