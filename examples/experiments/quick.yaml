# A first experiment: 2,000 episodes, in a minute or two on two cores.
#
#   otherminds experiment examples/experiments/quick.yaml --out quick
#   otherminds report quick
#
# Every combination is run on every seed. `none` and `oracle` are added, for the report to compare with.
name: quick
seeds: 50

assistants: [helper, random]
toms: [bayes, ../tally.py:Tally]

grids:
  - scenarios: [construction/gather]
    people: [rational, fickle]
  - scenarios: [construction/pair]
    people: [rational, noisy, myopic, slow, fickle]
    options:
      noisy:
        epsilon: [0.1, 0.3]
