import errno
import io
import os
import sys

import pytest

from otherminds.errors import InputError
from otherminds.files.output import OutputFile, replace_all


def test_an_existing_file_is_refused_at_once(tmp_path):
    (tmp_path / "a").write_text("precious", encoding="utf-8")
    with pytest.raises(InputError, match=r"--overwrite.*another name"):
        OutputFile(tmp_path / "a")


def test_a_file_that_appears_before_the_first_write_is_kept(tmp_path):
    with OutputFile(tmp_path / "a") as file:
        (tmp_path / "a").write_text("precious", encoding="utf-8")
        with pytest.raises(InputError, match="--overwrite"):
            file.write(b"new")
    assert (tmp_path / "a").read_text(encoding="utf-8") == "precious"


def test_nothing_is_touched_before_the_first_write(tmp_path):
    (tmp_path / "old").write_text("precious", encoding="utf-8")
    with OutputFile(tmp_path / "new"), OutputFile(tmp_path / "old", overwrite=True) as file:
        assert (tmp_path / "old").read_text(encoding="utf-8") == "precious"
        file.write(b"a")
        file.write(b"b")
        assert (tmp_path / "old").read_text(encoding="utf-8") == "ab"
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("name", "words"), [("no/a", "folder doesn't exist"), (".", "is a folder"), ("a\0", "name of a file")]
)
def test_a_bad_path_is_refused_at_once(tmp_path, name, words):
    with pytest.raises(InputError, match=words):
        OutputFile(tmp_path / name, overwrite=True)


def test_a_folder_without_permission_is_refused_at_once(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "access", lambda *_: False)  # File modes don't stop root.
    with pytest.raises(InputError, match="no permission"):
        OutputFile(tmp_path / "a")


@pytest.mark.parametrize(
    ("fault", "raised", "words"),
    [(OSError(errno.ENOSPC, ""), InputError, "disk is full"), (KeyboardInterrupt(), KeyboardInterrupt, None)],
)
def test_a_write_that_stops_halfway_leaves_none_of_it(tmp_path, monkeypatch, fault, raised, words):
    class SmallDisk(io.FileIO):
        def write(self, data):
            if self.tell() >= 10:
                raise fault
            return super().write(data[:2])

    monkeypatch.setattr(io, "FileIO", SmallDisk)
    with OutputFile(tmp_path / "a") as file:
        file.write(b"first\n")
        with pytest.raises(raised, match=words):
            file.write(b"second\n")
    assert (tmp_path / "a").read_bytes() == b"first\n"


@pytest.mark.skipif(sys.platform == "win32", reason="making a link takes a privilege")
def test_overwriting_a_link_replaces_what_it_points_to(tmp_path):
    (tmp_path / "real").write_text("old", encoding="utf-8")
    (tmp_path / "link").symlink_to("real")
    with OutputFile(tmp_path / "link", overwrite=True) as file:
        file.write(b"new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").read_text(encoding="utf-8") == "new"


def test_files_that_belong_together_are_all_replaced_or_none(tmp_path):
    first, last = tmp_path / "first", tmp_path / "last"
    replace_all({first: b"old", last: b"old"})
    with pytest.raises(InputError, match="nowhere"):
        replace_all({first: b"new", tmp_path / "nowhere" / "a": b"new", last: b"new"})
    assert {path: path.read_text(encoding="utf-8") for path in tmp_path.iterdir()} == {
        first: "old",
        last: "old",
    }
