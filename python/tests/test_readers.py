import pytest

import frameowl


def test_frames_and_incidents_agree_with_the_analysis(example):
    app = frameowl.analyze(example)["apps"][0]
    frames = frameowl.frames(example, app=app["pid"])
    incidents = frameowl.incidents(example, app=app["name"])
    assert len(frames) == app["frames"]
    assert (frames.verdict == "late").sum() == app["late"] > 0
    assert frames.start_ns.dtype == "Int64"
    assert frames.simulated.all()
    assert incidents.simulated.all()
    assert frames.cause.isna().any()
    assert list(incidents.cause) == [incident["cause"] for incident in app["incidents"]]
    assert incidents.attrs == {"simulated": True, "complete": True}


def test_a_cut_trace_warns(example, tmp_path):
    cut = tmp_path / "--cut"
    cut.write_bytes(example.read_bytes()[:200_001])
    with pytest.warns(UserWarning, match="is partial"):
        assert not frameowl.frames(cut).attrs["complete"]


def test_errors_are_the_programs_own(tmp_path, monkeypatch):
    with pytest.raises(frameowl.FrameowlError, match="No such file") as error:
        frameowl.frames(tmp_path / "none")
    assert error.value.exit_code == 2
    monkeypatch.setenv("FRAMEOWL_PROGRAM", "no-frameowl")
    with pytest.raises(frameowl.FrameowlError, match="FRAMEOWL_PROGRAM"):
        frameowl.analyze("any")
