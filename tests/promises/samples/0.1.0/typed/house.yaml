version: 1
world: household
rooms:
  - {name: kitchen, x: 0, y: 0, width: 4, depth: 4}
  - {name: study, x: 4, y: 0, width: 3, depth: 4}
  - {name: bedroom, x: 0, y: 4, width: 4, depth: 3, private: true}
doors:
  - [kitchen, study]
  - {rooms: [kitchen, bedroom], at: [2, 4]}
furniture:
  - {name: cupboard, room: kitchen, open: false}
  - {name: sink, room: kitchen, tap: true}
  - {name: bureau, kind: desk, room: study, x: 5.2, y: 0.1, stand: [5.8, 1.4]}
  - {name: chest, room: bedroom, width: 1, depth: 0.5, height: 0.6, container: true}
things:
  - {name: mug, place: cupboard, conditions: [clean]}
  - {name: lamp, place: bureau, size: [0.2, 0.2, 0.3], usual: [desk], can_be: [on]}
  - {name: journal, kind: diary, place: chest, private: true}
agents:
  person: {room: study, remembers: {mug: bureau, lamp: null}}
  assistant: kitchen
  housemate: {room: kitchen}
goals:
  - {name: have tea, weight: 2, demands: {thing: mug, place: bureau, conditions: [clean, filled]}}
  - {name: carry a light, demands: [{thing: lamp, place: hand, conditions: [on]}]}
  - {name: pick something up, tastes: {mug: 18, lamp: 6}}
familiar: 0.5
mapped: 0.9
guessing: 0.2
attitude: indifferent
lying: true
limit: 80
cast: {person: rational, assistant: "helper,budget=200"}
