# A first experiment, of about a minute on two cores:
#
#   otherminds experiment examples/experiments/quick.yaml --out quick
#   otherminds report quick
#
# Every combination is run on every seed. So are `none` and `oracle`, which the report compares with.
name: quick
seeds: 100

scenarios: [construction/pair]
people: [rational, noisy, slow, myopic]
assistants: [helper]
toms: [bayes, ../tally.py:Tally]

options:
  noisy:
    epsilon: [0.1, 0.3]
