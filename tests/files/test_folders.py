from pathlib import Path

from otherminds.files.folders import data_folder


def test_tests_have_a_data_folder_of_their_own(tmp_path_factory):
    assert data_folder().is_relative_to(tmp_path_factory.getbasetemp())


def test_a_variable_moves_the_data_folder(monkeypatch):
    monkeypatch.setenv("OTHERMINDS_HOME", "~/elsewhere")
    assert data_folder() == Path.home() / "elsewhere"
    monkeypatch.setenv("OTHERMINDS_HOME", "")
    assert data_folder().name == "otherminds"
