"""Household episodes that are made to be told as stories, and the questions that they can settle."""
