"""The peer in `habitat.py`: Habitat-Sim drawing given views, with nothing of ours in the loop but the scene.

It runs under Habitat's Python. The first line of its input is a scene, and each later one the views to time.
Each camera takes its own pass, as in `Simulator.step`, but that call's moves and physics are left out.
"""

import json
import math
import sys
import time

import magnum as mn
from child.cameras import Cameras
from child.studio import Studio

manifest, changes, size = json.loads(input())
studio = Studio(None)
floor = studio.load(**manifest)
sim, cast = studio._sim, studio._cast
cast.change(**changes)
for kind in ("rgb", "depth", "semantic"):
    spec = Cameras.spec(kind, (size, size), manifest["agent"]["degrees"])
    spec.uuid = kind
    sim.add_sensor(spec)
rig = sim.get_agent(0).scene_node

for line in sys.stdin:
    steps = json.loads(line)
    began = time.perf_counter()
    for poses, kinds in steps:
        for agent, (x, y, heading, pitch) in enumerate(poses):
            cast.pose(poses, agent, poses[agent])
            rig.translation = mn.Vector3(x, floor + manifest["agent"]["eyes"], y)
            turn = mn.Quaternion.rotation(mn.Rad(-heading - math.pi / 2), mn.Vector3.y_axis())
            rig.rotation = turn * mn.Quaternion.rotation(mn.Rad(pitch), mn.Vector3.x_axis())
            sensors = [sim._sensors[kind] for kind in kinds[agent]]
            # These two loops are `get_sensor_observations`, for one agent's sensors.
            for sensor in sensors:
                sensor.draw_observation()
            for sensor in sensors:
                sensor.get_observation()
    print("seconds", time.perf_counter() - began, flush=True)
