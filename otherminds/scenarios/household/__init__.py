"""Scenarios of the household."""
