"""Scenarios of the Construction world."""
