"""The benchmark's measures, on modules whose scores can be worked out on paper."""

import json

import numpy as np
import pytest

from otherminds import Estimate
from otherminds.experiments.rote import cases, measures, results
from otherminds.experiments.rote.cases import Spans
from otherminds.sim.recording import read_recordings
from otherminds.tom.watcher import Watcher

SPANS = Spans(2, 4)


class Parrot:
    """Predicts the last action that it learnt, or all alike."""

    def reset(self, briefing, rng):
        self.last, self.learning = (briefing.memory or {}).get("last"), True

    def observe(self, view):
        if view.events and self.learning:
            self.last = view.action_of(0)

    def estimate(self):
        return Estimate(next_action=np.ones(6) if self.last is None else np.arange(6) == self.last)


class Stubborn(Parrot):
    def freeze(self):
        self.learning = False

    def memory(self):
        return {"version": 1, "last": self.last}


@pytest.fixture
def read(tmp_path):
    def episodes(*lines):
        head = {"format": "otherminds.episode", "version": 1, "world": "construction", "map": ["0g......"]}
        rows = [head | keys | {"actions": [[move] for move in moves.split()]} for moves, keys in lines]
        (tmp_path / "a.jsonl").write_text("".join(f"{json.dumps(row)}\n" for row in rows), encoding="utf-8")
        return list(read_recordings(tmp_path / "a.jsonl"))

    return episodes


def test_a_tie_among_n_earns_one_nth():
    assert [measures.credit([0.3, 0.1, 0.3, 0.3], truth) for truth in range(2)] == [1 / 3, 0]


def test_each_measure_with_and_without_freezing_and_memory(read):
    pair = read(("up right right left left left", {"label": "a"}), ("right up up up", {"label": "a"}))
    case, _ = cases.recorded(pair, SPANS)
    assert measures.score(Watcher(Stubborn()), case, SPANS) == {
        "single-step": 1,
        "multi-step": 1 / 4,
        "open-loop": 1 / 4,
        "transfer": 1 / 4,
        "new-map": 3 / 4,
    }
    assert measures.score(Watcher(Parrot()), case, SPANS) == pytest.approx(
        {"single-step": 1, "multi-step": 3 / 4, "open-loop": 1 / 4, "transfer": 13 / 24, "new-map": 13 / 24}
    )


def test_episodes_are_paired_by_person_or_else_by_label(read):
    keys = [
        {"person": "p", "label": "a"},
        {"label": "a"},
        {},
        {"person": "p", "label": "b"},
        {},
        {"label": "a"},
    ]
    found = cases.recorded(read(*(("up", each) for each in keys)), SPANS)
    assert [case.sequel and case.sequel.line for case in found] == [4, 6, None, None, None, None]


def test_idle_episodes_are_reported_apart(read):
    start = "left " * 20
    found = cases.recorded(
        read((start + "up " * 9 + "left", {}), (start + "up " * 8 + "left left", {})), Spans()
    )
    rows = results.rows(found, [{"tom": {"open-loop": 0.9}}, {"tom": {"open-loop": 0.2}}], by_script=False)
    assert {row.group: row.accuracy["tom"].value for row in rows} == {"idle": 0.9, "lively": 0.2}


def test_slips_replace_their_share_and_leave_idleness_alone():
    clean, slipping = (cases.generated(["pair_blue"], 20, 0, Spans(), slips) for slips in (0, 0.2))
    assert [case.idle for case in clean] == [case.idle for case in slipping]
    still = [b for a, b in zip(clean, slipping, strict=True) if set(a.episode.actions) == {(0,)}]
    assert np.mean([step != (0,) for case in still for step in case.episode.actions]) == pytest.approx(
        0.2, abs=0.06
    )


def test_carrying_keeps_only_episodes_with_a_pick_up_or_a_drop_to_predict():
    found = cases.generated(["paper", "unseen"], 6, 0, Spans(), carrying=True)
    assert [(5,) in case.episode.actions[20:30] for case in found] == [True] * 6


def test_ngram_is_at_least_as_good_as_a_lookup_table_on_the_outside_traces(outside_data):
    from otherminds.tom.imitation import Ngram

    traces = cases.recorded(read_recordings(outside_data / "construction" / "scripts.jsonl"), Spans())
    scores = [measures.score(Watcher(Ngram()), case, Spans()) for case in traces[::5] if not case.idle]
    assert np.mean([score["open-loop"] for score in scores]) >= 0.85
    assert np.mean([score["new-map"] for score in scores]) >= 0.66
