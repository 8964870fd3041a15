version: 1
name: small
consent: May we keep your moves?
instructions: [One page., And another.]
scenario: construction/gather,size=10,limit=5
games: 1
seed: 30000
practice:
  - {assistant: none, games: 1, instructions: Practise first.}
conditions:
  - {name: helped, role: person, assistant: "helper,budget=100", tom: bayes, panel: true, real_time: false}
  - name: watching
    role: spectator
    person: rational
    assistant: none
    pace: 0.25
    pauses: [{ask: goal, after: [2], choices: 4}, {ask: next, after: 2, times: 2}]
ratings:
  - {name: fun, question: It was fun., points: 5, low: Not at all, high: Very, after: condition, conditions: [helped]}
debrief: Thank you.
