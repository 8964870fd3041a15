"""What a game is played with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from otherminds.errors import unknown
from otherminds.scenarios import with_body
from otherminds.sim.view import ASSISTANT, PERSON, Goal


class Role(NamedTuple):
    title: str
    description: str
    seats: tuple[int, ...]
    """The agents that humans drive."""


ROLES = {
    "person": Role("The person", "Reach your goal, while an assistant works out what it is.", (PERSON,)),
    "assistant": Role("The assistant", "Guess what a simulated person wants, and help.", (ASSISTANT,)),
    "opponent": Role("The opponent", "Reach your goal, while an agent infers it and hinders you.", (PERSON,)),
    "spectator": Role("A spectator", "Watch an assistant read a simulated person’s mind.", ()),
    "duo": Role(
        "Two players", "Reach one goal together, at one keyboard, in Construction.", (PERSON, ASSISTANT)
    ),
}


@dataclass(frozen=True)
class Setup:
    scenario: str
    seed: int = 0
    role: str = "person"
    person: str | None = None
    """The simulated person, by default the scenario's. A human person is compared with them at the end."""
    assistant: str | None = None
    tom: str = "bayes"
    goal: Goal | None = None
    """One of the task's candidates, in place of the one that is dealt."""
    real_time: bool = False
    pace: float = 0.5
    """Seconds to a step, in real time and for a spectator."""
    panel: bool = True
    """Whether the mind panel can be shown."""
    restart: bool = True
    secret: bool = False
    """Whether the goal is kept even from a spectator."""
    guessing: bool = True
    """Whether a human assistant has a button with which to guess the goal."""
    record: Path | None = None
    """The recording that the game is added to. With none, it isn't saved."""
    keys: Mapping[str, Any] = field(default_factory=dict)
    """More keys for the recording."""
    remember: str | None = None
    """The name under which the assistant remembers the person."""
    title: str | None = None
    """What to call the game, in place of the scenario's name."""
    body: str | None = None
    """For whichever scenario is played."""
    lm: str | None = None
    """The language model, for whichever ToM module takes one."""

    def __post_init__(self) -> None:
        if self.role not in ROLES:
            raise unknown("role", self.role, ROLES)

    @property
    def spec(self) -> str:
        """The scenario with its body."""
        return with_body(self.scenario, self.body)

    @property
    def seats(self) -> tuple[int, ...]:
        return ROLES[self.role].seats

    @property
    def viewer(self) -> int | None:
        """Whose view the screen shows. A spectator sees everything."""
        return self.seats[0] if self.seats else None

    @property
    def knows_goal(self) -> bool:
        return self.viewer != ASSISTANT and not self.secret

    @property
    def simulated_assistant(self) -> str | None:
        """None for the scenario's own, and where a human has the part."""
        if ASSISTANT in self.seats:
            return None
        return self.assistant or ("hinderer" if self.role == "opponent" else None)
