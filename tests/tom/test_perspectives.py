from otherminds.sim.view import Sighting
from otherminds.tom.perspectives import Perspectives


def story(*moments):
    record = Perspectives()
    for place, things, witnesses, *complete in moments:
        record.note([Sighting(place, tuple(things.split()), frozenset(witnesses), *complete)])
    return record


def test_those_who_left_earlier_hold_the_earlier_place_at_any_depth():
    record = story(
        ("basket", "ball", "ABCD"), ("box", "ball", "BCD"), ("bag", "ball", "CD"), ("bin", "ball", "D")
    )
    chains = ["", "D", "DC", "CD", "DCB", "DCBA", "DCDCDC"]
    assert [record.thinks("ball", *chain) for chain in chains] == [
        "bin",
        "bin",
        "bag",
        "bag",
        "box",
        "basket",
        "bag",
    ]


def test_finding_the_place_empty_undoes_a_belief_only_for_those_who_look():
    record = story(("basket", "ball", "AB"), ("basket", "", "A"))
    assert [record.thinks("ball", *chain) for chain in ("A", "B", "AB")] == [None, "basket", "basket"]


def test_hearing_of_one_thing_says_nothing_of_the_rest():
    record = story(("box", "ball", "AB"), ("box", "hat", "AB", False))
    assert record.seen_by("A") == {"ball": "box", "hat": "box"}


def test_common_ground_is_what_neither_has_since_learnt_to_be_wrong():
    record = story(
        ("basket", "ball", "AB"), ("shelf", "hat", "AB"), ("box", "ball", "B"), ("bag", "pen", "A")
    )
    assert record.common_ground("A", "B") == {"hat": "shelf"}
