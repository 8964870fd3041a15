"""Worlds as pure rules, the episode loop, and the episode format."""
