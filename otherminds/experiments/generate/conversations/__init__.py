"""Conversations with hidden thoughts, by the method of ToMATO (arXiv 2501.08838)."""
