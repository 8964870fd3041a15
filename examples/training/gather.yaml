# An assistant that learns its own moves in the standard task, from the estimate of `bayes`.
#   otherminds train examples/training/gather.yaml --out learned
#   otherminds run construction/gather --assistant learned --episodes 20
scenario: construction/gather,limit=120  # The usual 240 would fill early rollouts with stand-offs.
people: [rational, rational, rational, rational, rational, noisy, slow, fickle]  # `myopic` is kept out.
tom: bayes
steps: 7_500_000

# The person's progress drowns the assistant's in the shared reward, so it is paid for its own.
rewards: {team: 0, own: 0.5}
network: {memory: 32}
ppo:
  epochs: 1
  minibatches: 8
  learning_rate: 0.002
  gamma: 0.5  # Credit comes on every step, so there is little to wait for.
  gae_lambda: 0.7
  entropy: 0.25
  last_entropy: 0.08
