"""People as programs.

The `repertoire` lists the verbs, `deeds` turns them into actions, and `senses` is what a program can read.
`outcomes` finds the chore that one amounts to. `primer` is for programs in Python.
"""
