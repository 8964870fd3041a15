"""`llm`: the baseline that simply asks a language model what the person does next."""

from otherminds.tom.asking.mind import Asking

__all__ = ["Asking"]
