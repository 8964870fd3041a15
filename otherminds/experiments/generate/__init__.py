"""New theory-of-mind data: stories from the simulator, and conversations from a language model."""
