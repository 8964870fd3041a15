"""From the names in a design to scenarios and agents."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from otherminds import plugins
from otherminds.agents.learned.checkpoint import lacks_lm
from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.files.models import Fault, within
from otherminds.lm import load
from otherminds.lm.names import located
from otherminds.play.setup import Setup
from otherminds.play.study.design import Block, Design
from otherminds.scenarios import load_scenario
from otherminds.sim.task import Scenario
from otherminds.sim.view import PERSON
from otherminds.tom.making import make_mind, takes_lm


@dataclass(frozen=True)
class Stage:
    """A design, and the folder from which the files that it names are found."""

    design: Design
    folder: Path

    def locate(self, spec: str, kind: plugins.Kind | None = None) -> str:
        """The name in a form that works from any folder."""
        return plugins.located(spec, self.folder, kind)

    def scenario(self, block: Block) -> Scenario:
        scenario: Scenario = load_scenario(self.locate(self.design.scenario_of(block), plugins.SCENARIO))
        return scenario

    def setup(self, block: Block) -> Setup:
        person, assistant = (spec and self.locate(spec) for spec in (block.person, block.assistant))
        lm = block.lm or self.design.lm
        return Setup(
            self.locate(self.design.scenario_of(block), plugins.SCENARIO),
            role=block.role,
            person=person,
            assistant=assistant,
            tom=self.locate(block.tom),
            lm=lm and located(lm if _file_in(lm) is None else self.locate(lm), self.folder),
            real_time=block.real_time,
            pace=block.pace,
            panel=block.panel,
            restart=False,
            secret=block.role == "spectator",  # They may be asked for the goal.
            guessing=False,
        )

    def check(self) -> None:
        """Make everything once, so that no participant meets a fault halfway through."""
        from otherminds.renderers.lettering import undrawable  # Exports and merges need no pygame.

        for where, text in self.design.texts():
            if lacking := undrawable(text):
                problem = f"The window's font has no {lacking[:10]!r}. Write it in Latin, Greek or Cyrillic."
                raise Fault(problem, *where)
        for where, block in self.design.blocks():
            with within(*((*where, "scenario") if block.scenario else ("scenario",))):
                task = self.scenario(block).task(self.design.seed)
            kinds = {"person": plugins.PERSON, "assistant": plugins.ASSISTANT, "tom": plugins.MIND}
            for key, kind in kinds.items():
                with within(*where, key):
                    if spec := getattr(block, key):
                        plugins.factory(kind, self.locate(spec))
            with within(*((*where, "lm") if block.lm else ("lm",))):
                if block.lm and not (
                    takes_lm(self.setup(block).tom) or lacks_lm(self.setup(block).assistant)
                ):
                    raise InputError(
                        f"{block.tom} takes no language model. Take this key out, or change 'tom'."
                    )
                if lm := self.setup(block).lm:
                    load(lm)
            with within(*where):
                setup = self.setup(block)
                mind, driven = make_mind(setup.tom, setup.lm), {*setup.seats} - {PERSON}
                lineup = Lineup(
                    self.scenario(block),
                    setup.person,
                    setup.simulated_assistant,
                    mind,
                    lm=setup.lm,
                    driven=driven,
                )
                lineup.episode(self.design.seed)
            for i, pause in enumerate(block.pauses):
                with within(*where, "pauses", i, "after"):
                    if max(pause.after) >= task.limit:
                        raise InputError(f"A game has at most {task.limit} steps. Pause before that.")

    def code(self) -> dict[str, str]:
        """A digest of each Python file that the design names, whatever its line endings."""
        specs = (
            spec
            for _, block in self.design.blocks()
            for spec in (self.design.scenario_of(block), block.person, block.assistant, block.tom)
        )
        lms = (block.lm or self.design.lm for _, block in self.design.blocks())
        digests = {}
        for spec in filter(None, (*specs, *lms)):
            if (file := _file_in(spec)) and file.endswith(".py"):
                source = Path(_file_in(self.locate(spec)) or file).read_bytes()
                digests[file] = hashlib.sha256(b"\n".join(source.splitlines())).hexdigest()
        return dict(sorted(digests.items()))


def _file_in(spec: str) -> str | None:
    name, _ = plugins.split(spec)
    if name.lower().endswith((".yaml", ".yml")):
        return name
    source = name.rpartition(":")[0]
    return source if source.endswith(".py") else None
