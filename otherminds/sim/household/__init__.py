"""The household: rooms, furniture and things, of which each agent sees only a part.

`world` and `solver` are the way in, and `words` and `narrator` put things into words. Behind them, by job:

- `houses`: what never changes, and how one is drawn.
- `dynamics`: the state, the rules and the goals.
- `planning`: costs, errands and rollouts.
- `inference`: beliefs, particles and cues.
- `programs`: people as programs.
- `batches`: many episodes in one kernel.
- `files`: house files and recordings.
- `embodied` and `habitat`: a real body, and the simulator behind it.
"""
