"""Learned policies as agents, and the observations that they share with the environments."""
