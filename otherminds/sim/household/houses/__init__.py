"""What never changes in an episode: the house.

`house` is one as plain data, made from the `catalogue` with the geometry of `placing`. `tables` is one as
kernels hold it, with `walks` between its spots as a `body` measures them. `layouts` draws a house, and
`stocking` how things stand in it at the start.
"""
