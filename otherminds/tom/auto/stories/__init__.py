"""Model discovery on a story's events: the factors, the filter that runs them, and the query's posterior."""
