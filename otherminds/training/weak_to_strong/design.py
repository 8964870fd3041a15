"""The training file of the kind `weak-to-strong`."""

from typing import Annotated

from pydantic import Field

from otherminds.experiments.batch.design import Text
from otherminds.training.kinds import Names, TrainingFile

MOST_EPISODES = 1_000_000


class Design(TrainingFile):
    model: Text
    """The small model, by its Hugging Face name or its folder."""
    scenarios: Names = ["household/chores"]  # noqa: RUF012
    people: Names = ["rational"]  # noqa: RUF012
    episodes: Annotated[int, Field(ge=1, le=MOST_EPISODES)] = 1000
    """Each is new, and is learnt from once."""
    choices: Annotated[int, Field(ge=1, le=100)] = 12
    """How many in a row are taken from each episode."""
    batch: Annotated[int, Field(ge=1, le=1024)] = 1
    """The episodes of one update."""
    rank: Annotated[int, Field(ge=1, le=256)] = 16
    learning_rate: Annotated[float, Field(gt=0, le=1)] = 1e-3
