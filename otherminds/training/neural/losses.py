"""How well the network reads a batch of people, each over several episodes in a row."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
import torch

from otherminds.sim.jit import Array
from otherminds.tom.neural.memory import counted, likings
from otherminds.tom.neural.network import Acquaintance, Network, Reading, Tensor
from otherminds.training.neural.lessons import UNKNOWN, Acts, Beliefs, Lesson


def measure(network: Network, people: Sequence[Sequence[Lesson]]) -> dict[str, Tensor]:
    """Each head's mean log loss, and the goal's accuracy, where there were targets for them.

    An episode is read with the character that the earlier ones gave, and the gradient flows back into them.
    """
    people, like = sorted(people, key=len, reverse=True), network.character.weight
    characters, counts = like.new_zeros(len(people), len(like)), [dict[str, float]() for _ in people]
    terms = defaultdict(list)
    for past in range(len(people[0])):
        lessons = [person[past] for person in people if past < len(person)]
        characters, everyone = characters[: len(lessons)], torch.arange(len(lessons))
        known = Acquaintance(
            characters / max(past, 1),
            like.new_full((len(lessons),), past),
            _padded([likings(c, lesson.names) for c, lesson in zip(counts, lessons, strict=False)], like),
            _padded([lesson.prior for lesson in lessons], like),
        )
        common = _padded([lesson.common for lesson in lessons], like).transpose(0, 1)
        reading = network(common, _padded([lesson.goals for lesson in lessons], like).transpose(0, 1), known)
        for name, values in _scores(network, reading, lessons).items():
            terms[name].append(values)

        last = torch.tensor([len(lesson.truth) - 1 for lesson in lessons]), everyone
        characters = characters + network.embedding(reading.log_goals[last], reading.features[last])
        ends = zip(counts, lessons, reading.log_goals[last].exp().tolist(), strict=False)
        counts = [counted(earlier, lesson.names, chances) for earlier, lesson, chances in ends]
    joined = {name: torch.cat(parts) for name, parts in terms.items()}
    return {name: values.mean() for name, values in joined.items() if len(values)}


def _scores(network: Network, reading: Reading, lessons: Sequence[Lesson]) -> dict[str, Tensor]:
    """A value for each target."""
    like = reading.log_goals
    truth = _padded([lesson.truth - UNKNOWN for lesson in lessons], like).T.long() + UNKNOWN
    log_goals, true = reading.log_goals[truth != UNKNOWN], truth[truth != UNKNOWN]

    # Where the goal is unknown, the action's chance is a mixture over goals, which trains that head too.
    who, tick, goal, role, offered = _rows([lesson.acts for lesson in lessons], like)
    logits = network.action(reading.features[tick, who, goal])
    log_chances = logits.gather(1, role[:, None])[:, 0] - (logits + offered.log()).logsumexp(1)
    log_chances = log_chances + reading.log_goals[tick, who, goal] * (truth[tick, who] == UNKNOWN)
    moments = tick * len(lessons) + who
    chances = like.new_zeros(truth.numel()).index_add(0, moments, log_chances.exp())[moments.unique()]

    who, tick, goal, matter, fitting = _rows([lesson.beliefs for lesson in lessons], like)
    accounts = network.accounts(reading.features[tick, who, goal], matter.float())
    return {
        "goal_loss": -log_goals.gather(1, true[:, None])[:, 0],
        "goal_accuracy": (log_goals.argmax(1) == true).float(),
        "action_loss": -(chances + 1e-12).log(),
        "belief_loss": -accounts.masked_fill(~fitting, -torch.inf).logsumexp(1),
    }


def _padded(arrays: Sequence[Array], like: Tensor) -> Tensor:
    """Stacked, with zeros where one is smaller than another."""
    stacked = np.zeros((len(arrays), *np.max([array.shape for array in arrays], axis=0)), arrays[0].dtype)
    for room, array in zip(stacked, arrays, strict=True):
        room[tuple(map(slice, array.shape))] = array
    return torch.from_numpy(stacked).to(like)


def _rows(tables: Sequence[Acts | Beliefs], like: Tensor) -> list[Tensor]:
    """Whose each row is, and then the columns of the tables, end to end."""
    who = np.repeat(np.arange(len(tables)), [len(table.tick) for table in tables])
    columns = [who, *map(np.concatenate, zip(*tables, strict=True))]
    return [torch.from_numpy(column).to(like.device) for column in columns]
