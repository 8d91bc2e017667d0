import re
import shutil
from pathlib import Path

import pandas as pd
import pytest

import frameowl

ROOT = Path(__file__).parents[2]
MOTO = ROOT.parent / "shared/captures/android/perfetto/motog32_a15_cold_start.perfetto-trace"


def test_columns_keep_their_types_and_what_is_missing(example):
    table = frameowl.query(
        example, "select 9007199254740993 a, 2.0 b, 'ü' c union all select null, null, null"
    )
    assert [str(kind) for kind in table.dtypes] == ["Int64", "Float64", "string"]
    assert list(table.iloc[0]) == [9007199254740993, 2.0, "ü"]
    assert table.iloc[1].isna().all()
    assert table.attrs == {"simulated": True, "complete": True}


def test_a_table_that_was_not_recorded_warns(example):
    with pytest.warns(UserWarning, match="has nothing for the table sample"):
        assert not frameowl.query(example, "select count(*) from sample").attrs["complete"]


def test_a_bad_query_raises(example):
    with pytest.raises(frameowl.FrameowlError, match="nearest is the table slice"):
        frameowl.query(example, "select * from slices")


@pytest.mark.parametrize("real", [False, True])
def test_the_manuals_example_agrees_with_the_command_line(example, real):
    if real and not (ROOT.parent / "shared").exists():
        pytest.skip("needs the real captures in ../shared")
    trace = MOTO if real else example
    sql = re.search(r'"(select cause.*)"', (ROOT / "docs/batch.md").read_text())[1]
    expected = {}
    for culprit in frameowl.analyze(trace)["apps"][0]["culprits"]:
        expected[culprit["cause"]] = expected.get(culprit["cause"], 0) + culprit["lost_ms"]
    found = frameowl.query(trace, sql)
    assert "shader-compile" in expected
    assert dict(zip(found.cause, found.ms, strict=True)) == pytest.approx(expected, abs=0.01)


def test_dask_gives_the_rows_of_one_machine(example, tmp_path, client):
    for name in "abc":
        shutil.copy(example, tmp_path / name)
    expected = frameowl.query(tmp_path, "select file, count(*) n from slice group by file")
    assert len(expected) == 3
    pd.testing.assert_frame_equal(
        frameowl.query_on_dask([tmp_path], "select count(*) n from slice", client), expected
    )
