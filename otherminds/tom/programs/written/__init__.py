"""Programs in Python, as a language model writes them. They run only in the sandbox."""
