"""Cutting work into chunks."""

from collections import Counter

from otherminds.experiments.workers.schedule import Pile, Schedule

SECONDS = {"quick": 0.001, "middling": 0.1, "slow": 30.0}


def test_every_item_goes_out_once_in_short_chunks_and_the_piles_keep_pace():
    schedule, given, counts = Schedule(Pile(kind, range(2000), 2000) for kind in SECONDS), [], Counter()
    while schedule:
        chunk = schedule.take()
        assert len(chunk.items) == 1 or len(chunk.items) * SECONDS[chunk.kind] <= 1
        schedule.timed(chunk, SECONDS[chunk.kind])
        given += [(chunk.kind, item) for item in chunk.items]
        counts[chunk.kind] += 1
        done = Counter(kind for kind, _ in given) if len(given) % 100 == 0 else None
        assert done is None or max(done.values()) - min(done.values()) <= 100
    assert sorted(given) == [(kind, item) for kind in sorted(SECONDS) for item in range(2000)]
    assert counts["quick"] < 30
