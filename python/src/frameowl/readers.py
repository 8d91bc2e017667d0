"""One file's results."""

import json
import warnings
from typing import Any

import pandas as pd

from frameowl import program
from frameowl.program import StrPath
from frameowl.tables import read_csv

_FRAME_TEXTS = ("process", "layer", "source", "verdict", "blame", "cause", "culprit")
_INCIDENT_TYPES = {
    "app": "string",
    "pid": "Int64",
    "kind": "string",
    "start_ns": "Int64",
    "end_ns": "Int64",
    "lost_ms": "Float64",
    "cause": "string",
    "culprit": "string",
    "simulated": "boolean",
}
_SAMPLE_TYPES = {
    "t": "float64",
    "metric": "string",
    "instance": "string",
    "value": "Float64",
    "reason": "string",
    "unit": "string",
    "scope": "string",
    "scene": "string",
    "simulated": "boolean",
}


def analyze(path: StrPath, *, app: str | int | None = None) -> dict[str, Any]:
    """All that `frameowl analyze --json` gives."""
    result: dict[str, Any] = json.loads(program.run("analyze", program.flags(app=app, json="-"), [path]))
    return result


def frames(path: StrPath, *, app: str | int | None = None) -> pd.DataFrame:
    """A row for each frame, as `frameowl analyze --frames` gives."""
    rows = program.run("analyze", program.flags(app=app, frames="-"), [path])
    table = read_csv(rows, "Int64", string=_FRAME_TEXTS, boolean=("simulated",))
    return _with_health(table, analyze(path, app=app))


def incidents(path: StrPath, *, app: str | int | None = None) -> pd.DataFrame:
    """A row for each late frame or stall, with its cause."""
    result = analyze(path, app=app)
    rows = [
        {"app": one["name"], "pid": one["pid"], "simulated": result["source"]["simulated"], **incident}
        for one in result["apps"]
        for incident in one["incidents"]
    ]
    return _with_health(_typed(rows, _INCIDENT_TYPES), result)


def samples(path: StrPath) -> pd.DataFrame:
    """A row for each sample of a recording. A missing value has its `reason`."""
    lines = program.run("export", program.flags(format="jsonl", output="-"), [path]).splitlines()
    return _with_health(_typed([json.loads(line) for line in lines], _SAMPLE_TYPES), analyze(path))


def _typed(rows: list[dict[str, Any]], types: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame(
        {name: pd.Series([row[name] for row in rows], dtype=kind) for name, kind in types.items()}
    )


def _with_health(table: pd.DataFrame, result: dict[str, Any]) -> pd.DataFrame:
    table.attrs = {"simulated": result["source"]["simulated"], "complete": result["health"]["complete"]}
    for problem in result["health"]["problems"]:
        if problem["makes_partial"]:
            warnings.warn(f"{result['source']['file']} is partial. {problem['message']}", stacklevel=3)
    return table
