version: 1
kind: clone
scenario: corridor.yaml
recordings: ../written/corridor.jsonl
played_by: rational
updates: 4
batch: 4
learning_rate: 0.3
weight_decay: 0.1
network: {context: 2, glimpses: 0, width: 2, depth: 1}
