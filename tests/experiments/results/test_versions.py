import pyarrow.parquet as pq

from otherminds.experiments.results.manifest import VERSION, read_manifest
from otherminds.experiments.results.schema import EPISODES, STEPS
from tests.promises.desk import releases


def test_the_columns_change_only_with_the_version():
    folders = (release / "written" / "results" for release in releases())
    first = next(folder for folder in folders if read_manifest(folder).version == VERSION)
    for name, schema in (("episodes", EPISODES), ("steps", STEPS)):
        assert pq.read_schema(first / name / "000001.parquet") == schema
