"""Model discovery for stories that stay in words, with hypotheses and factors from a language model."""
