version: 1
world: construction
map: |
  #########
  #0.g...r#
  #.......#
  #1.b.g.2#
  #.y...p.#
  #########
zones:
  shed: {x: 1, y: 1, width: 2, height: 2}
  yard: {x: 5, y: 1, width: 2, height: 2}
goals:
  - {pair: [green, red], weight: 2}
  - {gather: [green, red], zone: shed}
  - {stock: [{colour: blue, count: 1, zone: shed}, {colour: red, count: 1, zone: yard}]}
  - {build: [gb], name: hut, zone: yard}
limit: 90
cast:
  person: noisy,epsilon=0.1
  assistant: helper,budget=200
  others:
    - {person: slow, goal: {pair: [yellow, pink]}}
