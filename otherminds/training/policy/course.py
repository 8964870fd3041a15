"""The stages of a run, with every name checked, and the environments of each."""

from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from otherminds import envs, plugins
from otherminds.agents.learned.legend import Legend
from otherminds.agents.learned.senses import Senses
from otherminds.experiments.batch.names import Parts
from otherminds.experiments.workers.cargo import Cargo, Site
from otherminds.files.models import Fault, Where, within
from otherminds.sim.streams import TRAINING_SEEDS
from otherminds.tom.making import takes_lm
from otherminds.training.policy.design import Design, Stage
from otherminds.training.policy.targets import TargetReader


class Setting(NamedTuple):
    """A stage's names, with absolute paths. In self-play it has no people."""

    scenario: str
    people: list[str]
    tom: str | None
    lm: str | None

    def environments(self, design: Design, numbers: range, site: Site) -> Any:
        """Those of the run's environments that have these numbers. People are dealt round all of them."""
        people = [site.spec(person) for person in self.people]
        dealt = [people[(numbers.start + i) % len(people)] for i in range(len(people))]
        shaped = design.rewards.shaped and design.rewards.team > 0
        made = envs.vector_env(site.spec(self.scenario), len(numbers), person=dealt or None, shaped=shaped)
        if self.tom:
            made = envs.with_tom(made, site.spec(self.tom), lm=self.lm and site.spec(self.lm))
        made = envs.with_errands(made) if design.errands else made
        return envs.with_credit(made, own=design.rewards.own, team=design.rewards.team)


class Course:
    """Each stage is tried out at once, so that a fault in the last doesn't wait for hours."""

    senses: Senses
    legend: Legend
    agents: int
    limit: int
    """The longest that an episode may be."""

    def __init__(self, design: Design, base: Path) -> None:
        self.cargo, self._design, self._base = Cargo(), design, base
        self._parts = Parts(self.cargo)
        self._tom, self._lm = self._module()
        last = self._setting(Stage(), ())
        self.senses, self.legend, self.agents, self.limit = self._tried(last)
        self.settings: list[Setting] = []
        for number, stage in enumerate(design.curriculum):
            self.settings.append(self._setting(stage, ("curriculum", number)))
            with within("curriculum", number):
                senses, legend, agents, limit = self._tried(self.settings[-1])
                if (senses, legend, agents) != (self.senses, self.legend, self.agents):
                    raise Fault(
                        "This stage's observations or actions have other sizes or names than the last one's, "
                        "and one network must serve both. Vary only the people, or options that keep those."
                    )
                self.limit = max(self.limit, limit)
        self.settings.append(last)
        self.versions = self._parts.versions

    def _module(self) -> tuple[str | None, str | None]:
        """The ToM module and its language model. They are kept apart, since a checkpoint names no model."""
        design, parts = self._design, self._parts
        with within("tom"):
            tom = parts.get(plugins.MIND, design.tom, self._base) if design.tom else None
        with within("lm"):
            if design.lm and not (tom and takes_lm(tom.spec)):
                raise Fault("There is no 'tom' that takes a language model. Leave out 'lm'.")
            lm = design.lm and parts.model(design.lm, self._base)
        with within("tom"):
            tom = tom and parts.with_model(tom, lm, self._base)
        return (tom.spec, tom.lm) if tom else (None, None)

    def _setting(self, stage: Stage, where: Where) -> Setting:
        design, parts = self._design, self._parts
        with within(*where, "scenario"):
            scenario = parts.get(plugins.SCENARIO, stage.scenario or design.scenario, self._base)
            if not (scenario.cast and scenario.cast.assistant):
                raise Fault(f"{scenario.label} has no place for an assistant. Put agent 1 on its map.")
        names = [] if design.self_play else stage.people or design.people or [scenario.cast.person]
        people = parts.listed(plugins.PERSON, names, (*where, "people"), {}, self._base) if names else []
        with within(*where, "people"):
            parts.check_fit(scenario, people, ())
        if len(people) > design.ppo.envs:
            raise Fault(
                f"Each person needs an environment. Have {len(people)} 'envs' or more.", "ppo", "envs"
            )
        return Setting(scenario.spec, [person.spec for person in people], self._tom, self._lm)

    def _tried(self, setting: Setting) -> tuple[Senses, Legend, int, int]:
        made = setting.environments(self._design, range(len(setting.people) or 1), Site())
        made.reset(seed=TRAINING_SEEDS)
        with within("auxiliary"):
            TargetReader(made, self._design.auxiliary.weights).before_step()
        made.step(0 * made.action_space.sample())
        task, legend = made.scenario.task(0), Legend.of(made.scenario, self._design.errands)
        return replace(made.senses, tom=setting.tom), legend, task.world.count(task.start), task.limit
