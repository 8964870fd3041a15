"""The reader that asks a language model. Like the built-in one, it only translates."""
