"""`version_1` is a folder as the first release wrote it. Never write it again: add one for a new version."""

import shutil
from pathlib import Path

import pyarrow.parquet as pq

from otherminds import load_results
from otherminds.experiments.report.contents import Report
from otherminds.experiments.report.writing import write_report
from otherminds.experiments.results.manifest import VERSION
from otherminds.experiments.results.schema import EPISODES, STEPS

HERE = Path(__file__).parent


def test_results_of_the_first_version_still_load_and_make_a_report(tmp_path):
    folder = shutil.copytree(HERE / "version_1", tmp_path / "kept")
    table = load_results(folder)
    assert table["assistant"].to_pylist() == ["helper", "helper", "none", "none", "oracle", "oracle"]
    assert table["steps"].to_pylist() == [12, 11, 12, 11, 12, 8]
    assert len(load_results(folder, per_step=True)) == 66
    report = Report(folder)
    assert [row.flat()["steps"] for row in report.rows] == [11.5, 10, 11.5]
    write_report(report, folder / "report")
    assert (folder / "report/best-bayes.gif").exists()


def test_the_columns_change_only_with_the_version():
    for name, schema in (("episodes", EPISODES), ("steps", STEPS)):
        assert pq.read_schema(HERE / f"version_{VERSION}" / name / "000001.parquet") == schema
