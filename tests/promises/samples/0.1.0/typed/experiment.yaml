version: 1
name: corridor
revision: 2
scenarios: corridor.yaml
people: noisy
assistants: "helper,budget=100"
toms: bayes
options:
  noisy: {epsilon: [0.1]}
seeds: 2
first_seed: 3
recordings: smallest.jsonl
per_step: true
files: questions.jsonl
timeout: 600
threads: 1
