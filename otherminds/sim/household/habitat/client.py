"""A house in Habitat-Sim, from the outside."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import numpy as np

from otherminds.errors import InputError, unknown
from otherminds.sim.household.habitat import process, staging
from otherminds.sim.household.habitat.poses import CAMERAS, MAX_SIZE, Labels, Move, Pose, Shot, Sight
from otherminds.sim.household.habitat.props import Props
from otherminds.sim.household.habitat.stances import stances
from otherminds.sim.household.houses.house import House, Point, Roster
from otherminds.sim.jit import Array

_STEEPEST = math.radians(80)


class Simulator:
    """One house, for one episode. Agents, furniture and things go by their numbers in the roster.

    There is nothing to close. All of a process's simulators share one child, which holds one house at a
    time, so using two by turns is right but slow. If the child dies or hangs, every call raises
    `TransientError`, and the next `Simulator` gets a new child.
    """

    def __init__(self, house: House, roster: Roster | None = None) -> None:
        self.house, self.roster = house, roster or house.roster
        self.labels, self.child = Labels.of(self.roster), process.shared()
        self.poses: list[Pose | None] = []
        """Each agent's, or None for one who is out of the house."""
        self._staged = staging.stage(house, self.roster)
        self._props, self._token = Props(self._staged), object()
        self.stances: dict[str, Pose] = stances(house, self._staged.fixtures, self.ask)
        """By furniture: where on the navmesh one stands to use it, and how one looks to see all it holds."""
        self._props.furnish(self.stances, self.ask)

    def snap(self, points: Array) -> Array:
        """The nearest places that can be walked to. Points are rows of x and y."""
        return np.array(self.ask("snap", points=np.asarray(points, float).tolist())).reshape(-1, 2)

    def distances(self, points: Array, wanted: Array | None = None) -> Array:
        """Points × points: geodesic metres between the snapped points. Pairs not `wanted` are infinite."""
        metres = np.full((len(points), len(points)), np.inf)
        wanted = np.ones(metres.shape, bool) if wanted is None else np.asarray(wanted, bool)
        pairs = np.argwhere(np.triu(wanted | wanted.T))
        lengths = self.ask("distances", points=np.asarray(points, float).tolist(), pairs=pairs.tolist())
        metres[pairs[:, 0], pairs[:, 1]] = metres[pairs[:, 1], pairs[:, 0]] = lengths
        return metres

    def path(self, start: Point, end: Point) -> Array:
        """The corners of the shortest walk between the snapped points, with both ends."""
        return np.array(self.ask("path", start=[*map(float, start)], end=[*map(float, end)]))

    def arrange(self, poses: Sequence[Pose | None], where: Array, ajar: Array) -> None:
        """Say how things stand. It costs no round trip: what has changed goes with the next `look`.

        `where` and `ajar` are the rows WHERE and AJAR of a scene's truth, so a thing is at a piece of
        furniture or at `IN_HAND - agent`. A thing keeps its place on a piece, unless room has to be made.
        """
        self.poses = list(poses)
        self._props.arrange(where, ajar)

    def look(self, shots: Sequence[Shot], moves: Mapping[int, Move] | None = None) -> list[Sight]:
        """Make any agents' moves, which changes `poses`, and then take the shots. It is one round trip."""
        strides = [(agent, move.forward) for agent, move in (moves or {}).items() if move.forward]
        for agent, move in (moves or {}).items():
            x, y, heading, pitch = self._pose(agent)
            pitch = min(max(pitch + move.look, -_STEEPEST), _STEEPEST)
            self.poses[agent] = Pose(x, y, math.remainder(heading + move.turn, math.tau), pitch)
        orders = [self._order(shot) for shot in shots]
        with self.child.lock:
            self._load()
            reply = self.child.call(
                "look", changes=self._props.changes(), poses=self.poses, strides=strides, shots=orders
            )
            sights = [
                Sight(
                    {name: self.child.frame(*place) for name, place in frames.items()},
                    None if counts is None else self.labels.split(counts),
                )
                for frames, counts in reply["sights"]
            ]
        for (agent, _), (x, y) in zip(strides, reply["reached"], strict=True):
            self.poses[agent] = self._pose(agent)._replace(x=x, y=y)
        return sights

    def position(self, thing: int) -> tuple[float, float, float] | None:
        """The middle of a thing that is on or in furniture, as x, y and height."""
        return self._props.position(thing)

    def ask(self, request: str, **details: Any) -> Any:
        """Any request that the child knows, about this house."""
        with self.child.lock:
            self._load()
            return self.child.call(request, **details)

    def __reduce__(self) -> NoReturn:
        raise TypeError(process.UNPICKLABLE)

    def _load(self) -> None:
        if self.child.holds is not self._token:
            self.child.holds = None
            patience = process.OWN_SCENE if self.house.backdrop else process.PATIENCE
            self.child.call("load", patience=patience, **self._staged.manifest())
            self.child.holds = self._token
            self._props.forget()

    def _pose(self, agent: int) -> Pose:
        if agent >= len(self.poses) or (pose := self.poses[agent]) is None:
            raise ValueError(f"Agent {agent} isn't in the house. Give it a pose with `arrange`.")
        return pose

    def _order(self, shot: Shot) -> Shot:
        for camera in shot.cameras:
            if camera not in CAMERAS:
                raise unknown("camera", camera, CAMERAS)
        if not 1 <= shot.size <= MAX_SIZE:
            raise InputError(f"A frame can't be {shot.size} pixels wide. Choose from 1 to {MAX_SIZE}.")
        if shot.pose is None:
            self._pose(shot.agent)
        return shot
