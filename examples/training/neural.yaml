# The ToM module `neural`, trained on simulated people.
#
#   otherminds train examples/training/neural.yaml --out reader
#   otherminds run construction/gather --tom neural,checkpoint=reader
kind: neural
scenarios: construction/gather
people: [rational, noisy, myopic, slow, fickle]
assistants: meddler  # Its errands are for goals picked at random, so they give nothing away.
population: 1600
updates: 2400
