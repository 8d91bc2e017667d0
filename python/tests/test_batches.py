import os

import pandas as pd
import pytest

import frameowl


@pytest.fixture(scope="module")
def farm(example, tmp_path_factory):
    folder = tmp_path_factory.mktemp("farm")
    trace = example.read_bytes()
    for number in range(8):
        (folder / f"{number}.perfetto-trace").write_bytes(trace[: len(trace) * (number + 1) // 8])
    (folder / "bad.txt").write_text("not a trace")
    return folder


@pytest.fixture(scope="module")
def expected(farm, tmp_path_factory):
    return frameowl.batch([farm], tmp_path_factory.mktemp("tables"))


def assert_parquet_is(expected, folder):
    for name, table in expected._asdict().items():
        pd.testing.assert_frame_equal(pd.read_parquet(folder / f"{name}.parquet"), table, check_exact=True)


def test_a_bad_file_is_a_row_with_nothing_but_its_error(expected):
    bad = expected.runs.set_index("file").iloc[-1]
    assert list(bad.dropna().index) == ["error"]
    assert len(expected.runs) == 9


def test_an_incident_that_several_files_hold_is_listed_once(expected):
    assert expected.runs.late.sum() > len(expected.incidents) > 0
    assert expected.incidents.start_ns.is_unique


def test_a_cluster_gives_the_same_tables(farm, expected, client, tmp_path):
    frameowl.batch_on_dask([farm], tmp_path, client, files_per_task=2)
    assert_parquet_is(expected, tmp_path)


def test_a_worker_killed_half_way_changes_nothing(farm, expected, client, tmp_path):
    # On the workers, the program is one that kills its worker at the fifth file, once.
    wrapper = tmp_path / "wrapper"
    program = os.environ["FRAMEOWL_PROGRAM"]
    wrapper.write_text(
        f'#!/bin/sh\ncase "$*" in */4.perfetto-trace) mkdir "{tmp_path}/killed" && kill -9 $PPID ;; esac\n'
        f'exec "{program}" "$@"\n'
    )
    wrapper.chmod(0o755)
    before = client.run(os.getpid)
    client.run(lambda: os.environ.update(FRAMEOWL_PROGRAM=str(wrapper)))
    frameowl.batch_on_dask([farm], tmp_path, client, files_per_task=1)
    assert len(set(before.values()) & set(client.run(os.getpid).values())) == 1
    assert_parquet_is(expected, tmp_path)


def test_the_client_does_not_read_again_what_a_worker_has_read(example, client, tmp_path, monkeypatch):
    trace = tmp_path / "run.perfetto-trace"
    trace.write_bytes(example.read_bytes())
    gather = client.gather

    def gather_and_spoil(tasks):
        results, before = gather(tasks), trace.stat()
        trace.write_bytes(bytes(before.st_size))
        os.utime(trace, ns=(before.st_atime_ns, before.st_mtime_ns))
        return results

    monkeypatch.setattr(client, "gather", gather_and_spoil)
    assert frameowl.batch_on_dask([trace], tmp_path / "tables", client).runs.late[0] > 0
