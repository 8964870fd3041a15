"""Theory-of-mind modules, and the model of a person that they invert."""
