"""Many files to three tables, on this machine or on a Dask cluster."""

import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pandas as pd

from frameowl import program
from frameowl.program import StrPath
from frameowl.tables import read_csv

if TYPE_CHECKING:
    from distributed import Client

_TEXTS = ("file", "error", "format", "problems", "device", "tags", "app", "kind")
_CAUSES = ("cause", "culprit", "top_cause", "top_culprit")
_INTEGERS = ("pid", "start_ns", "end_ns", "incidents", "runs")
_JOURNAL = ".batch-journal"


class Tables(NamedTuple):
    runs: pd.DataFrame
    incidents: pd.DataFrame
    culprits: pd.DataFrame


def batch(
    paths: Iterable[StrPath], folder: StrPath, *, app: str | None = None, threads: int | None = None
) -> Tables:
    """Runs `frameowl batch`, and reads the tables that it leaves in `folder`."""
    program.run("batch", program.flags(output=folder, app=app, threads=threads), list(paths))
    return Tables(*(_read_table(Path(folder, f"{name}.csv")) for name in Tables._fields))


def batch_on_dask(
    paths: Iterable[StrPath],
    folder: StrPath,
    client: "Client",
    *,
    app: str | None = None,
    files_per_task: int = 50,
) -> Tables:
    """The same tables as `batch`, also left in `folder` as Parquet.

    Each worker needs this package, the program, and the files under the same paths.
    """
    paths = list(paths)
    files = program.find_files(paths, folder)
    parts = [files[first : first + files_per_task] for first in range(0, len(files), files_per_task)]
    tasks = client.map(_batch_part, parts, app=app, pure=False)
    journals = client.gather(tasks)  # type: ignore[no-untyped-call]
    with tempfile.TemporaryDirectory() as scratch:
        # The program resumes from what the workers found, so it alone decides what two files have in common.
        Path(scratch, _JOURNAL).write_bytes(b"".join(journals))
        tables = batch(paths, scratch, app=app)
    Path(folder).mkdir(parents=True, exist_ok=True)
    for name, table in tables._asdict().items():
        table.to_parquet(Path(folder, f"{name}.parquet"), index=False)
    return tables


def _read_table(path: Path) -> pd.DataFrame:
    return read_csv(
        path.read_bytes(),
        "Float64",
        string=_TEXTS + _CAUSES,
        Int64=_INTEGERS,
        boolean=("simulated", "complete"),
    )


def _batch_part(files: Sequence[str], app: str | None) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        # Dask already runs a task on each core.
        program.run("batch", program.flags(output=folder, app=app, threads=1), files)
        return Path(folder, _JOURNAL).read_bytes()
