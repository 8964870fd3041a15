"""User studies: a design, each participant's way through it, and the data."""
