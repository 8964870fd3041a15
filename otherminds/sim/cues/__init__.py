"""An observer's views as numbers that relate the person to each candidate goal, for a network to read."""
