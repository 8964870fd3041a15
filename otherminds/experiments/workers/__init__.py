"""Running many small pieces of work, in this process or on Ray, so that one's failure is its own."""
