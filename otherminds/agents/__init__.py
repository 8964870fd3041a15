"""Simulated people, the assistant and its baselines."""
