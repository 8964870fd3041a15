"""The kinds of plug-in, and the names that each has."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import NamedTuple


class Kind(NamedTuple):
    noun: str
    group: str
    """Of entry points."""
    methods: tuple[str, ...]
    built_in: Mapping[str, str]


SCENARIO = Kind(
    "scenario",
    "otherminds.scenarios",
    ("task",),
    {
        "construction/pair": "otherminds.scenarios.construction.pair:PairScenario",
        "construction/gather": "otherminds.scenarios.construction.gather:GatherScenario",
        "construction/blueprint": "otherminds.scenarios.construction.blueprint:BlueprintScenario",
        "construction/routine": "otherminds.scenarios.construction.routine:RoutineScenario",
        "construction/scripts": "otherminds.scenarios.construction.scripts.scenario:ScriptsScenario",
        "household/chores": "otherminds.scenarios.household.chores:ChoresScenario",
        "household/tidy": "otherminds.scenarios.household.tidy:TidyScenario",
        "household/moved": "otherminds.scenarios.household.moved:MovedScenario",
        "household/routine": "otherminds.scenarios.household.routine:RoutineScenario",
        "household/snack": "otherminds.scenarios.household.snack:SnackScenario",
        "household/rival": "otherminds.scenarios.household.rival:RivalScenario",
    },
)
PERSON = Kind(
    "person",
    "otherminds.people",
    ("reset", "act"),
    {name: f"otherminds.agents.people:{name}" for name in ("rational", "noisy", "myopic", "slow", "fickle")}
    | {"habit": "otherminds.agents.habit:Habit"}
    | {"scripted": "otherminds.scenarios.construction.scripts.scenario:Scripted"}
    | {
        name: f"otherminds.scenarios.construction.scripts.paper:{name.title().replace('_', '')}"
        for name in (
            *("left_right", "up_down", "clockwise_patrol", "counter_patrol", "pattern_l", "snake"),
            *("patrol_with_a_star", "block_cycle", "pair_blue", "pickup_green_a_star"),
        )
    },
)
ASSISTANT = Kind(
    "assistant",
    "otherminds.assistants",
    ("reset", "act"),
    {
        "helper": "otherminds.agents.helper:Helper",
        "oracle": "otherminds.agents.oracle:Oracle",
        "none": "otherminds.agents.baselines:Absent",
        "random": "otherminds.agents.baselines:Random",
        "meddler": "otherminds.agents.meddler:Meddler",
        "nearest": "otherminds.agents.baselines:nearest",
        "prior": "otherminds.agents.baselines:prior",
        "hinderer": "otherminds.agents.hinderer:Hinderer",
    },
)
MIND = Kind(
    "ToM module",
    "otherminds.minds",
    ("reset", "observe", "estimate"),
    {
        "bayes": "otherminds.tom.bayes:Bayes",
        "programs": "otherminds.tom.programs:Programs",
        "mixture": "otherminds.tom.mixture:Mixture",
        "auto": "otherminds.tom.auto:Auto",
        "neural": "otherminds.tom.neural:Neural",
        "ngram": "otherminds.tom.imitation:Ngram",
        "cloning": "otherminds.tom.imitation:Cloning",
        "llm": "otherminds.tom.asking:Asking",
    },
)
PROPOSER = Kind(
    "proposer",
    "otherminds.proposers",
    ("propose",),
    {
        "trace": "otherminds.tom.programs.proposers:Drafter",
        "lm": "otherminds.tom.programs.written.proposer:Writer",
    },
)
WORLD = Kind(
    "world",
    "otherminds.worlds",
    ("step", "achieved"),
    {
        "construction": "otherminds.sim.construction.world:Construction",
        "household": "otherminds.sim.household.world:Household",
    },
)


@cache
def _installed(group: str) -> dict[str, str]:
    return {point.name: point.value for point in entry_points(group=group)}


def names(kind: Kind) -> dict[str, str]:
    """The built-in names and the installed ones, each with what it points to."""
    return {**kind.built_in, **_installed(kind.group), **kind.built_in}
