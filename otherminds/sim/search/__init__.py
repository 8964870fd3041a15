"""Beliefs, costs and errands for a plain Python world, found by searching its rules."""
