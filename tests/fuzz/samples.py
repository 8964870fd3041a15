"""Files that are right, as trees. Between them they use most keys, but none names a language model."""

from pathlib import Path
from unittest.mock import patch

import yaml

from otherminds import Lineup, load_scenario, record
from otherminds.sim.household.habitat import client, process
from tests.flatland import Flatland

EXAMPLES = Path(__file__).parents[2] / "examples"

SCENARIOS = """
version: 1
world: construction
map: ["#######", "#0.g.r#", "#.....#", "#1b.g2#", "#######"]
zones: {shed: {x: 1, y: 1, width: 2, height: 2}, yard: {x: 4, y: 2, width: 2, height: 1}}
goals:
  - {pair: [green, red], weight: 2}
  - {gather: [green], zone: [shed]}
  - {stock: [{colour: red, count: 1, zone: shed}, {colour: blue, count: 1, zone: yard}]}
  - {build: [gb], name: hut, zone: yard}
limit: 90
cast: {person: "noisy,epsilon=0.2", assistant: random, others: [{person: slow, goal: {pair: [red, blue]}}]}
---
map: "0g..\\n..b."
goals: {pair: [green, blue]}
"""
HOUSES = """
rooms:
  - {name: kitchen, x: 0, y: 0, width: 4, depth: 4}
  - {name: study, x: 4, y: 0, width: 3, depth: 4, private: true}
doors: [{rooms: [kitchen, study], at: [4, 2]}]
furniture:
  - {name: cupboard, room: kitchen, open: true}
  - {name: sink, room: kitchen, tap: true, container: false}
  - {name: bench, kind: desk, room: study, x: 5, y: 0, width: 1, depth: 0.5, height: 1, stand: [5.5, 1]}
things:
  - {name: mug, place: cupboard, conditions: [clean], usual: [sink]}
  - {name: torch, place: bench, size: [0.1, 0.1, 0.1], can_be: ["on"], private: true}
agents: {person: {room: study, remembers: {mug: sink}}, assistant: kitchen, housemate: kitchen}
goals:
  - {name: drink, weight: 2, demands: [{thing: mug, place: bench, conditions: [filled]}]}
  - {name: see, demands: {thing: torch, place: hand}}
familiar: 0.5
mapped: 0.5
guessing: 0.5
attitude: hindering
lying: true
limit: 50
cast: {assistant: "helper,budget=100"}
---
rooms: [{name: kitchen, x: 0, y: 0, width: 4, depth: 4}]
furniture: [{name: cupboard, room: kitchen}, {name: counter, room: kitchen}]
things: [{name: mug, place: cupboard}, {name: apple, place: counter}]
agents: {housemate: null, guest: kitchen}
goals: [{name: eat, tastes: {apple: 30, mug: 5}}]
scene: {path: flat.glb, up: z, floor: 0, added: [counter]}
cast:
  assistant: random
  others: [{person: myopic, goal: {name: tidy, demands: {thing: mug, place: counter}}}]
"""
EXPERIMENTS = """
version: 1
name: trial
revision: 1
seeds: 2
first_seed: 5
scenarios: ["construction/pair,size=8"]
assistants: [helper, random]
toms: [bayes, ngram]
options: {bayes: {lapse: [0.1, 0.2]}}
grids: [{people: [rational, noisy], options: {noisy: {epsilon: [0.1]}}}, {scenarios: household/moved}]
per_step: true
timeout: 5
threads: 1
---
recordings: [runs.jsonl]
files: [runs.jsonl]
world: construction
toms: bayes
"""
STUDIES = """
version: 1
name: trial
consent: May we?
instructions: [Play.]
scenario: construction/pair,size=8
games: 1
seed: 5
practice: [{assistant: none, games: 1, real_time: true, pace: 0.5}]
conditions:
  - {name: helped, assistant: helper, tom: bayes, panel: true}
  - {name: watching, role: spectator, person: noisy, pauses: [{ask: goal, after: [2], times: 1, choices: 3}]}
ratings: [{name: effort, question: Hard, low: a, high: b, points: 5, after: game, conditions: [helped]}]
debrief: Thanks.
"""
TRAININGS = """
kind: policy
scenario: construction/pair
people: [rational]
tom: bayes
steps: 1e3
save_every: 10
curriculum: [{people: noisy, success: 0.5, length: 9}]
rewards: {team: 0, own: 0.5}
auxiliary: {goal: 1}
network: {memory: 8}
ppo: {envs: 8, minibatches: 2, gamma: 0.5}
---
{kind: neural, scenarios: construction/pair, population: 9, ticks: 8, batch: 2, network: {width: 8}, seed: 1}
---
{kind: clone, scenario: construction/pair, recordings: runs.jsonl, played_by: human, updates: 3, version: 1}
---
{kind: weak-to-strong, model: tiny, scenarios: [household/chores], episodes: 3, choices: 2, rank: 2}
"""


def trees(text):
    return list(yaml.safe_load_all(text))


def played(scenario, steps=5, **cast):
    """A lineup, and an episode of it that is under way."""
    lineup = Lineup(load_scenario(scenario), **cast)
    return lineup, stepped(lineup.episode(0), steps)


def stepped(episode, steps):
    while episode.tick < steps and not episode.over:
        episode.step()
    return episode


def recorded(text, folder):
    """An episode of each scenario file in the text, with the keys that such runs leave out."""
    lines = []
    for tree in trees(text):
        (folder / "sample.yaml").write_text(yaml.safe_dump(tree), "utf-8")
        line = record(played(folder / "sample.yaml", 8)[1], scenario="sample", cast={})
        lines.append(line | {"person": "Zoé", "opening": 1, "denials": [{"tick": 1, "goal": 0}]})
    return lines


def embodied():
    with patch.object(client, "Simulator", Flatland), patch.object(process, "shared", lambda: None):
        return record(played(f"{EXAMPLES / 'flat.yaml'},body=habitat", 3, assistant="random")[1])
