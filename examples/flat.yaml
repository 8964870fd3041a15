# A small flat. Run it with: otherminds run examples/flat.yaml
# Every key is described in docs/files.md.
# Lengths are in metres. x runs right and y down, and a rectangle is given by its top left corner.
world: household

rooms:
  - {name: kitchen, x: 0, y: 0, width: 4, depth: 4}
  - {name: living room, x: 4, y: 0, width: 5.5, depth: 4}
  - {name: hall, x: 0, y: 4, width: 6, depth: 2.5}
  - {name: bedroom, x: 6, y: 4, width: 3.5, depth: 4, private: true}  # The assistant can't enter.

doors:
  - [kitchen, living room]  # In the middle of their wall.
  - [kitchen, hall]
  - {rooms: [hall, bedroom], at: [6, 5]}

furniture:  # The catalogue knows these kinds. A piece with no x and y goes along a wall.
  - {name: counter, room: kitchen}
  - {name: sink, room: kitchen}
  - {name: cupboard, room: kitchen}
  - {name: drawer, room: kitchen}
  - {name: sofa, room: living room}
  - {name: table, kind: dining table, room: living room, x: 6.5, y: 1.5}
  - {name: piano, room: living room, width: 1.5, depth: 0.6, height: 1.2}  # A kind of our own.
  - {name: hall table, room: hall}
  - {name: closet, room: hall, open: true}
  - {name: nightstand, room: bedroom}

things:
  - {name: mug, place: piano}  # Dirty and empty, since it lists no conditions.
  - {name: plate, place: cupboard, conditions: [clean]}
  - {name: biscuits, place: cupboard}
  - {name: book, place: hall table}
  - {name: blanket, place: closet}
  - {name: radio, place: counter}
  - {name: keys, place: drawer}
  - {name: diary, place: nightstand, private: true}  # The assistant can't say where it is.
  - {name: sheet music, place: closet, size: [0.23, 0.3, 0.01], usual: [piano, closet]}

agents:
  person:
    room: living room
    remembers: {keys: hall table}  # A false belief. The rest of what they know is drawn for each seed.
  assistant:
    room: kitchen
    remembers: {keys: drawer}

goals:  # Each name finishes "I want to ...".
  - name: have tea
    weight: 2
    demands:
      - {thing: mug, place: table, conditions: [clean, filled]}
      - {thing: plate, place: table}
      - {thing: biscuits, place: table}
  - name: read on the sofa
    demands:
      - {thing: book, place: sofa}
      - {thing: blanket, place: sofa}
      - {thing: radio, place: table, conditions: [on]}
  - name: play the piano
    demands: {thing: sheet music, place: piano}
  - name: go out
    demands: {thing: keys, place: hand}
