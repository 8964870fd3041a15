# The household's second set of tasks. The first, chores, is in the standard suite.
first_seed: 10000
seeds: 200
scenarios: [household/tidy]
grids:
  - people: [rational]
    assistants: [helper, prior, "helper,talk=never"]
  - people: [noisy, myopic, slow, fickle]
    assistants: [helper]
