version: 1
kind: neural
scenarios: corridor.yaml
people: rational
assistants: meddler
population: 2
favourites: 0.5
episodes: 2
ticks: 4
updates: 4
batch: 1
learning_rate: 0.01
network: {width: 2, state: 2, character: 2}
