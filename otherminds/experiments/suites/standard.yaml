# The suite behind the README's table. To run a ToM module of your own beside its baselines:
#
#   otherminds experiment standard --tom mine.py:MyMind --out results
#
# Papers cite it by its revision, so any change to the lines below raises that.
name: standard
revision: 1
first_seed: 10000
seeds: 200

scenarios: [construction/gather, construction/blueprint, household/chores]
toms: [bayes]
grids:
  - people: [rational]
    assistants: [helper, prior, nearest, random]
    toms: [bayes, programs, mixture, ngram]
  - people: [noisy, myopic, slow, fickle]
    assistants: [helper]
