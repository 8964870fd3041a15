"""An experiment's folder: `manifest.json`, and Parquet parts under `episodes/` and `steps/`."""

from otherminds.experiments.results.manifest import Cell, Manifest, read_manifest
from otherminds.experiments.results.reading import load_results

__all__ = ["Cell", "Manifest", "load_results", "read_manifest"]
