import json

from tests.experiments.extraction.stand_in import stand_in

QUESTION = {"story": "Oda finds the kiln cold.", "question": "Well?", "choices": ["It is lit.", "It is out."]}


def potter():
    sides = [("kiln cold", "is out"), ("is lit",)]
    return stand_in({"asks": "belief", "minds": ["Oda"]}, {"1": ["Oda sees"]}, sides=sides).backend


def test_the_commands_pass_the_model_and_report_its_counts(command, tmp_path):
    (tmp_path / "q.jsonl").write_text(json.dumps(QUESTION | {"answer": "It is out."}), encoding="utf-8")
    lm = f"--lm {__name__}:potter,cache=none"
    outcome = command(f"answer q.jsonl --json {lm}")
    [row] = outcome.rows
    assert (row["answer"], row["fallbacks"], row["lm"]["calls"]) == ("It is out.", [], 4)
    assert "calls 4" in outcome.err and "unusable replies 0, fallbacks 0" in outcome.err
    rows = command(f"bench bigtom q.jsonl --json --method auto,horizon=2 {lm}").rows
    assert [
        row["accuracy"] for row in rows if row["method"].startswith("auto") and row["group"] == "all"
    ] == [1]
