"""Checking an experiment's names before anything runs, and learning what each one needs."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from pathlib import Path
from typing import NamedTuple

from otherminds import plugins
from otherminds.agents.learned.checkpoint import Learned
from otherminds.errors import InputError
from otherminds.experiments.results.manifest import MAX_CELLS
from otherminds.experiments.workers.cargo import Cargo
from otherminds.experiments.workers.pool import gpus_of
from otherminds.files.models import Fault, Where, fold, within
from otherminds.lm import LanguageModel, load
from otherminds.scenarios import load_scenario
from otherminds.sim.task import Cast
from otherminds.sim.view import ASSISTANT, PERSON
from otherminds.tom.making import make_mind, model_for, takes_lm

Sweeps = Mapping[str, tuple[Mapping[str, Sequence[str]], Where]]
"""For a folded name, the values of each option, and where the file gives them."""


class Part(NamedTuple):
    """A scenario, a person, an assistant or a ToM module."""

    label: str
    """As the results name it."""
    spec: str
    """The same with absolute paths."""
    gpus: float = 0.0
    takes_a_mind: bool = False
    cast: Cast | None = None
    """A scenario's own, with no assistant if it has no place for one."""
    lm: str | None = None
    """A ToM module's language model, with absolute paths."""

    @property
    def is_checkpoint(self) -> bool:
        return plugins.is_folder(plugins.split(self.spec)[0])


class Parts:
    """Each name is checked once, however many cells it is in."""

    def __init__(self, cargo: Cargo) -> None:
        self.known: dict[tuple[str, str], Part] = {}
        self.versions: dict[str, str] = {}
        self.swept: set[Where] = set()
        self._cargo, self._models = cargo, dict[str, LanguageModel]()

    def listed(
        self, kind: plugins.Kind, specs: Sequence[str], where: Where, sweeps: Sweeps, base: Path
    ) -> list[Part]:
        """The parts that a list names, with one for each combination of the options to try."""
        parts = []
        for number, spec in enumerate(specs):
            with within(*where, number):
                name, options = plugins.split(spec)
                if fold(name) not in sweeps:
                    parts.append(self.get(kind, spec, base))
                    continue
                if (kind.noun, spec) not in self.known:
                    self._check_name(kind, name, base)
            values, place = sweeps[fold(name)]
            self.swept.add(place)
            if prod(map(len, values.values())) > MAX_CELLS:
                raise Fault(f"These make more than {MAX_CELLS:,} combinations, the limit. Use fewer.", *place)
            for combination in product(*values.values()):
                more = "".join(f",{key}={value}" for key, value in zip(values, combination, strict=True))
                with within(*place):
                    parts.append(self.get(kind, plugins.join(name, options) + more, base))
        return parts

    def get(self, kind: plugins.Kind, spec: str, base: Path) -> Part:
        name, options = plugins.split(spec)
        label = plugins.join(name.lower() if name.lower() in kind.built_in else name, options)
        located = self._cargo.add(label, base, kind)
        if (kind.noun, label) not in self.known:
            self.known[kind.noun, label] = (
                self._scenario(label, located) if kind is plugins.SCENARIO else _agent(kind, label, located)
            )
        if (part := self.known[kind.noun, label]).spec != located:
            raise InputError(f"{label!r} would name both {located} and {part.spec}. Rename one.")
        return part

    def check_fit(self, scenario: Part, people: Sequence[Part], assistants: Sequence[Part]) -> None:
        """Refuse a checkpoint that doesn't fit now, or every one of its episodes would fail."""
        for kind, seat, parts in (
            (plugins.PERSON, PERSON, people),
            (plugins.ASSISTANT, ASSISTANT, assistants),
        ):
            for part in parts:
                if part.is_checkpoint:
                    agent: Learned = plugins.make(kind, part.spec)
                    agent.admit(load_scenario(scenario.spec).task(0), seat)

    def model(self, lm: str, base: Path) -> str:
        """Check a language model's name, and give it with absolute paths."""
        located = self._cargo.add_model(lm, base)
        if located not in self._models:
            self._models[located] = load(located)
        return located

    def with_model(self, tom: Part, lm: str | None, base: Path) -> Part:
        """The ToM module with the model that it gets. `lm` is one that `model` gave."""
        if named := model_for(tom.spec, lm):
            lm = self.model(str(named), base)
            self.versions[f"the language model of {tom.label}"] = self._models[lm].identity
            name, options = plugins.split(tom.spec)
            spec = plugins.join(name, {key: value for key, value in options.items() if key != "lm"})
            on_gpu = plugins.split(lm)[1].get("device", "").startswith("cuda")
            tom = tom._replace(spec=spec, lm=lm, gpus=max(tom.gpus, float(on_gpu)))
        if plugins.split(tom.spec)[0] in plugins.MIND.built_in and not tom.gpus:
            make_mind(tom.spec, tom.lm and self._models[tom.lm])  # It may lack an extra, or a model.
        return tom

    def _check_name(self, kind: plugins.Kind, name: str, base: Path) -> None:
        """So that a wrong name is reported at its own line, and not at that of its options."""
        located = self._cargo.add(name, base, kind)
        if not located.lower().endswith((".yaml", ".yml")):
            plugins.find(kind, located)

    def _scenario(self, label: str, spec: str) -> Part:
        scenario = load_scenario(spec)
        task = scenario.task(0)
        self.versions[f"scenario {label}"] = str(getattr(scenario, "version", 1))
        self.versions[f"world {task.world.name}"] = str(task.world.version)
        if task.body:
            from otherminds.scenarios.scene_files import scene_files

            for path in map(Path, scene_files(task)):
                self._cargo.note(path, f"{path.name} (the scene of {label})")
        cast = task.cast if task.world.count(task.start) > ASSISTANT else task.cast._replace(assistant="")
        return Part(label, spec, gpus_of(scenario, label), cast=cast)


def _agent(kind: plugins.Kind, label: str, spec: str) -> Part:
    """A user's own isn't made here: it may load a large model, or need a GPU that only a worker has."""
    maker, name = plugins.factory(kind, spec), plugins.split(spec)[0]
    target, signature = plugins.find(kind, name), plugins.signature(maker)
    takes_a_mind = kind is plugins.ASSISTANT and "mind" in signature.parameters
    given = {"mind": None} if takes_a_mind else {}
    try:
        signature.bind(**given)
    except TypeError as error:
        raise InputError(f"The {kind.noun} {label!r} is {error}. Give it under 'options'.") from None
    if isinstance(target, type) and (lacking := [m for m in kind.methods if not hasattr(target, m)]):
        raise InputError(f"{label!r} is no {kind.noun}. Give it the methods: {', '.join(lacking)}.")
    gpus = gpus_of(target, label)
    if (
        (name in kind.built_in or plugins.is_folder(name))
        and not gpus
        and not takes_a_mind
        and not (kind is plugins.MIND and takes_lm(spec))
    ):
        maker()  # It may need an extra that isn't installed.
    return Part(label, spec, gpus, takes_a_mind)
