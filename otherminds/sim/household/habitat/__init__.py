"""A house in Habitat-Sim. `client.Simulator` is the way in, and `child` is what runs in Habitat's process."""
