"""The Habitat body. On each tick the rules act, everyone moves, and each looks once through their camera."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from otherminds.sim.body import Rig, Views
from otherminds.sim.household.dynamics import rules
from otherminds.sim.household.dynamics.menu import WAIT
from otherminds.sim.household.dynamics.scene import AGENTS, AJAR, SPOT, TRUTH, WHERE, Scene, at
from otherminds.sim.household.embodied import gaze, steering
from otherminds.sim.household.embodied.answers import Answer, Answers, act, awaken, perceive
from otherminds.sim.household.embodied.feet import Feet
from otherminds.sim.household.embodied.recorded import Answering
from otherminds.sim.household.embodied.sight import TOUCHING, takes_in
from otherminds.sim.household.embodied.site import Site
from otherminds.sim.household.habitat.poses import CAMERAS, Move, Pixels, Pose, Shot
from otherminds.sim.household.houses.house import Point
from otherminds.sim.household.houses.tables import ROOM
from otherminds.sim.household.world import Household
from otherminds.sim.jit import Array
from otherminds.sim.view import ASSISTANT, PERSON

Poses = dict[int, Pose]
"""Of those who are in the house."""


class HabitatBody(Answering):
    """`marks` say where some agents start, if not in the middle of their room."""

    def __init__(
        self, world: Household, site: Site, rig: Rig, marks: Mapping[int, Point] | None = None
    ) -> None:
        super().__init__(world, [])
        self._site, self._feet, self._rig, self._marks = site, Feet(world, site), rig, marks or {}
        self.moves = steering.move_names(world) if rig.steered else ()
        self.size, self.labels = rig.frames, site.simulator.labels.total
        self._frames: dict[int, dict[str, Array]] = {}
        self._steered: dict[int, Move] = {}
        self._turns: dict[int, int] = {}
        """For how many ticks on end each has stood about with no sign of the person."""

    def begin(self, start: Scene) -> Scene:
        array, spots = awaken(start), _spots(start.array)
        poses = {agent: self._site.post(agent, spot) for agent, spot in spots.items()}
        poses |= {
            agent: Pose(*self._marks[agent], 0, gaze.LEVEL) for agent in poses.keys() & self._marks.keys()
        }
        for agent, pose in poses.items():
            poses[agent] = gaze.attend(pose, [poses[other][:2] for other in self._company(spots, agent)])
        return self._look(array, poses, set(), [0] * start.count, {})

    def step(self, state: Scene, actions: Sequence[int]) -> Scene:
        house, last, moves, self._steered = self._world.tables, self._given[-1], self._steered, {}
        poses = {agent: answer.pose for agent, answer in enumerate(last) if answer}
        legal = [
            action
            if action and rules.is_legal(house, state.array[agent], state.count, agent, action)
            else WAIT
            for agent, action in enumerate(actions)
        ]
        walking, detours = poses.keys() - moves.keys(), [0] * state.count
        for agent in walking:
            detours[agent] = self._feet.detour(state.array[TRUTH], agent, poses[agent], legal[agent])
        array = act(house, state, actions, detours)

        moved = {
            agent: self._feet.pose(array[TRUTH], agent, poses[agent], legal[agent], detours[agent])
            for agent in walking
        }
        poses |= {agent: pose for agent, pose in moved.items() if pose}
        before, spots, surveyed = _spots(state.array), _spots(array), set()
        for agent, pose in moved.items():
            turns = self._turns.pop(agent, 0)
            arrived = spots[agent] != before[agent] and spots[agent] not in self._world.pieces
            if pose is None:
                poses[agent] = self._idle(agent, poses, spots, legal, turns)
            if arrived or self._turns.get(agent, 0) >= gaze.TURNS:
                surveyed.add(agent)
        return self._look(array, poses, surveyed, detours, moves)

    def frames(self, agent: int) -> dict[str, Array]:
        return self._frames[agent]

    def views(self, state: Scene, agents: Iterable[int], size: int) -> Views:
        return self._site.views(state, agents, size)

    def legal_moves(self, state: Scene, agent: int) -> Array:
        mask = np.ones(len(self.moves), np.int8)
        for move in range(self.moves.index("interact"), len(self.moves)):
            action = steering.action_of(self._world, self._site.simulator, state, agent, self.moves[move])
            mask[move] = action != WAIT
        return mask

    def steer(self, state: Scene, agent: int, move: int) -> int:
        self._steered[agent] = steering.MOVES[self.moves[move]]
        return steering.action_of(self._world, self._site.simulator, state, agent, self.moves[move])

    def _company(self, spots: Mapping[int, int], agent: int) -> list[int]:
        sight = self._world.tables.sight[spots[agent]]
        return [other for other, spot in spots.items() if other != agent and sight[spot]]

    def _idle(
        self, agent: int, poses: Poses, spots: Mapping[int, int], actions: Sequence[int], turns: int
    ) -> Pose:
        """Talk turns every head. Otherwise people at furniture stay absorbed in it."""
        company, last = self._company(spots, agent), self._given[-1][agent]
        assert last is not None
        speaking = [other for other in company if self._world.speaks(actions[other])]
        if agent != ASSISTANT and spots[agent] in self._world.pieces and not speaking:
            post = self._site.post(agent, spots[agent])
            if math.dist(post[:2], poses[agent][:2]) < TOUCHING:
                return post
        heard = [other for other in company if actions[other] != WAIT]
        kept = [
            other
            for other in company
            if other in last.agents and (heard or (agent, other) == (ASSISTANT, PERSON))
        ]
        if PERSON not in heard + kept:
            self._turns[agent] = turns + 1
        points = [poses[other][:2] for other in speaking + heard + kept]
        return gaze.attend(poses[agent], points) if points else gaze.look_round(poses[agent])

    def _look(
        self, array: Array, poses: Poses, surveyed: set[int], detours: Sequence[int], moves: dict[int, Move]
    ) -> Scene:
        simulator = self._site.simulator
        size, everyone, spots = self._rig.frames, range(len(array) - 1), _spots(array)
        shots = [
            Shot(agent, CAMERAS, size) if size and agent in self._rig.agents else Shot(agent)
            for agent in poses
        ]
        simulator.arrange([poses.get(agent) for agent in everyone], array[TRUTH, WHERE], array[TRUTH, AJAR])
        sights = simulator.look(shots, moves)
        reached = {agent: pose for agent, pose in enumerate(simulator.poses) if pose}
        for agent in moves:
            last = int(self._world.tables.spots[spots[agent], ROOM])
            room = steering.room_at(self._world, reached[agent], last)
            if agent == ASSISTANT and self._world.rooms[room].private:  # It stops at the door, as at a wall.
                if moves[agent].forward:
                    return self._look(array, poses, surveyed, detours, moves | {agent: Move()})
                room = last
            spots[agent] = steering.spot_at(self._world, reached[agent], room)
        answers: dict[int, Answer] = {}
        for agent, sight in zip(poses, sights, strict=True):
            assert sight.pixels is not None
            answer = self._answer(array[TRUTH], agent, spots[agent], reached, sight.pixels)
            answers[agent] = answer._replace(surveyed=agent in surveyed, detour=detours[agent])
            self._frames[agent] = sight.frames
        given: Answers = tuple(map(answers.get, everyone))
        self._given.append(given)
        return perceive(self._world.tables, array, given)

    def _answer(self, truth: Array, agent: int, spot: int, poses: Poses, pixels: Pixels) -> Answer:
        """Nobody is sure of a piece while any of its things is hidden, unless they stand at it to search."""
        pose, pieces = poses[agent], self._world.pieces
        furniture, things = (counts.nonzero()[0].tolist() for counts in (pixels.furniture, pixels.things))
        hiding = set(truth[WHERE, : len(pixels.things)][pixels.things == 0].tolist())
        searched = [piece for piece in furniture if piece not in hiding and takes_in(pose, pieces[piece])]
        if spot in pieces and pose == self._site.post(agent, spot):
            furniture = sorted({*furniture, spot})
            if truth[AJAR, spot] or not pieces[spot].container:
                searched = sorted({*searched, spot})
        near = (
            other
            for other in poses
            if pixels.agents[other] or math.dist(poses[other][:2], pose[:2]) < TOUCHING
        )
        others = tuple(other for other in near if other != agent)
        return Answer(_rounded(pose), spot, others, tuple(furniture), tuple(searched), tuple(things))


def _spots(array: Array) -> dict[int, int]:
    """Of those who are in the house."""
    spots = array[TRUTH, AGENTS, at(0, SPOT) : at(len(array) - 1, SPOT) : at(1, 0)].tolist()
    return {agent: spot for agent, spot in enumerate(spots) if spot >= 0}


def _rounded(pose: Pose) -> Pose:
    x, y, heading, pitch = pose
    return Pose(round(x, 3), round(y, 3), round(math.remainder(heading, math.tau), 4), round(pitch, 4))
