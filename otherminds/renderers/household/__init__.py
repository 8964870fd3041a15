"""The household as a floor plan."""
