"""The program's CSV as data frames with nullable types, so that what is missing never turns into 0."""

import io
from collections.abc import Iterable

import pandas as pd


def read_csv(data: bytes, rest: str, **columns: Iterable[str]) -> pd.DataFrame:
    """Each keyword is a type and its columns; `rest` is the type of all others."""
    given = {name: kind for kind, names in columns.items() for name in names}
    header = pd.read_csv(io.BytesIO(data), nrows=0, encoding_errors="replace").columns
    return pd.read_csv(
        io.BytesIO(data),
        dtype={name: given.get(name, rest) for name in header},
        keep_default_na=False,
        na_values=[""],
        float_precision="round_trip",
        encoding_errors="replace",
    )
