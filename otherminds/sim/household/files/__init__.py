"""A household in a file.

`spelling` checks each value, `building` makes the house of them, and `references` resolves what names its
parts. `schema` has a recording's keys.
"""
