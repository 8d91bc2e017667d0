"""SQL over runs, on this machine or on a Dask cluster."""

import json
import os
import tempfile
import warnings
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import pandas as pd

from frameowl import program
from frameowl.program import StrPath

if TYPE_CHECKING:
    from distributed import Client


def query(paths: StrPath | Iterable[StrPath], sql: str) -> pd.DataFrame:
    """The rows of `frameowl query`. Several files are one table, with a `file` column."""
    result = _ask([paths] if isinstance(paths, str | os.PathLike) else list(paths), sql)
    return _table(result["columns"], result["rows"], [result])


def query_on_dask(paths: Iterable[StrPath], sql: str, client: "Client") -> pd.DataFrame:
    """Asks each file by itself, and gives all the rows, with the file's name in a first column `file`.

    Each worker needs this package, the program, and the files under the same paths.
    """
    with tempfile.TemporaryDirectory() as unused:
        files = program.find_files(paths, unused)
    tasks = client.map(_ask, [[file] for file in files], sql=sql, pure=False)
    results = client.gather(tasks)  # type: ignore[no-untyped-call]
    columns = results[0]["columns"]
    if "file" in columns:
        return _table(columns, [row for result in results for row in result["rows"]], results)
    rows = [[file, *row] for file, result in zip(files, results, strict=True) for row in result["rows"]]
    return _table(["file", *columns], rows, results)


def _ask(files: Sequence[StrPath], sql: str) -> dict[str, Any]:
    result: dict[str, Any] = json.loads(program.run("query", program.flags(json="-"), files, sql.encode()))
    return result


def _column(values: list[Any]) -> "pd.Series[Any]":
    kinds = frozenset(type(value) for value in values if value is not None)
    if kinds == {int}:
        return pd.Series(values, dtype="Int64")
    if kinds <= {int, float}:
        return pd.Series(values, dtype="Float64")
    return pd.Series(values, dtype="string" if kinds == {str} else object)


def _table(columns: list[str], rows: list[list[Any]], results: list[dict[str, Any]]) -> pd.DataFrame:
    # By place, since two columns may have one name.
    table = pd.DataFrame({at: _column([row[at] for row in rows]) for at in range(len(columns))})
    table.columns = pd.Index(columns)
    table.attrs = {
        "simulated": any(result["simulated"] for result in results),
        "complete": all(result["complete"] for result in results),
    }
    for result in results:
        if not result["complete"]:
            warnings.warn(" ".join(result["notes"]), stacklevel=3)
    return table
