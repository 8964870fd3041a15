"""The one way to read a YAML file, to read JSON Lines, and to create a file."""
