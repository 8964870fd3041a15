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
    partner: str | None = None
    """The simulated person if you are the assistant, and else the assistant. The scenario has a default."""
    tom: str = "bayes"
    person: str | None = None
    """The simulated person whom a spectator watches."""
    goal: Goal | None = None
    """One of the task's candidates, in place of the one that is dealt."""
    real_time: bool = False
    pace: float = 0.5
    """Seconds to a step, in real time and for a spectator."""
    panel: bool = True
    """Whether the mind panel can be shown."""
    restart: bool = True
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
        return self.viewer != ASSISTANT

    @property
    def assistant(self) -> str | None:
        """The one that is simulated, or None for the scenario's own."""
        if ASSISTANT in self.seats:
            return None
        return self.partner or ("hinderer" if self.role == "opponent" else None)

    @property
    def simulated_person(self) -> str | None:
        """None for the scenario's own."""
        return self.person or (self.partner if self.role == "assistant" else None)
