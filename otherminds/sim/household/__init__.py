"""The household: rooms, furniture and things, of which each agent sees only a part."""
