# A scenario of your own. Try it with:  otherminds run examples/workshop.yaml --gif workshop.gif
# Every key is described in docs/files.md.
version: 1

# '#' is a wall and '.' floor. 0 is the person and 1 the assistant.
# Letters are blocks: green, blue, red and yellow.
# The yellow block jams the door: nobody can carry anything through until it is moved.
map: |
  #############
  #...#.......#
  #...#..g..b.#
  #...#.......#
  #...y...0...#
  #...#.....g.#
  #.r.#..b....#
  #...#.1.....#
  #...#.......#
  #############

# x and y count from 0, at the top left.
zones:
  store: {x: 1, y: 1, width: 2, height: 2}
  bench: {x: 10, y: 7, width: 2, height: 2}

# The person wants one of these, and the assistant has to work out which.
goals:
  - gather: [green, blue]   # A goal for each colour in each zone, which makes four.
    zone: [store, bench]
  - build:
      - g.
      - bb
    name: stool
    zone: bench
    weight: 2               # Twice as likely as any other.
  - pair: [red, green]

cast:
  person: rational          # Or, say: noisy,epsilon=0.2
  assistant: helper
