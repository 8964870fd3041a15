import pytest

from tests.models import tiny_model


def test_with_no_model_it_runs_the_exact_planner_beside_the_paper(command):
    outcome = command("bench weak-to-strong --episodes 3 --seed 0")
    assert outcome.code == 0 and "--lm MODEL and --tuned DIR" in outcome.err
    assert all(words in outcome.out for words in ("18 questions", "The exact planner", "~81.3%", "compared"))


def test_a_trained_folder_gives_every_method_and_a_second_run_is_all_cached(command, tmp_path):
    pytest.importorskip("peft")
    tiny_model(tmp_path / "small"), tiny_model(tmp_path / "large", seed=1)
    (tmp_path / "tune.yaml").write_text(
        "kind: weak-to-strong\nmodel: small\nepisodes: 2\nchoices: 2\n", encoding="utf-8"
    )
    assert command("train tune.yaml --out tuned --threads 1").code == 0
    line = "bench weak-to-strong --lm large --tuned tuned --episodes 2 --length 1 --length 2 --seed 0"
    first, again = command(line, "--json"), command(line)
    fit = {(r["method"], r["versus"]): r["value"] for r in first.rows if r["measure"] == "log-likelihood"}
    methods = {row["method"] for row in first.rows}
    assert methods == {"chance", "direct", "small", "tuned", "large", "steered", "exact"}
    assert fit["steered", "large"] == pytest.approx(fit["steered", None] - fit["large", None])
    assert f"{fit['steered', None]:.2f}" in again.out and "Steered less large" in again.out
    calls = again.err.partition("calls ")[2].split()[0]
    assert f"({calls} cached)" in again.err
    assert f"{first.rows[0]['lm']['calls']:,}" == calls


@pytest.mark.parametrize(
    "options, complaint",
    [
        ("--tuned tuned", "needs a large model"),
        ("--tuned tuned --lm steered,large=a,tuned=b", "Leave out --tuned"),
        ("--tuned tuned --lm server,url_env=MY_URL,model=big", "can't be steered"),
        ("--tuned missing --lm large", "There is no model here"),
        ("--length 0", "from 1 to 100"),
        ("--scenario construction/gather", "need a household"),
        ("--scenario household/moved", "two or more"),
    ],
)
def test_bad_options_get_one_message(command, options, complaint):
    outcome = command(f"bench weak-to-strong {options}")
    assert outcome.code == 2 and complaint in outcome.err


def test_a_checkpoint_of_a_newer_version_is_refused(command, tmp_path):
    (tmp_path / "adapter_config.json").write_text("{}", encoding="utf-8")
    (tmp_path / "checkpoint.json").write_text(
        '{"format": "otherminds.checkpoint", "version": 99}', encoding="utf-8"
    )
    outcome = command("bench weak-to-strong --lm large --tuned .")
    assert outcome.code == 2 and "Upgrade otherminds" in outcome.err
