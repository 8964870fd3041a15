"""A small language of behaviour, shared by every world. `otherminds.programs` has its public names.

- Its syntax: `language`, and `code` as kernels hold it.
- Running it: the `machine`, by a `performer`, in compiled `rollouts` or in `solitude`.
- What a world lends it: a `repertoire`, or else the `plain` one, and a `primer` for programs in Python.
- Showing it: `wording`, and a `listing` in Python, which runs on the `runtime`.
"""
