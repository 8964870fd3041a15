"""From the names in a design to scenarios and agents."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from otherminds import plugins
from otherminds.agents.lineup import Lineup
from otherminds.errors import InputError
from otherminds.files.models import within
from otherminds.lm import load
from otherminds.lm.names import located
from otherminds.play.setup import Setup
from otherminds.play.study.design import Block, Design
from otherminds.scenarios import load_scenario
from otherminds.sim.task import Scenario
from otherminds.sim.view import PERSON
from otherminds.tom.making import make_mind, takes_lm


class _Unknowing(Setup):
    """A study's spectator isn't told the goal, since they may be asked for it."""

    @property
    def knows_goal(self) -> bool:
        return False


@dataclass(frozen=True)
class Stage:
    """A design, and the folder from which the files that it names are found."""

    design: Design
    folder: Path

    def locate(self, spec: str) -> str:
        """The name in a form that works from any folder."""
        file = _file_in(spec)
        return spec if file is None else spec.replace(file, str(self.folder / Path(file).expanduser()), 1)

    def scenario(self, block: Block) -> Scenario:
        scenario: Scenario = load_scenario(self.locate(self.design.scenario_of(block)))
        return scenario

    def setup(self, block: Block) -> Setup:
        person, assistant = (spec and self.locate(spec) for spec in (block.person, block.assistant))
        lm = block.lm or self.design.lm
        return (_Unknowing if block.role == "spectator" else Setup)(
            self.locate(self.design.scenario_of(block)),
            role=block.role,
            partner=person if block.role == "assistant" else assistant,
            tom=self.locate(block.tom),
            lm=lm and located(self.locate(lm), self.folder),
            person=person,
            real_time=block.real_time,
            pace=block.pace,
            panel=block.panel,
            restart=False,
            guessing=False,
        )

    def check(self) -> None:
        """Make everything once, so that no participant meets a fault halfway through."""
        for where, block in self.design.blocks():
            with within(*((*where, "scenario") if block.scenario else ("scenario",))):
                task = self.scenario(block).task(self.design.seed)
            kinds = {"person": plugins.PERSON, "assistant": plugins.ASSISTANT, "tom": plugins.MIND}
            for key, kind in kinds.items():
                with within(*where, key):
                    if spec := getattr(block, key):
                        plugins.factory(kind, self.locate(spec))
            with within(*((*where, "lm") if block.lm else ("lm",))):
                if block.lm and not takes_lm(self.locate(block.tom)):
                    raise InputError(
                        f"{block.tom} takes no language model. Take this key out, or change 'tom'."
                    )
                if lm := self.setup(block).lm:
                    load(lm)
            with within(*where):
                setup = self.setup(block)
                mind = make_mind(setup.tom, setup.lm)
                lineup = Lineup(
                    self.scenario(block),
                    setup.simulated_person,
                    setup.assistant,
                    mind,
                    {*setup.seats} - {PERSON},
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
        files = sorted(
            {file for spec in (*specs, *lms) if spec and (file := _file_in(spec)) and file.endswith(".py")}
        )
        sources = {file: Path(self.folder, Path(file).expanduser()).read_bytes() for file in files}
        return {
            file: hashlib.sha256(b"\n".join(source.splitlines())).hexdigest()
            for file, source in sources.items()
        }


def _file_in(spec: str) -> str | None:
    name, _ = plugins.split(spec)
    if name.lower().endswith((".yaml", ".yml")):
        return name
    source = name.rpartition(":")[0]
    return source if source.endswith(".py") else None
