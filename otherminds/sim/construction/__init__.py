"""Construction: a grid of walls and coloured blocks, in full view of everyone."""
