"""Paired comparisons of assistants."""
