"""How Construction looks."""
