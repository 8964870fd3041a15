"""Agent models as data: variables with their factors, a depth of nesting, and a window of timesteps."""

from dataclasses import dataclass, replace
from typing import Self


@dataclass(frozen=True)
class Variable:
    name: str
    factor: str
    """As an explanation shows it."""
    parents: tuple["Variable", ...] = ()
    """A model that holds the variable holds these too."""
    latent: bool = True

    def with_ancestors(self) -> tuple["Variable", ...]:
        return (*(ancestor for parent in self.parents for ancestor in parent.with_ancestors()), self)


STATE = Variable("state", "P(s | s', a')", latent=False)
OBSERVATION = Variable("observation", "P(o | s)", (STATE,))
BELIEF = Variable("belief", "P(b | b', o)", (OBSERVATION,))
GOAL = Variable("goal", "P(g)")
ACTION = Variable("action", "P(a | b, g)", (STATE, GOAL), latent=False)
UTTERANCE = Variable("utterance", "P(b | b', u)", (BELIEF,), latent=False)
RATIONALITY = Variable("rationality", "P(β)")
CHANGE_OF_GOAL = Variable("change of goal", "P(g | g')", (GOAL,))


@dataclass(frozen=True)
class AgentModel:
    variables: frozenset[Variable] = frozenset()
    window: int = 1
    """How many of the latest timesteps it covers."""
    depth: int = 1
    """How many minds are nested in it."""

    def __contains__(self, variable: Variable) -> bool:
        return variable in self.variables

    def adding(self, *variables: Variable) -> Self:
        added = (ancestor for variable in variables for ancestor in variable.with_ancestors())
        return replace(self, variables=self.variables.union(added))

    @property
    def latents(self) -> int:
        """Each further level of nesting has its own observation and belief."""
        return sum(variable.latent for variable in self.variables) + 2 * max(self.depth - 1, 0)

    def __str__(self) -> str:
        ordered = sorted(self.variables, key=lambda variable: (len(variable.with_ancestors()), variable.name))
        nesting = f", nested {self.depth} deep" if self.depth > 1 else ""
        window = f"{self.window} timestep{'s' * (self.window != 1)}"
        return f"{', '.join(f'{v.name} {v.factor}' for v in ordered)}{nesting}, over {window}"
