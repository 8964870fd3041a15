"""The one way to read a YAML file, to read JSON, and to create a file."""
