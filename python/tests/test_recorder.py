import contextlib
import csv
import os
import sqlite3
import subprocess
import time

import openpyxl
import pandas as pd
import pytest

import frameowl

APP = "com.example.owl"
SCENE = '=1+1,"<b>'


@pytest.fixture(scope="module")
def recorded(iphone, tmp_path_factory):
    with frameowl.record(
        tmp_path_factory.mktemp("run") / "run.frameowl", app=APP, tags={"build": "7"}
    ) as run:
        run.mark(SCENE)
        time.sleep(2)
    return run.path


def export(recording, extension):
    output = recording.with_suffix(extension)
    subprocess.run([os.environ["FRAMEOWL_PROGRAM"], "export", recording, "-o", output], check=True)
    return output


def column(metric, instance):
    return metric if pd.isna(instance) else f"{metric}[{instance}]"


def cells(rows):
    """The values of a table that has `t`, a column for each series, and three more."""
    header, *rows = rows
    return {
        (float(row[0]), name): float(cell)
        for row in rows
        for name, cell in zip(header[1:-3], row[1:-3], strict=True)
        if cell not in ("", None)
    }


def test_samples_have_their_scene_and_a_value_or_a_reason(recorded):
    samples = frameowl.samples(recorded)
    assert samples.attrs == {"simulated": True, "complete": True}
    assert (samples.value.isna() == samples.reason.notna()).all()
    assert samples.scene.iloc[-1] == SCENE
    assert samples.metric.nunique() >= 66


def test_every_export_agrees_value_for_value_when_read_by_other_libraries(recorded):
    measured = frameowl.samples(recorded).dropna(subset="value")
    expected = {(row.t, column(row.metric, row.instance)): row.value for row in measured.itertuples()}
    assert len(expected) > 100

    with contextlib.closing(sqlite3.connect(export(recorded, ".sqlite"))) as database:
        rows = database.execute("SELECT t, metric, instance, value FROM sample_rows WHERE value NOT NULL")
        # The file has frame metrics a tick after their second, and none for the last.
        stored = {
            (t - 1 if ".frame." in metric else t, column(metric, instance)): value
            for t, metric, instance, value in rows
        }
        (last,) = database.execute("SELECT max(time_ns) / 1e9 FROM ticks WHERE NOT closing").fetchone()
    assert stored == {
        (t, name): value for (t, name), value in expected.items() if t < last or ".frame." not in name
    }

    with export(recorded, ".csv").open(newline="") as file:
        table = list(csv.reader(file))
    assert cells(table) == expected
    assert table[-1][-3] == "'" + SCENE

    book = openpyxl.load_workbook(export(recorded, ".xlsx"))
    assert book.sheetnames == ["Summary", "Scenes", "Samples", "Marks"]
    # A workbook holds 16 digits.
    assert cells(list(book["Samples"].values)) == {
        key: float(f"{value:.16g}") for key, value in expected.items()
    }
    assert "SIMULATED" in book["Summary"]["A1"].value
    assert [cell.data_type for row in book["Marks"] for cell in row if cell.value == SCENE] == ["s"]


def test_a_failed_test_leaves_a_run_that_is_not_complete(iphone, tmp_path):
    with pytest.raises(ZeroDivisionError), frameowl.record(tmp_path / "run.frameowl", app=APP):
        raise ZeroDivisionError
    assert not frameowl.analyze(tmp_path / "run.frameowl")["health"]["complete"]


def test_the_block_does_not_run_if_nothing_can_be_recorded(iphone, tmp_path):
    with (
        pytest.raises(frameowl.FrameowlError, match=r"no\.such\.app"),
        frameowl.record(tmp_path / "r", app="no.such.app"),
    ):
        pytest.fail("it ran")
