"""The state, and how it changes.

`scene` is the state, which a `setting` gives by name and `encoding` as numbers. `rules` steps it, by the
actions on the `menu`, with `speech` for statements and `overlooking` for what a camera misses. `goals` says
when the person is done.
"""
