"""What the model is told, as each speaker and as the judge of false beliefs."""

from collections.abc import Sequence
from typing import NamedTuple

from otherminds.experiments.generate.conversations.casting import STATES, Casting, Speaker
from otherminds.lm import Message


class Turn(NamedTuple):
    speaker: Speaker
    thought: str
    words: str


class Sharing(NamedTuple):
    """What each speaker is shown of the other. Hiding both is what makes for false beliefs."""

    thoughts: bool = False
    goals: bool = False


def stem(casting: Casting, speaker: Speaker) -> str:
    """How each of the speaker's thoughts begins, which fixes its kind and its order."""
    state = STATES[casting.state]
    if speaker.order == 1:
        return f"I {state.own}"
    return f"I think that {_other(casting, speaker).name} {state.other}"


def chat(
    casting: Casting, speaker: Speaker, turns: Sequence[Turn], sharing: Sharing, remembering: bool = True
) -> list[Message]:
    """What the speaker knows by their next turn. Unless `remembering`, it lacks their own thoughts."""
    other = _other(casting, speaker)
    brief = (
        f"You are {speaker.name}, {speaker.role.part}. You are talking with {other.name}, {other.role.part}. "
        f"{casting.setting}\nYou are {speaker.manner}.\nYour private goal: {speaker.role.goal}\n"
        + (f"{other.name} is {other.manner}, and has this goal: {other.role.goal}\n" if sharing.goals else "")
        + f"On each turn, write one new thought in brackets, and then one or two short sentences that you "
        f'say to {other.name}, like this: ({stem(casting, speaker)} ...) "..."'
    )
    messages = [Message("system", brief)]
    if speaker == casting.speakers[0]:
        messages.append(Message("user", f"{other.name} is waiting for you to speak."))
    for turn in turns:
        own = turn.speaker == speaker
        thought = f"({turn.thought}) " if (remembering if own else sharing.thoughts) else ""
        messages.append(Message("assistant" if own else "user", f'{thought}"{turn.words}"'))
    return messages


def verdict(actual: Turn, guess: Turn) -> str:
    """To be answered Yes or No."""
    first, second = actual.speaker.name, guess.speaker.name
    return (
        f'{first} privately thinks: "{actual.thought}"\n{second} privately thinks: "{guess.thought}"\n'
        f"Is {second} right about what is on {first}'s mind? Answer Yes or No."
    )


def _other(casting: Casting, speaker: Speaker) -> Speaker:
    return casting.speakers[speaker == casting.speakers[0]]
