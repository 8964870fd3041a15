"""What is fuzzed. A target prepares a folder, and returns a function that tries one case in it.

A case doesn't stop at reading. It uses what was read as a command would, so that bad numbers reach kernels.
"""

import importlib
import json
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from unittest.mock import patch

import numpy as np

from otherminds import Lineup, load_scenario, plugins, read_recordings, record
from otherminds.agents.memory import Memory
from otherminds.experiments.watching import watch
from otherminds.files.checkpoint import NAME
from otherminds.sim.recording import Journal, recording_of
from otherminds.sim.recording.recovery import fold_in, journals
from otherminds.tom.watcher import Watcher
from tests.fuzz import samples
from tests.fuzz.mutation import NUMBERS, TEXTS, Mutator, as_json, as_yaml
from tests.fuzz.samples import played, stepped, trees

SMALL = "construction/pair,size=8"
MINDS = ["bayes,particles=16", "programs,budget=1000", "mixture,budget=1000", "ngram"]


def _file(path, originals, use):
    mutator = Mutator(originals)

    def case(rng):
        tree = mutator.tree(rng)
        path.write_bytes(as_yaml(tree, rng) if path.suffix == ".yaml" else as_json([tree], rng))
        use(path, rng)

    return case


def _run(path, rng):
    """Whatever loads can be played, recorded and replayed."""
    episode = stepped(Lineup(load_scenario(path), tom=MINDS[0]).episode(rng.randrange(9)), 3)
    recording = recording_of(json.loads(json.dumps(record(episode))), path, 1)
    assert recording.reaches_final(list(recording.replay())[-1][0])


def _infer(path, rng, world=None):
    for recording in read_recordings(path, world=world):
        if recording.body is None and rng.random() < 0.3:  # Any action may be attempted at any time.
            numbers, agents = range(len(recording.world.actions)), recording.world.count(recording.start)
            more = [tuple(rng.choices(numbers, k=agents)) for _ in range(20)]
            recording = replace(recording, actions=(*recording.actions, *more))
        # With no kernels, programs take seconds to search.
        tom = MINDS[0] if world else rng.choice([*MINDS[:1] * 12, *MINDS, "auto"])
        watcher = Watcher(plugins.make(plugins.MIND, tom))
        *_, (_, state, _) = watch(recording, watcher)
        recording.reaches_final(state)
        recording.world.describe(state).encode()
        assert abs(np.sum(watcher.next_action()) - 1) < 1e-4
        watcher.rollout(1, np.random.default_rng(0))


def scenario(folder):
    return _file(folder / "case.yaml", trees(samples.SCENARIOS), _run)


def house(folder):
    return _file(folder / "case.yaml", trees(samples.HOUSES), _run)


def construction_episode(folder):
    full, bare = samples.recorded(samples.SCENARIOS, folder)
    del bare["goals"]
    return _file(folder / "case.jsonl", [full, bare], _infer)


def household_episode(folder):
    return _file(folder / "case.jsonl", samples.recorded(samples.HOUSES, folder), _infer)


def embodied_episode(folder):
    return _file(folder / "case.jsonl", [samples.embodied()], _infer)


def plain_episode(folder):
    source = samples.EXAMPLES / "pantry.py"
    episode = played(f"{source}:Breakfast", 3, assistant="random")[1]

    class Searched(type(episode.world)):
        """One for all cases, since a world is searched when it is first used."""

        def __new__(cls):
            return episode.world

    return _file(folder / "case.jsonl", [record(episode)], partial(_infer, world=Searched))


def journal(folder):
    path, episode = folder / "case.jsonl", played(SMALL, 0, assistant="random")[1]
    writer = Journal(path)
    writer.begin(episode, scenario=SMALL, cast={})
    for tick in (1, 2):
        writer.step(stepped(episode, tick), {0: 0.5})
    (left,) = journals(path).values()
    mutator = Mutator([[json.loads(line) for line in left.read_bytes().splitlines()]])
    writer.end(episode)

    def case(rng):
        path.unlink(missing_ok=True)
        left.write_bytes(as_json(mutator.tree(rng), rng))
        if rng.random() < 0.3:
            fold_in(path)
        _infer(path, rng)

    return case


def name(folder):
    kinds = {"scenario": plugins.SCENARIO, "person": plugins.PERSON, "assistant": plugins.ASSISTANT}
    kinds["tom"] = plugins.MIND
    edges = [0, 1, 3, 8, 10, 13, 64, 100, 1000, 1e-300, 0.15, 0.4, 1 - 1e-16, "true", "Never", "hindering"]
    values = [*NUMBERS, *TEXTS, *edges * 9]

    def case(rng):
        role = rng.choice(list(kinds))
        known = rng.choice([key for key in kinds[role].built_in if key not in ("llm", "neural", "cloning")])
        keys = sorted(plugins.signature(plugins.find(kinds[role], known)).parameters.keys() - {"lm"})
        options = {key: rng.choice(values) for key in rng.sample(keys, min(len(keys), rng.choice([1, 1, 2])))}
        spec = plugins.join(rng.choice([known.upper(), *[known] * 8, rng.choice(TEXTS)]), options)
        (folder / "case.txt").write_text(ascii({role: spec}), "utf-8")
        heavy = any(isinstance(value, int) and value > 1000 for value in options.values())
        cast = {"scenario": SMALL, "assistant": "helper,budget=100" if role == "tom" else "random"}
        played(steps=0 if heavy else 2, **cast | {role: spec})

    return case


def memory(folder):
    store, lineups = Memory("Zoé"), []
    for tom in MINDS:
        lineup, episode = played(SMALL, assistant="helper,budget=100", tom=tom)
        store.save(lineup.mind, lineup.learnt(episode))
        lineups.append(lineup)
    whole = json.loads(store.path.read_bytes())

    def use(lineup, path, rng):
        facts = [str(fact).encode() for fact in store.facts()]
        if rng.random() < 0.2:
            store.edit(rng.randint(0, len(facts)), str(rng.choice([*NUMBERS, *TEXTS])))
        episode = stepped(lineup.episode(0, store.load(lineup.mind)), 2)
        store.save(lineup.mind, lineup.learnt(episode))

    cases = [
        _file(store.path, [whole | {"modules": {tom: known}}], partial(use, lineup))
        for lineup, (tom, known) in zip(lineups, whole["modules"].items(), strict=True)
    ]
    return lambda rng: rng.choice(cases)(rng)


def experiment(folder):
    from otherminds.experiments.batch.plan import Plan

    (folder / "runs.jsonl").write_text(json.dumps(record(played(SMALL, assistant="none")[1])), "utf-8")
    return _file(folder / "case.yaml", trees(samples.EXPERIMENTS), lambda path, rng: Plan(path).manifest())


def manifest(folder):
    from otherminds.experiments.batch.plan import Plan
    from otherminds.experiments.results import manifest, reading

    made = Plan({"scenarios": SMALL}).manifest()
    manifest.write_manifest(folder, made)

    def use(path, rng):
        manifest.difference(manifest.read_manifest(folder), made)
        reading.load_results(folder)

    return _file(folder / manifest.NAME, [json.loads((folder / manifest.NAME).read_bytes())], use)


def study(folder):
    from otherminds.play.study.study import Study

    def use(path, rng):
        Study(path, folder / "data").stage.check()

    return _file(folder / "case.yaml", trees(samples.STUDIES), use)


def training(folder):
    """It stops short of making the trainer, which may fetch a model."""
    from otherminds.training.kinds import KINDS, read_trainer

    def use(path, rng):
        with ExitStack() as patches:
            for package in map(importlib.import_module, KINDS.values()):
                patches.enter_context(patch.object(package, "Trainer", lambda design, folder: design))
            json.dumps(read_trainer(path).model_dump(), allow_nan=False)

    return _file(folder / "case.yaml", trees(samples.TRAININGS), use)


def checkpoint(folder):
    from otherminds.agents.learned.description import Architecture
    from otherminds.agents.learned.legend import Legend
    from otherminds.agents.learned.network import Network
    from otherminds.agents.learned.senses import Senses
    from otherminds.agents.learned.trained import save_policy
    from tests.networks import untrained

    small = load_scenario(SMALL)
    network = Network(Senses.of(small.task(0)), 2, Architecture(width=8, memory=4))
    save_policy(folder / "assistant", network, Legend.of(small), ["assistant"])
    untrained(folder / "tom", SMALL)

    def use(path, rng):
        played(SMALL, 2, **{"assistant": "helper,budget=100", path.parent.name: str(path.parent)})

    paths = [folder / role / NAME for role in ("assistant", "tom")]
    cases = [_file(path, [json.loads(path.read_bytes())], use) for path in paths]
    return lambda rng: rng.choice(cases)(rng)


TARGETS = {
    target.__name__: target
    for target in (
        *(scenario, house, experiment, study, training, name, memory, manifest, checkpoint),
        *(construction_episode, household_episode, embodied_episode, plain_episode, journal),
    )
}
NEED_TORCH = ("training", "checkpoint")
