import csv
import io

from otherminds.files.csv_file import csv_bytes


def test_text_stays_text_and_numbers_stay_numbers():
    values = ["=1+1", "'=1+1", " @x", "-2", -2, 1 / 3, True, None, 'a,"b"\nc', "Zoë"]
    data = csv_bytes(["id", "n"], [{"id": value, "other": 1} for value in values])
    cells = [row["id"] for row in csv.DictReader(io.StringIO(data.decode(), newline=""))]
    assert cells == ["'=1+1", "''=1+1", "' @x", "'-2", "-2", "0.333333", "1", "", 'a,"b"\nc', "Zoë"]
