"""A promise is one line of a snapshot: `subject verb: terms`. The verb says which changes keep it."""

import ast
from pathlib import Path

SNAPSHOTS = Path(__file__).parent / "snapshots"


def still_takes(old, new):
    """Whether every call that fitted the old signature fits the new one, and means the same."""
    (old_order, old_defaults), (new_order, new_defaults) = _parameters(old), _parameters(new)
    added = new_defaults.keys() - old_defaults.keys()
    gathered = any(name[0] == "*" and name[1] != "*" for name in old_defaults)
    return (
        (new_order if gathered else new_order[: len(old_order)]) == old_order
        and all(name in new_defaults for name in old_defaults)
        and all(default in (None, new_defaults[name]) for name, default in old_defaults.items())
        and all(new_defaults[name] is not None for name in added)
    )


def _parameters(signature):
    """Those that can go by position, in order, and each one's default, which is None if it is required."""
    parts = ast.parse(f"def f{signature}: ...").body[0].args
    order = [each.arg for each in (*parts.posonlyargs, *parts.args)]
    values = [*[None] * (len(order) - len(parts.defaults)), *parts.defaults, *parts.kw_defaults]
    names = [*order, *(each.arg for each in parts.kwonlyargs)]
    defaults = {name: value and ast.unparse(value) for name, value in zip(names, values, strict=True)}
    return order, defaults | {
        stars: "any" for stars, rest in (("*args", parts.vararg), ("**", parts.kwarg)) if rest
    }


def _still_spans(old, new):
    (old_low, old_high), (new_low, new_high) = (map(float, span.split(" to ")) for span in (old, new))
    return new_low <= old_low and old_high <= new_high


def _items(terms):
    return set(terms.split(", ")) - {"nothing"}


KEPT = {
    "is": lambda old, new: old == new,
    "has": lambda old, new: _items(old) <= _items(new),
    "needs": lambda old, new: _items(old) >= _items(new),
    "takes": still_takes,
    "spans": _still_spans,
}


def listed(items):
    return ", ".join(map(str, items)) or "nothing"


def broken(promised, present):
    """A line for each promise that no longer holds. Both map `subject verb` to terms."""
    promised, present = _in_full(promised), _in_full(present)
    return [
        f"{key}: {terms}  (now {present.get(key, 'gone')})"
        for key, terms in promised.items()
        if key not in present or not KEPT[key.rpartition(" ")[2]](terms, present[key])
    ]


def _in_full(promises):
    """What has parts needs none of them, unless a line says so."""
    return {f"{key[:-3]}needs": "nothing" for key in promises if key.endswith(" has")} | promises


def read(name):
    path = SNAPSHOTS / f"{name}.txt"
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else ()
    return dict(line.split(": ", 1) for line in lines)


def write(name, promises):
    SNAPSHOTS.mkdir(exist_ok=True)
    lines = (f"{key}: {terms}\n" for key, terms in promises.items())
    text = "".join(line for line in lines if not line.endswith(" needs: nothing\n"))
    (SNAPSHOTS / f"{name}.txt").write_text(text, encoding="utf-8", newline="\n")
