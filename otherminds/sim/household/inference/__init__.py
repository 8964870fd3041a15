"""What an observer makes of what it can't see.

`beliefs` goes from a memory to where things may be. `swarm` has the particles of `bayes`, which `reconcile`
holds up to each view, with a model of the `housemate`. `sightings` says who saw what. `lookout` and
`accounts` give a network its cues.
"""
