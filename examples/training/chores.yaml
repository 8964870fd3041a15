# An assistant that chooses errands in the household. It has no ToM module: it learns to guess the goal itself.
#   otherminds train examples/training/chores.yaml --out housekeeper
#   otherminds run household/chores --assistant housekeeper --episodes 20
scenario: household/chores
people: [rational, rational, noisy, slow]
errands: true
steps: 1_200_000

rewards: {team: 0, own: 0.5}
auxiliary: {goal: 1}
network: {context: 64, memory: 64, depth: 1}
ppo:
  envs: 128
  horizon: 32
  epochs: 1
  minibatches: 8
  learning_rate: 0.003
  gamma: 0.85
  gae_lambda: 0.9
  entropy: 0.04
  last_entropy: 0.01
