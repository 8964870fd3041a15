# Does the assistant need to know whether it faces a goal-directed person or a creature of habit?
#
#   otherminds experiment examples/experiments/routines.yaml --out routines
#   otherminds report routines
name: routines
first_seed: 10000
seeds: 60

scenarios: [construction/routine, household/routine, construction/gather]
assistants: [helper]
toms: [programs, mixture, bayes]
