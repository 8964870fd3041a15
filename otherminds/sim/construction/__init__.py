"""Construction: a grid of walls and coloured blocks, in full view of everyone.

`world` and `solver` are the way in. Behind them, by job:

- The rules: `board`, `rules`, `goals`, `goal_rows`, `encoding`.
- The cost of an action toward a goal, each built on the last: `fields`, `jobs`, `routes`, `steering`.
- What an assistant can do, and what would come of it: `errands`, `obstructions`, `agenda`, `rollouts`.
- Batches: `batch`, `layouts`, `credit`, and for `bayes` `appraisal`, `gathering`, `sweeps`.
- People as programs: `repertoire`, `deeds`, `landmarks`, `outcomes`, `primer`.
- What networks and language models read: `lookout`, `narrator`.
- Files: `spelling`, `schema`, `derived`.
"""
