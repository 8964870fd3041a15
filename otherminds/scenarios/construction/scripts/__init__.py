"""People who follow a script in Construction, and the scenario in which they are watched."""
