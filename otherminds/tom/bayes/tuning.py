"""What a checkpoint of the kind `weak-to-strong` says of its model."""

from otherminds.errors import InputError
from otherminds.files.checkpoint import is_checkpoint, read_header
from otherminds.files.models import Model, check
from otherminds.lm import LanguageModel
from otherminds.tom.bayes import prompts

KIND = "weak-to-strong"


class Tuning(Model):
    base: str
    """The identity of the model that was tuned."""
    prompts: int
    """The version of the words that it learnt from."""
    episodes: int


def check_tuning(lm: LanguageModel) -> None:
    """Refuse a model, or a part of a steered one, that was tuned on other words than it would be shown."""
    for folder in (source.folder for source in getattr(lm.backend, "sources", ())):
        if folder and is_checkpoint(folder) and (header := read_header(folder)).kind == KIND:
            try:
                learnt = check(Tuning, header.description).prompts
            except InputError as error:
                raise error.at(folder) from None
            if learnt != prompts.VERSION:
                fix = "Upgrade otherminds" if learnt > prompts.VERSION else "Tune it again"
                problem = f"This model learnt version {learnt} of the prompts, not {prompts.VERSION}. {fix}."
                raise InputError(problem).at(folder)
