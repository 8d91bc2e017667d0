"""Frameowl from Python. It runs the `frameowl` program, and parses no trace itself."""

from frameowl.batches import Tables, batch, batch_on_dask
from frameowl.program import FrameowlError
from frameowl.queries import query, query_on_dask
from frameowl.readers import analyze, frames, incidents, samples
from frameowl.recorder import Recording, record

__all__ = [
    "FrameowlError",
    "Recording",
    "Tables",
    "analyze",
    "batch",
    "batch_on_dask",
    "frames",
    "incidents",
    "query",
    "query_on_dask",
    "record",
    "samples",
]
