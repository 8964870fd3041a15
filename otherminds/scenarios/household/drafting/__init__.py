"""Drafting a house file from a user's Habitat scene."""
