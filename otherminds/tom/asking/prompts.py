"""What the `llm` baseline asks. What is the same from one step to the next comes first."""

from collections.abc import Iterator, Sequence

from otherminds.lm import Message
from otherminds.sim.agent import Briefing
from otherminds.tom.imitation.choices import Choice

_MOST_GOALS = 32
_TASK = (
    "You watch a person, and predict what they do next. A scene is what you can see. If it is a map, "
    "the person is {person}, other digits are other agents, # is a wall, a letter is a thing, "
    "and up is toward the first row."
)
_QUESTION = "What does the person choose now? Reply with one of these actions alone: {actions}."


def next_action(
    briefing: Briefing, earlier: Sequence[Choice], seen: Sequence[Choice], scene: str, actions: Sequence[str]
) -> list[Message]:
    """`earlier` are choices from other episodes, and `seen` from this one."""
    parts = []
    if earlier:
        parts += ["The same person, on other occasions:", *_steps(earlier), "Now for this occasion."]
    if 1 < len(briefing.goals) <= _MOST_GOALS:
        parts.append("They may want one of these:" + "".join(f"\n- {goal}" for goal in briefing.goals))
    parts += [*_steps(seen), f"Scene:\n{scene}\n{_QUESTION.format(actions=', '.join(actions))}"]
    return [Message("system", _TASK.format(person=briefing.person)), Message("user", "\n\n".join(parts))]


def _steps(choices: Sequence[Choice]) -> Iterator[str]:
    last = None
    for choice in choices:
        scene = "Scene: as before" if choice.situation.scene == last else f"Scene:\n{choice.situation.scene}"
        last = choice.situation.scene
        yield f"{scene}\nThe person chose: {choice.action}"
