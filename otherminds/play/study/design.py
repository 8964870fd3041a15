"""The keys of a study's file."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, StringConstraints, model_validator

from otherminds.files.models import Fault, Items, Model, OneOrMore, Where, fold, listed, refuse_newer
from otherminds.files.names import Name, Names, NoOptions

VERSION = 1
PRACTICE = "practice"

_AnyCase = BeforeValidator(lambda value: fold(value) if isinstance(value, str) else value)
_OneOrList = BeforeValidator(listed)
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=20_000), NoOptions]
Pages = Annotated[Items[Text], Field(max_length=100), _OneOrList]
Question = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300), NoOptions]
Label = Annotated[str, StringConstraints(strip_whitespace=True, max_length=40), NoOptions]
Games = Annotated[int, Field(ge=1, le=50)]


class Pause(Model):
    """The game stops, and the participant is asked about the person whom they are watching."""

    ask: Annotated[Literal["goal", "next"], _AnyCase]
    after: Annotated[OneOrMore[Annotated[int, Field(ge=0, le=1_000_000)]], Field(max_length=100)]
    times: Annotated[int, Field(ge=1, le=100)] = 1
    choices: Annotated[int, Field(ge=2, le=9)] = 6


class Block(Model):
    """Games that are all played in one way."""

    scenario: str | None = None
    role: Annotated[Literal["person", "opponent", "assistant", "spectator"], _AnyCase] = "person"
    person: str | None = None
    assistant: str | None = None
    tom: str = "bayes"
    lm: str | None = None
    panel: bool = False
    real_time: bool = False
    pace: Annotated[float, Field(ge=0.05, le=10)] = 0.5
    instructions: Pages = Field(default_factory=list)
    pauses: Annotated[Items[Pause], Field(max_length=100), _OneOrList] = Field(default_factory=list)

    @model_validator(mode="after")
    def _fits_the_role(self) -> Self:
        part = "person" if self.role == "opponent" else self.role
        if part != "spectator" and getattr(self, part) is not None:
            raise Fault(f"The participant is the {part} here. Take this key out, or change 'role'.", part)
        if part == "person" and self.pauses:
            raise Fault(
                "Pauses ask about the person, who is the participant here. "
                "Set 'role' to assistant or spectator.",
                "pauses",
            )
        return self


class Practice(Block):
    games: Games = 1


class Condition(Block):
    name: Name


class Scale(Model):
    name: Name
    question: Question
    low: Label = "Strongly disagree"
    high: Label = "Strongly agree"
    points: Annotated[int, Field(ge=2, le=11)] = 7
    after: Annotated[Literal["game", "condition", "study"], _AnyCase] = "condition"
    conditions: OneOrMore[Name] | None = None

    def follows(self, after: str, condition: str | None) -> bool:
        wanted = self.conditions is None or fold(condition or "") in map(fold, self.conditions)
        return self.after == after and wanted


class Design(Model):
    version: Annotated[int, Field(ge=1)] = VERSION
    name: Name
    consent: Text
    instructions: Pages = Field(default_factory=list)
    scenario: str | None = None
    lm: str | None = None
    """The language model, for ToM modules that take one."""
    games: Games = 3
    seed: Annotated[int, Field(ge=0, le=2**60)] = 20_000
    practice: Annotated[Items[Practice], Field(max_length=12), _OneOrList] = Field(default_factory=list)
    conditions: Annotated[OneOrMore[Condition], Field(max_length=12)]
    ratings: Annotated[Items[Scale], Field(max_length=100), _OneOrList] = Field(default_factory=list)
    debrief: Text = "That is the end of the study. Thank you for taking part."

    @model_validator(mode="before")
    @classmethod
    def _not_newer(cls, data: Any) -> Any:
        return refuse_newer(data, VERSION)

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        taken = {PRACTICE: "the practice games"}
        conditions = Names("condition", "conditions", (one.name for one in self.conditions), taken)
        Names("rating", "ratings", (scale.name for scale in self.ratings))
        for i, scale in enumerate(self.ratings):
            if scale.conditions and scale.after == "study":
                problem = "A rating after the study belongs to no condition. Take out 'conditions'."
                raise Fault(problem, "ratings", i, "conditions")
            for name in scale.conditions or ():
                conditions.find(name, f"The rating {scale.name!r}", "ratings", i, "conditions")
        for where, block in self.blocks():
            if not (block.scenario or self.scenario):
                raise Fault("This has no 'scenario'. Add one here, or one for all at the top.", *where)
        return self

    def blocks(self) -> Iterator[tuple[Where, Block]]:
        """The practice and the conditions, each with its place in the file."""
        yield from ((("practice", i), block) for i, block in enumerate(self.practice))
        yield from ((("conditions", i), block) for i, block in enumerate(self.conditions))

    def texts(self) -> Iterator[tuple[Where, str]]:
        """All that a participant reads, each with its place in the file."""
        yield from ((("consent",), self.consent), (("debrief",), self.debrief))
        for where, pages in (((), self.instructions), *((at, b.instructions) for at, b in self.blocks())):
            yield (*where, "instructions"), " ".join(pages)
        for i, scale in enumerate(self.ratings):
            yield ("ratings", i), f"{scale.question} {scale.low} {scale.high}"

    def scenario_of(self, block: Block) -> str:
        return block.scenario or self.scenario or ""
