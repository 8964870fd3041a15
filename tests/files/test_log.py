import pytest

from otherminds.errors import InputError
from otherminds.files.log import Log, read_log


def test_half_a_line_is_ignored_and_then_written_over(tmp_path):
    path = tmp_path / "log"
    path.write_bytes(b'{"n":1}\n{"n":')
    assert read_log(path) == [{"n": 1}]
    log = Log(path)
    log.add({"n": 3})
    log.close()
    assert path.read_bytes() == b'{"n":1}\n{"n":3}\n'


def test_a_log_has_one_writer_at_a_time(tmp_path):
    first = Log(tmp_path / "log")
    with pytest.raises(InputError, match="Another otherminds"):
        Log(tmp_path / "log")
    first.close()
    Log(tmp_path / "log").close()
