"""Stories as data: the events that a reader finds in a text, and the query that it finds in a question."""
