"""Embodied worlds for assistants that infer what a person wants and believes, and then help."""
