"""The household's know-how, as plain Python in front of the kernels. A belief is a `Memory`."""

import copy
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Self, cast

import numpy as np

from otherminds.errors import unknown
from otherminds.sim.household import words
from otherminds.sim.household.dynamics.goals import THING
from otherminds.sim.household.dynamics.scene import (
    AGENTS,
    AJAR,
    CONDITION,
    HOUSEMATE,
    IN_HAND,
    LOOKED,
    LOST,
    MET,
    SPOT,
    TICK,
    TRUTH,
    WHEN,
    WHERE,
    Memory,
    Scene,
    at,
    blank_scene,
)
from otherminds.sim.household.houses.tables import TICKS
from otherminds.sim.household.inference import beliefs
from otherminds.sim.household.inference.swarm import HouseSwarm
from otherminds.sim.household.planning import aims, costs, pursuits, rollouts
from otherminds.sim.household.planning.agenda import HouseAgenda
from otherminds.sim.household.planning.errands import following, list_errands, list_obstructions, run_errand
from otherminds.sim.household.programs.repertoire import HouseRepertoire
from otherminds.sim.jit import Array
from otherminds.sim.programs.performer import Performer
from otherminds.sim.rollout import Helping, Trial
from otherminds.sim.seeker import Seeker
from otherminds.sim.solver import Errand
from otherminds.sim.unseen import SamplingSolver
from otherminds.sim.view import Goal, View

if TYPE_CHECKING:
    from otherminds.sim.household.world import Household

_NOBODY = np.empty(0, np.int32)
"""The visits of a pilot who doesn't count them."""
_CASES = 4


class HousePilot:
    def __init__(self, world: "Household", myopic: bool) -> None:
        self._world = world
        self.visits = np.zeros(len(world.tables.spots) + 2, np.int32) if myopic else _NOBODY

    def costs(self, belief: Memory, goal: Goal) -> Array:
        house, (answer, rows) = self._world.tables, self._world.compiled(goal)
        out, space = np.empty(len(house.actions)), aims.workspace(house, len(rows))
        costs.pursue(house, belief.array, belief.count, belief.agent, rows, answer, self.visits, space, out)
        return out

    def errand_costs(self, belief: Memory, errand: Errand) -> Array | None:
        house, out = self._world.tables, np.empty(len(self._world.actions))
        going = run_errand(
            house,
            belief.array,
            belief.count,
            belief.agent,
            errand.detail,
            _NOBODY,
            aims.workspace(house, 1),
            out,
        )
        return out if going else None

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.visits = self.visits.copy()
        return twin


class HouseSolver(SamplingSolver):
    world: "Household"
    budget, revealing, bout = 5000, rollouts.REVEALING, 40

    def whereabouts(self, belief: Memory, thing: str) -> dict[str, float]:
        """Where the belief takes a thing to be, likeliest first: a piece of furniture, or who holds it."""
        names = [item.name for item in self.world.house.things]
        if thing not in names:
            raise unknown("thing", thing, names)
        number, odds = self.world.roster.things.index(thing), np.empty(len(self.world.roster.furniture))
        if (place := belief.array[WHERE, number]) <= IN_HAND:
            return {str(words.place_name(self.world, place)): 1.0}
        beliefs.chances(self.world.tables, belief.array, number, odds, False)
        return {
            self.world.roster.furniture[i]: float(odds[i])
            for i in np.argsort(-odds, kind="stable")
            if odds[i]
        }

    def suppositions(self, belief: Memory, goal: Goal) -> tuple[int, ...]:
        """The likeliest place of each thing that the goal names."""
        places, odds = [], np.empty(len(self.world.roster.furniture))
        for thing in dict.fromkeys(self.world.compiled(goal)[1][:, THING].tolist()):
            if (place := belief.array[WHERE, thing]) > IN_HAND:
                beliefs.chances(self.world.tables, belief.array, thing, odds, False)
                place = odds.argmax()
            places.append(int(place))
        return tuple(places)

    def believe(self, belief: Memory | None, view: View) -> Memory | Scene:
        return view.percept

    def possibilities(self, belief: Memory | Scene) -> Sequence[tuple[Scene, float]]:
        rng = np.random.default_rng(0)
        return [(self.imagine(belief, rng), 1 / _CASES) for _ in range(_CASES)]

    def sketch(self, belief: Memory) -> Scene:
        return Scene(np.repeat(belief.array[None], belief.count + 1, axis=0))

    def imagine(self, belief: Memory | Scene, rng: np.random.Generator) -> Scene:
        if isinstance(belief, Scene):
            return belief
        scene, odds = (
            blank_scene(belief.count, belief.array.shape[1]),
            np.empty(len(self.world.roster.furniture)),
        )
        draws = rng.integers(2**63, size=4, dtype=np.uint64)
        beliefs.imagine(self.world.tables, belief.array, belief.agent, self.world.recall, draws, odds, scene)
        return Scene(scene)

    def implant(self, state: Scene, agent: int, belief: Memory) -> Scene:
        array = state.array.copy()
        array[agent] = belief.array
        return Scene(array)

    def glimpse(self, belief: Memory | Scene, view: View) -> Memory:
        theirs, mine = view.percept.array, belief.array[TRUTH] if isinstance(belief, Scene) else belief.array
        sheet, unseen = theirs.copy(), theirs[WHEN] != theirs[AGENTS, TICK]
        for row in (WHERE, CONDITION, WHEN):
            sheet[row, unseen] = mine[row, unseen]
        sheet[LOOKED] = np.maximum(sheet[LOOKED], mine[LOOKED])
        return Memory(sheet, view.percept.agent, view.percept.count)

    def pool(self, belief: Memory, other: Memory) -> Memory:
        sheet, theirs = belief.array.copy(), other.array
        newer = (theirs[WHEN] > sheet[WHEN]) & ((theirs[WHERE] >= 0) | (theirs[WHERE] <= IN_HAND))
        # A thing is dated by when it was missed, which is later than when they put it away. So, as with
        # being told, their older news counts unless one has looked there since.
        unchecked = sheet[LOOKED, theirs[WHERE].clip(0)] <= theirs[WHEN]
        newer |= (sheet[WHERE] == LOST) & (theirs[WHERE] >= 0) & unchecked
        for row in (WHERE, CONDITION, WHEN):
            sheet[row, newer] = theirs[row, newer]
        # What they don't hold now is no longer in their hand, and where they looked last they know best.
        dropped = (sheet[WHERE] == IN_HAND - other.agent) & ~newer & (theirs[WHERE] != IN_HAND - other.agent)
        sheet[WHERE, dropped] = theirs[WHERE, dropped]
        sheet[AJAR] = np.where(theirs[LOOKED] > sheet[LOOKED], theirs[AJAR], sheet[AJAR])
        sheet[LOOKED] = np.maximum(sheet[LOOKED], theirs[LOOKED])
        body = slice(at(other.agent, SPOT), at(other.agent, MET) + 1)
        sheet[AGENTS, body] = theirs[AGENTS, body]
        return Memory(sheet, belief.agent, belief.count)

    def bystander(self, view: View) -> int | None:
        return HOUSEMATE if view.percept.count > HOUSEMATE else None

    def swarm(
        self, goals: Sequence[Goal], view: View, size: int, lapse: float, rng: np.random.Generator
    ) -> HouseSwarm:
        return HouseSwarm(self.world, goals, view, size, lapse, rng)

    def costs_toward(self, goals: Sequence[Goal], agent: int) -> Callable[[Memory], Array]:
        return partial(self._costs, tuple(goals), agent)

    def steps_left(self, state: Scene, goal: Goal) -> float:
        return pursuits.steps_left(self.world.tables, state.array[TRUTH], self.world.compiled(goal)[1])

    def pilot(self, agent: int, myopic: bool = False) -> HousePilot:
        return HousePilot(self.world, myopic)

    def errands(self, belief: Memory, agent: int, goals: Sequence[Goal]) -> list[Errand]:
        return list_errands(self.world, belief, goals)

    def obstructions(self, belief: Memory, agent: int, goals: Sequence[Goal]) -> list[Errand]:
        return list_obstructions(self.world, belief, goals)

    @cached_property
    def repertoire(self) -> HouseRepertoire:
        return HouseRepertoire(self.world)

    def agenda(self, goals: Sequence[Goal], agent: int) -> HouseAgenda:
        return HouseAgenda(self.world, goals, agent)

    def standby(self, errands: Sequence[Errand]) -> Errand:
        """Goals show only to one who is there to see or to ask."""
        return next((errand for errand in errands if errand.asks), errands[1])

    def vigil(self, belief: Memory) -> Errand:
        return following(belief)

    def nearness(self, belief: Memory | Scene, agent: int, goals: Sequence[Goal]) -> Array:
        sheet = belief.array[TRUTH] if isinstance(belief, Scene) else belief.array
        ticks = self.world.tables.ways[0, TICKS, sheet[AGENTS, at(agent, SPOT)]]
        away = np.where(
            sheet[WHERE] >= 0,
            ticks[sheet[WHERE].clip(0)],
            np.where(sheet[WHERE] == IN_HAND - agent, -1, np.inf),
        )
        return np.array([away[self.world.compiled(goal)[1][:, THING]].min() for goal in goals])

    def forecast(
        self, trial: Trial, helping: Helping, errands: Sequence[Errand], delays: Sequence[int]
    ) -> Array:
        person, house = trial.person, self.world.tables
        act = self.repertoire.act(person) if type(person) is Performer else None
        seeker = person if isinstance(person, Seeker) and type(person).act is Seeker.act else None
        if act is None and seeker is None:
            return super().forecast(trial, helping, errands, delays)
        start, (answer, rows) = (
            self.implant(trial.state, helping.agent, helping.belief),
            self.world.compiled(trial.goal),
        )
        visits, steps = cast(HousePilot, seeker.pilot).visits if seeker else _NOBODY, np.empty(len(errands))
        spare = (
            np.empty_like(start.array),
            visits.copy(),
            np.empty(len(house.actions)),
            np.empty(start.count, np.int64),
            np.empty(4, np.uint64),
        )
        rollouts.forecast(
            house,
            start.array,
            rows,
            answer,
            np.array(seeker.traits if seeker else (), float),
            act,
            visits,
            trial.seed,
            helping.agent,
            helping.hinders_for,
            np.array([errand.detail for errand in errands]),
            (errands[0] if helping.hinders_for else self.standby(errands)).detail,
            np.array([trial.goal in errand.serves for errand in errands]),
            np.array(delays, np.int64),
            self.horizon(trial),
            aims.workspace(house, len(rows)),
            spare,
            steps,
        )
        return steps

    def _costs(self, goals: Sequence[Goal], agent: int, belief: Memory | Scene) -> Array:
        """The agent's own belief, or else the observer's, which the agent is then taken to share."""
        if isinstance(belief, Scene) or belief.agent != agent:
            belief = self.glimpse(belief, self.world.view(self.possibilities(belief)[0][0], agent))
        pilot = self.pilot(agent)
        return np.array([pilot.costs(belief, goal) for goal in goals])
