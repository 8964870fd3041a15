# A small `neural` for the household. `moved` shows it people whose beliefs are false.
#
#   otherminds train examples/training/neural-house.yaml --out house-reader
#   otherminds run household/chores --tom neural,checkpoint=house-reader
kind: neural
scenarios: [household/chores, household/moved]
people: [rational, noisy, myopic]
population: 900
episodes: 2
ticks: 48
updates: 1200
