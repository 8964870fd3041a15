# A first experiment: 2,000 episodes, in about a minute on two cores.
#
#   otherminds experiment examples/experiments/quick.yaml --out quick
#   otherminds report quick
#
# Every combination is run on every seed. So are `none` and `oracle`, which the report compares with.
name: quick
seeds: 100

scenarios: [construction/gather]
people: [rational, noisy, fickle]
assistants: [helper, random]
toms: [bayes, ../tally.py:Tally]

options:
  noisy:
    epsilon: [0.1, 0.3]
