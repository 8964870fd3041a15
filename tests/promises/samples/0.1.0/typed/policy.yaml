version: 1
kind: policy
scenario: corridor.yaml
people: [rational, noisy]
tom: bayes
errands: true
steps: 96
seed: 1
save_every: 2
rewards: {team: 10, shaped: true, own: 1}
auxiliary: {goal: 0.1, belief: 0, action: 0.1}
network: {context: 2, memory: 2, glimpses: 1, cells: 2, width: 2, depth: 1}
ppo: {envs: 2, horizon: 12, epochs: 1, minibatches: 1, learning_rate: 0.2}
