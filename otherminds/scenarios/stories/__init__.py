"""Questions about stories, and the built-in readers, which turn their text into events and a query."""
