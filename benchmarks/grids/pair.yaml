# A task too short to help with, where the test is to do no harm.
first_seed: 10000
seeds: 200
scenarios: [construction/pair]
grids:
  - people: [rational]
    assistants: [helper, prior, nearest, random]
  - people: [noisy, myopic, slow, fickle]
    assistants: [helper]
