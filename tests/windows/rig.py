"""Runs the Windows programs, and Linux's, against simulated phones of their own."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
IS_WINE = os.name != "nt"
IS_LONG = bool(os.environ.get("FRAMEOWL_LONG"))
PATIENCE = 120


def windows_program(name):
    return ["wine"] * IS_WINE + [str(Path(os.environ["FRAMEOWL_WINDOWS"]) / f"{name}.exe")]


WINDOWS = windows_program("frameowl")
SIMULATOR = windows_program("frameowl-sim")
LINUX = [os.environ["FRAMEOWL_LINUX"]] if os.environ.get("FRAMEOWL_LINUX") else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Rig(unittest.TestCase):
    """All happens in a folder whose name fits no single code page."""

    def setUp(self):
        self.scratch = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.scratch, ignore_errors=True)
        self.folder = self.scratch / "测试 папка é 🦉"
        self.folder.mkdir()
        self.adb_port = free_port()
        # Both addresses are its own, so it never meets this computer's phones.
        self.environment = {
            **{k: v for k, v in os.environ.items() if k not in ("ADB_SERVER_SOCKET", "ANDROID_SERIAL")},
            **dict.fromkeys(("HOME", "ANDROID_USER_HOME", "TMPDIR"), str(self.folder)),
            **dict.fromkeys(("ADB_USB", "ADB_EMU", "ADB_MDNS", "FRAMEOWL_START_ADB"), "0"),
            "FRAMEOWL_HOME": str(self.folder / "дом"),
            "USBMUXD_SOCKET_ADDRESS": f"127.0.0.1:{free_port()}",
            "FRAMEOWL_TUNNEL_DAEMON": f"127.0.0.1:{free_port()}",
            "ANDROID_ADB_SERVER_ADDRESS": "127.0.0.1",
            "ANDROID_ADB_SERVER_PORT": str(self.adb_port),
        }
        if IS_WINE:
            # Wine finds its server by TMPDIR, so each test has its own. Two must not share the prefix.
            subprocess.run(["wineserver", "-p"], env=self.environment, check=True, stderr=subprocess.DEVNULL)
            self.addCleanup(self.call, ["wineserver"], "-w")
            self.addCleanup(self.call, ["wineserver"], "-k")
            subprocess.run(["wineboot"], env=self.environment, check=False, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def call(self, program, *words, folder=None, given=b""):
        return subprocess.run(
            [*program, *words],
            cwd=folder or self.folder,
            env=self.environment,
            input=given,
            capture_output=True,
            timeout=PATIENCE,
            check=False,
        )

    def output(self, program, *words, **options):
        done = self.call(program, *words, **options)
        self.assertEqual(done.returncode, 0, (words, (done.stdout + done.stderr).decode(errors="replace")))
        return done.stdout

    def analysis(self, file):
        return json.loads(self.output(WINDOWS, "analyze", file, "--json", "-"))

    def start(self, program, *words, stdout=subprocess.DEVNULL):
        child = subprocess.Popen(
            [*program, *words],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
        )
        self.enterContext(child)
        self.addCleanup(child.kill)
        return child

    def first_line(self, program, *words):
        line = self.start(program, *words, stdout=subprocess.PIPE).stdout.readline().decode()
        self.assertRegex(line, r"^\S*127\.0\.0\.1:\d+\S*\n$")
        return line.strip()

    def wait_until(self, condition):
        end = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), end, "it did not happen in time")
            time.sleep(0.2)

    def plug_in_iphone(self, version="26", kind="ios"):
        self.environment["USBMUXD_SOCKET_ADDRESS"] = self.first_line(SIMULATOR, kind, "--os", version)

    def plug_in_android(self):
        """Under Wine the server is Linux's adb."""
        if not shutil.which("adb"):
            self.skipTest("adb is not installed")
        address = self.first_line(SIMULATOR, "android", "--scenario", "janky")
        self.start(["adb"], "-L", f"tcp:{self.adb_port}", "server", "nodaemon")
        self.wait_until(lambda: answers(self.adb_port))
        self.output(["adb"], "connect", address)
        self.output(["adb"], "wait-for-device")

    def assert_same_as_linux(self, *words, folder=None):
        if LINUX:
            ours, theirs = (self.call(program, *words, folder=folder) for program in (WINDOWS, LINUX))
            self.assertEqual(ours.stderr.decode(errors="replace"), theirs.stderr.decode(errors="replace"))
            self.assertEqual(ours.returncode, theirs.returncode)
            self.assertEqual(ours.stdout.split(b"\n"), theirs.stdout.split(b"\n"))
