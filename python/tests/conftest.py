import os
import socket
import subprocess
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="session")
def example():
    return ROOT / "examples/scroll.perfetto-trace"


@pytest.fixture(scope="session")
def iphone(tmp_path_factory):
    """A simulated iPhone, as the only phone in reach."""
    simulator = Path(os.environ["FRAMEOWL_PROGRAM"]).with_name("frameowl-sim")
    with (
        subprocess.Popen([simulator, "ios"], stdout=subprocess.PIPE, text=True) as process,
        socket.socket() as unused,
    ):
        unused.bind(("127.0.0.1", 0))
        for name in ("ADB_SERVER_SOCKET", "ANDROID_ADB_SERVER_ADDRESS", "ANDROID_SERIAL"):
            os.environ.pop(name, None)
        os.environ.update(ANDROID_ADB_SERVER_PORT=str(unused.getsockname()[1]), FRAMEOWL_START_ADB="0")
        os.environ["USBMUXD_SOCKET_ADDRESS"] = process.stdout.readline().strip()
        os.environ["FRAMEOWL_TUNNEL_DAEMON"] = process.stdout.readline().split()[1]
        os.environ["FRAMEOWL_HOME"] = str(tmp_path_factory.mktemp("home"))
        yield
        process.terminate()


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client
