"""A house in Habitat-Sim. `client.Simulator` is the way in, and `poses` has what it is asked and answers.

- Habitat's process: `interpreter` finds it, `process` talks to it, and `child` is what runs in it.
- From a house to a scene: `staging`, with `assets` for its files, and `stances` for where one stands.
- The meshes: `shapes` and `models` are the parts of `shell`, `decor`, `ornaments`, `surfaces`, `containers`,
  `things` and `figures`.
- Where things lie: `props`, `shelving`.
- Checking and charting a scene: `inspection`, `scouting`.
"""
