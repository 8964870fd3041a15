# When should the assistant speak? `python benchmarks/talk.py DIR` prints the paired differences.
first_seed: 10000
seeds: 200
scenarios: [household/chores]
assistants: [helper, "helper,talk=never", "helper,talk=ask first", "helper,talk=tell all"]
