"""What a release offered is still offered. CONTRIBUTING.md says what to do when one of these fails."""

import pytest

from tests.promises import python_api, terms
from tests.promises.offered import OFFERED


@pytest.mark.parametrize("snapshot", OFFERED)
def test_no_promise_is_broken(snapshot):
    promised = terms.read(snapshot)
    assert promised
    assert terms.broken(promised, OFFERED[snapshot]()) == []


def test_the_api_page_lists_every_export_and_nothing_that_is_missing():
    names = {name for name, _ in python_api.documented()}
    assert {name for name in names if "." not in name} == python_api.exported().keys()
    members = (name.split(".") for name in names if "." in name)
    assert [pair for pair in members if not hasattr(python_api.owners()[pair[0]], pair[1])] == []


def test_the_api_page_has_the_true_signatures():
    given = {name: signature for name, signature in python_api.documented() if signature}
    assert given == {name: python_api.signature(name) for name in given}


@pytest.mark.parametrize(
    ("verb", "old", "kept", "broken"),
    [
        ("takes", "(a, b=1)", "(a, b=1, c=2)", "(a, b=1, *, c)"),
        ("takes", "(a, b=1)", "(a=0, b=1, **more)", "(a, c=2, b=1)"),
        ("takes", "(a, *, b=1)", "(a, b=1)", "(a, *, b=2)"),
        ("takes", "(a, b=1)", "(a, b=1, *, c=0)", "(a, *, b=1)"),
        ("takes", "(a, b=1)", "(a, b=1)", "(a, b)"),
        ("takes", "(a, **options)", "(a, **keys)", "(a)"),
        ("takes", "(a, *chain)", "(a, *agents, b=1)", "(a, b=1, *chain)"),
        ("takes", "(a)", "(a, *rest)", "(b)"),
        ("has", "a, b", "b, c, a", "a, c"),
        ("needs", "a, b", "a", "a, b, c"),
        ("needs", "nothing", "nothing", "a"),
        ("spans", "1 to 10", "0 to inf", "1 to 9"),
        ("is", "text", "text", "a number"),
    ],
)
def test_an_addition_keeps_a_promise_and_a_removal_or_a_change_breaks_it(verb, old, kept, broken):
    key = f"it {verb}"
    assert not terms.broken({key: old}, {key: kept, "another has": "a"})
    assert terms.broken({key: old}, {key: broken})
    assert terms.broken({key: old}, {})


def test_a_part_that_is_newly_required_breaks_a_promise():
    assert terms.broken({"it has": "a"}, {"it has": "a, b", "it needs": "b"})
