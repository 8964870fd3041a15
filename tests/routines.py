"""Programs, and people who follow them."""

import numpy as np

from otherminds import plugins
from otherminds.sim.construction.rules import ACTIONS
from otherminds.sim.episode import Episode
from otherminds.sim.programs.code import (
    DEED,
    EAGER,
    FIELDS,
    HEADER,
    LENGTH,
    PRELUDE,
    SINCE,
    blank_codes,
    well_formed,
)
from otherminds.sim.programs.language import Clause, Program
from otherminds.sim.programs.performer import Performer
from otherminds.tom.programs.grammar import HEADING, grammar_of, mend
from otherminds.tom.watcher import Watcher
from tests.grids import gather, task

QUICK = "programs,budget=200000"
LETTERS = ".RLDUi"


def program(*clauses, **header):
    """Each clause is a deed, or a deed with its options."""
    parts = [(clause, {}) if isinstance(clause, str) else clause for clause in clauses]
    return Program(clauses=[Clause(deed=deed, **options) for deed, options in parts], **header)


def room(rows):
    return task(rows, gather("orange", 1, 0, 0), limit=10_000)


def performer(routine, world, manner=0):
    return Performer(routine.encode(world.solver.repertoire), manner)


def acted(task, person, steps):
    episode = Episode(task, 0, {0: person})
    for _ in range(steps):
        episode.step(dict.fromkeys(range(1, episode.count), 0))
    return [actions[0] for actions in episode.history]


def spelt(actions):
    return "".join(LETTERS[action] for action in actions)


def watched(rows, moves, tom=QUICK, memory=None, freeze_at=None):
    episode = Episode(room(rows), 0, {})
    watcher = Watcher(plugins.make(plugins.MIND, tom))
    watcher.reset(episode.task.briefing(None, memory=memory), np.random.default_rng(0))
    watcher.observe(episode.view(None))
    for tick, move in enumerate(moves):
        if tick == freeze_at:
            watcher.mind.freeze()
        episode.step({0: LETTERS.index(move)})
        watcher.observe(episode.view(None))
    return watcher


def foreseen(watcher, steps):
    return spelt(watcher.rollout(steps, np.random.default_rng(0)))


def chance(watcher, action):
    return watcher.estimate().next_action[ACTIONS.index(action)]


def wild_codes(repertoire, count, seed=0):
    """Programs that use the rarer parts of the language far more often than the prior does."""
    grammar, rng = grammar_of(repertoire), np.random.default_rng(seed)

    def draw(kind, field):
        odds = grammar.odds[kind, field] ** 0.7
        return rng.choice(len(odds), p=odds / odds.sum()) * (rng.random() < 0.6 or field == DEED)

    for code in blank_codes(count):
        length = code[HEADER, LENGTH] = rng.integers(1, 5)
        while True:
            code[HEADER, PRELUDE] = rng.integers(length + 1) * (rng.random() < 0.3)
            code[HEADER, EAGER:SINCE] = [draw(HEADING, field) for field in range(EAGER, SINCE)]
            for clause in code[1 : length + 1]:
                clause[DEED] = draw(0, DEED)
                clause[1:] = [draw(grammar.kinds[clause[DEED]], field) for field in range(1, FIELDS)]
            mend(code, grammar, rng.integers(2**63, size=4, dtype=np.uint64))
            if well_formed(code):
                break
        yield code
