"""A design file with its data: who may start, and on which plan."""

from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

import otherminds
from otherminds.errors import InputError
from otherminds.files.models import fold
from otherminds.files.names import checked_name
from otherminds.files.text import FilePath, as_path
from otherminds.files.yaml_file import read_yaml
from otherminds.play.study.design import Design
from otherminds.play.study.folder import Folder, default_folder
from otherminds.play.study.participant import Enrolment, Participant
from otherminds.play.study.plans import Machine, next_plan, plans
from otherminds.play.study.protocol import Protocol
from otherminds.play.study.schedule import schedule
from otherminds.play.study.stage import Stage

ALONE = Machine()


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


class Study:
    """`data` is its folder, by default in the user's data folder. A pilot has its own inside that."""

    def __init__(self, file: FilePath, data: FilePath | None = None, simulated: bool = False) -> None:
        self.file, self.simulated = as_path(file), simulated
        with read_yaml(file, Design) as design:
            self.design, self.stage = design, Stage(design, self.file.absolute().parent)
        path = default_folder(design.name) if data is None else as_path(data)
        self.folder = Folder(Path(path, "pilot") if simulated else path)
        self.plans = plans(len(design.conditions))
        if (
            not simulated
            and (fixed := self.folder.protocol())
            and fold(fixed.design.name) != fold(design.name)
        ):
            problem = InputError(
                f"This holds the study {fixed.design.name!r}. Give each study its own folder."
            )
            raise problem.at(path)
        if not simulated:
            self.folder.refuse_simulated()
        self.folder.sweep()

    @cached_property
    def protocol(self) -> Protocol:
        """The design, checked in full, with its tasks. It is refused if it isn't what others took part in."""
        if fixed := self.folder.protocol():
            self.folder.refuse_change(fixed.change_in(self.design))
        with read_yaml(self.file, Design):  # This gives a fault its line.
            self.stage.check()
            protocol = Protocol.of(self.stage, fixed.tasks if fixed else None)
        if fixed:
            self.folder.refuse_change(fixed.difference(protocol))
        return protocol

    def returning(self, participant: str, plan: int | None = None) -> Participant | None:
        """Whoever left off under that ID, or None if it is new. An ID that can't start is refused."""
        protocol, found = self.protocol, self.folder.named(checked_name(participant))
        if plan is not None and not 1 <= plan <= len(self.plans):
            raise InputError(f"There is no plan {plan}. Choose one from 1 to {len(self.plans)}.")
        if len(found) > 1:
            raise InputError(f"{len(found)} people have the ID {participant!r}. Resume on their own machine.")
        for one in found:
            if one.done >= len(schedule(protocol, one.enrolment.plan)):
                raise InputError(f"{one.id!r} has finished this study. Give each participant their own ID.")
            if plan not in (None, one.enrolment.plan):
                raise InputError(
                    f"{one.id!r} began on plan {one.enrolment.plan}. Leave out --plan to resume."
                )
            self.folder.refuse_busy(one.folder.name)
        return found[0] if found else None

    def enrol(self, participant: str, machine: Machine = ALONE, plan: int | None = None) -> Participant:
        """Call it once they consent. It is the first that is stored of them."""
        protocol, participant = self.protocol, checked_name(participant)
        with self.folder.changing():
            if self.folder.named(participant):
                raise InputError(f"The ID {participant!r} is taken. Give each participant their own.")
            self.folder.fix(protocol, self.file.read_bytes())
            used = (one.enrolment.plan - 1 for one in self.folder.participants())
            enrolment = Enrolment(
                participant=participant,
                plan=plan or next_plan(len(self.plans), used, machine) + 1,
                machine=machine.number,
                consented=now(),
                simulated=self.simulated,
                release=otherminds.__version__,
            )
            return self.folder.add(enrolment)
