"""Small changes to a file that is right: to its values, its shape, its text or its bytes."""

import copy
import json
import math

import yaml

NUMBERS = [0, 1, -1, 2, 3, 7, 64, 65, 255, 256, 2**15, 2**31, 2**63, 10**30, 10**99]
NUMBERS += [0.5, -0.5, 1e-9, 1e-320, 1e308, math.inf, math.nan]
TEXTS = [
    "",
    " ",
    "no",
    "010",
    "1:30",
    "1e-3",
    "é",
    "😀",
    "\ud800",
    "\0",
    "a\nb",
    "x" * 300,
    "{}",
    "%s",
    "~x/y",
]
TEXTS += [".", "..", ":", ",", "a,b=", "a.py:", "a.py:B", "a.yaml", "C:\\a", "x" * 300 + ".yaml"]
ODD = [None, True, False, [], {}, [[]], [None], {"": None}, *NUMBERS, *TEXTS]
PIECES = [
    *"[]{}:,-#&*!|>'\"\\\n\t 019.e“”",
    "\n  ",
    "\n- ",
    "&a ",
    "*a",
    "<<: ",
    "---\n",
    "\r",
    "\x85",
    "null",
]


def places(tree):
    """Each list or dict in the tree, with each of its keys."""
    if isinstance(tree, dict | list):
        for key in tree if isinstance(tree, dict) else range(len(tree)):
            yield tree, key
            yield from places(tree[key])


class Mutator:
    """Most changes draw on the samples' own keys and values, so that they get past the first checks."""

    def __init__(self, samples):
        self._samples = samples
        self._known = [(key, holder[key]) for sample in samples for holder, key in places(sample)]
        self._keyed = [(key, value) for key, value in self._known if isinstance(key, str)]

    def tree(self, rng):
        tree = copy.deepcopy(rng.choice(self._samples))
        for _ in range(rng.choice([1, 1, 1, 2, 3])):
            if tree:
                self._change(*self._place(tree, rng), rng)
        return tree

    def _place(self, holder, rng):
        """By walking down, so that a long list doesn't crowd out the other keys."""
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.85):
                return holder, key
            holder = holder[key]

    def _change(self, holder, key, rng):
        value, draw = holder[key], rng.random()
        if draw < 0.12:
            del holder[key]
        elif draw < 0.22 and isinstance(holder, list):
            holder.insert(rng.randint(0, len(holder)), copy.deepcopy(value))
        elif draw < 0.22:
            other, value = rng.choice(self._keyed)
            holder[other] = copy.deepcopy(value)
        elif draw < 0.45:
            holder[key] = copy.deepcopy(rng.choice(ODD))
        elif draw < 0.5:
            holder[key] = copy.deepcopy(rng.choice([[value], rng.choice(self._known)[1]]))
        else:
            holder[key] = copy.deepcopy(self._near(key, value, rng))

    def _near(self, key, value, rng):
        if isinstance(value, bool):
            return not value
        if isinstance(value, int | float):
            return rng.choice([value + 1, value - 1, value * 2, -value, rng.choice(NUMBERS)])
        if isinstance(value, str) and value and rng.random() < 0.5:
            at = rng.randrange(len(value))
            return value[:at] + rng.choice(["", rng.choice(value), value[at].upper()]) + value[at + 1 :]
        alike = [other for its, other in self._known if its == key and type(other) is type(value)]
        return rng.choice(alike or ODD)


def as_yaml(tree, rng):
    dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)
    whole = json.loads(json.dumps(tree).replace("\\ud800", "?"))  # YAML can't hold half a character.
    text = yaml.dump(whole, Dumper=dumper, sort_keys=False, default_flow_style=rng.choice([None, False]))
    return damaged(text, rng)


def as_json(trees, rng):
    return damaged("".join(f"{json.dumps(tree)}\n" for tree in trees), rng)


def damaged(text, rng):
    """Usually it is left whole."""
    if rng.random() < 0.15:
        at = rng.randint(0, len(text))
        text = text[:at] + "".join(rng.choices(PIECES, k=rng.randint(0, 2))) + text[at + rng.randint(0, 3) :]
    data = text.encode(rng.choice(["utf-8"] * 8 + ["utf-8-sig", "utf-16"]))
    if rng.random() < 0.03:
        at = rng.randint(0, len(data))
        data = data[:at] + rng.choice([b"", rng.randbytes(1) + data[at:]])
    return data
