"""What a language model reads in order to stand in for the person. Fine-tuning uses the same words."""

from otherminds.lm import Message
from otherminds.sim.choices import Choice

VERSION = 1
"""Of these words and the worlds' own. A checkpoint records the version that it learnt."""
ROLE = Message("system", "You model people.")
_TASK = Message("user", "Predict the next action toward the goal.")


def facts_of(choice: Choice) -> list[str]:
    return [f"{heading}: {text}" for heading, text in choice.facts if text]


def prompt_for(choice: Choice) -> tuple[Message, ...]:
    """The facts open the reply, so that no chat template's tokens come after what differs."""
    return ROLE, _TASK, Message("assistant", "\n".join([*facts_of(choice), "Action:"]))


def continuations(choice: Choice) -> list[str]:
    """An option that begins another gets a full stop, or it would be credited with the other's chance."""
    return [
        f" {option}{'.' * any(other != option and other.startswith(option) for other in choice.options)}"
        for option in choice.options
    ]
