"""Programs do what they say, as worked out on paper, and their Python does the same."""

import ast
from types import SimpleNamespace

import pytest
from pydantic import ValidationError

from otherminds.errors import InputError
from otherminds.programs import Program, person
from otherminds.scenarios import load_scenario
from otherminds.sim.construction.board import Board
from otherminds.sim.construction.goals import Zone
from otherminds.sim.construction.world import Construction
from otherminds.sim.household.dynamics.goals import Demand
from otherminds.sim.household.houses.house import CLEAN
from otherminds.sim.programs.listing import listing
from otherminds.sim.programs.performer import Performer
from otherminds.sim.programs.plain import PlainRepertoire
from otherminds.sim.programs.wording import describe
from tests.homes import home
from tests.routines import acted, performer, program, room, spelt, wild_codes

OPEN = ["0...", "....", "...."]
ONCE = {"times": 1}


@pytest.mark.parametrize(
    ("rows", "routine", "moves"),
    [
        (OPEN, program(("move right", {"turn": 1})), "RRRDDLLLUURR"),
        (OPEN, program("move right", "move left", prelude=2), "RRRLLL.."),
        (["0.."], program("move right", "move down", "move left", eager=True), "RRDLLRRD"),
        (OPEN, program(("move right", {"times": 1, "growth": 1, "cycle": 2, "turn": 2})), "RLRLRL"),
        (["..0..."], program(("move right", {"times": 1, "growth": 1, "turn": 2})), "RLLRRRLLLL"),
        (
            OPEN,
            program(("move right", ONCE), ("move down", ONCE | {"span": 2, "rounds": 2}), "move left"),
            "RDRDLL",
        ),
        (["0.g."], program(("move right", {"until": "on_a_block"}), "go_to the start"), "RRLLRR"),
        (
            ["0.g."],
            program(("move right", {"turn": 2}), reflex="wait", when="on_a_block", ticks=2),
            "RR..RL..L",
        ),
        (OPEN, program(("move right", {"turn": 2}), reflex="wait", every=2, ticks=1), "RR.RL.LL."),
        (["0#", ".."], program(("move up", ONCE | {"stuck": "seek", "swerve": 1})), "DUDU"),
        (["0#", ".."], program(("move up", ONCE | {"stuck": "veer", "swerve": 1})), "RDLUR"),
        (["0g.g"], program("fetch green", "drop_at the start"), "RiLiRRRiLLi.."),
        (["0.", "b."], program(("wait", ONCE | {"guard": "carrying"}), "fetch_nearest blue"), "Di..."),
    ],
)
def test_a_program_acts_as_worked_out_on_paper(rows, routine, moves):
    task = room(rows)
    assert spelt(acted(task, performer(routine, task.world), len(moves))) == moves


def test_manners_settle_which_way_round():
    task = room(["0g.", "..b"])
    names = [manner.name for manner in task.world.solver.repertoire.manners]
    ways = {
        "by shortest paths, right > left > down > up": "RRD",
        "by shortest paths, up > down > left > right": "DRR",
        "by shortest paths, zigzagging, right > left > down > up": "RDR",
        "round blocks, right > left > down > up": "DRR",
    }
    for name, moves in ways.items():
        walker = performer(program("go_to_nearest blue"), task.world, names.index(name))
        assert spelt(acted(task, walker, 3)) == moves


def test_a_household_program_opens_washes_and_puts_away():
    task, routine = home(), program("take_from cupboard", "wash_at sink", "put_at drawer", "close")
    names = [task.world.actions[action] for action in acted(task, performer(routine, task.world), 12)]
    assert names == [
        *(
            "navigate cupboard",
            "open",
            "pick mug",
            "navigate sink",
            "navigate sink",
            "clean",
            "clean",
            "clean",
        ),
        *("navigate drawer", "navigate drawer", "open", "place"),
    ]


def test_a_programs_goal_is_what_it_brings_about():
    task, routine = home(), program("take_from cupboard", "wash_at sink", "put_at drawer")
    person = performer(routine, task.world)
    acted(task, person, 0)
    chore = task.world.solver.repertoire.outcome(task.start, person, task.goals, True)
    assert chore.demands == (Demand("mug", "drawer", CLEAN),)

    task = room(["0.g.g"])
    goals = []
    for routine in (program("fetch green", "drop_at the start"), program("fetch_nearest green", "interact")):
        acted(task, person := performer(routine, task.world), 0)
        goals.append(task.world.solver.repertoire.outcome(task.start, person, task.goals, True))
    assert [part[:2] + tuple(part.places) for part in goals[0].parts] == [
        ("green", 1, (0, 0)),
        ("green", 1, (1, 0)),
    ]
    assert goals[1] is None  # It never stops lifting and dropping.


@pytest.mark.parametrize(
    ("scenario", "count"), [("construction/scripts", 200), ("household/routine", 60), (None, 30)]
)
def test_the_printed_python_gives_the_machines_actions(scenario, count, pantry):
    tasks = [load_scenario(scenario or pantry).task(seed) for seed in range(2)]
    for seed, task in enumerate(tasks):
        repertoire = task.world.solver.repertoire
        for number, code in enumerate(wild_codes(repertoire, count // 2, seed)):
            routine, manner = Program.decode(code, repertoire), number % len(repertoire.manners)
            source, names = listing(routine, repertoire, manner).source, {}
            exec(source, names)
            assert acted(task, names["routine"](), 25) == acted(task, Performer(code, manner), 25), source
            assert (routine.encode(repertoire) == code).all()
            assert "\n" not in describe(routine, repertoire)


def test_a_program_reads_well():
    repertoire = room(OPEN).world.solver.repertoire
    routine = program(("move left", {"turn": 2}), ("wait", {"times": 2}))
    assert describe(routine, repertoire) == (
        "repeats: move left until blocked, turning about each time; wait for 2 steps"
    )
    shown = listing(routine, repertoire, acting=2)
    assert shown.lines == (
        'way = me.move("left")',
        "while True:",
        "    yield from way",
        "    way = way.turned(2)",
        "    for _ in range(2):",
        "        yield me.wait()",
    )
    assert shown.current == 5


def having(actions):
    return PlainRepertoire(SimpleNamespace(actions=("wait", *actions)))


@pytest.mark.parametrize("name", ['a") or exit("', "a\\", "{0}", "a\nb", "a\u2028b\x9b", "thé 🍵", "\ud800"])
def test_a_name_stays_text_on_one_line(name):
    repertoire, routine = having([name]), program(f"do {name}")
    lines = listing(routine, repertoire).lines
    [text] = [node for node in ast.walk(ast.parse(lines[1].strip())) if isinstance(node, ast.Constant)]
    assert text.value == name
    assert all(line.isprintable() for line in (*lines, describe(routine, repertoire)))


def test_a_world_too_large_for_the_language_is_refused():
    with pytest.raises(InputError, match="programs can use 16,000"):
        having(map(str, range(16_000)))


def test_two_zones_of_one_name_still_lie_round_a_ring():
    zones = [Zone("store", x, 0, 1, 1) for x in (1, 2)]
    repertoire = Construction.around(Board.parse(OPEN), zones).solver.repertoire
    first = repertoire.names.index("go_to_zone store")
    assert repertoire.ring[[first, first + 1], 1].tolist() == [first + 1, first]


def test_a_wrong_program_says_what_is_wrong():
    task = room(OPEN)
    with pytest.raises(InputError, match="Did you mean 'move left'"):
        performer(program("move lfet"), task.world)
    with pytest.raises(InputError, match="Unknown deed 'carrying'"):
        performer(program("carrying"), task.world)
    with pytest.raises(InputError, match="overlap"):
        performer(program(("wait", {"span": 2, "rounds": 2})), task.world)
    with pytest.raises(ValidationError, match="a reflex needs"):
        program("wait", reflex="wait")
    with pytest.raises(ValidationError, match="number of clauses"):
        program("wait", prelude=2)
    with pytest.raises(InputError, match="Did you mean 'move'"):
        acted(task, person(lambda me: (me.mvoe("left") for _ in "x"))(), 1)
    with pytest.raises(InputError, match="Yield a deed"):
        acted(task, person(lambda me: iter(["left"]))(), 1)
