"""What users do with the Windows package. tests/windows.sh runs it."""

import json
import os
import shutil
import signal
import unittest
import urllib.request
import zipfile
from pathlib import Path

from rig import IS_LONG, IS_WINE, LINUX, PATIENCE, ROOT, SIMULATOR, WINDOWS, Rig, answers, free_port

TRACE = ROOT / "examples/scroll.perfetto-trace"
VERSIONS = ROOT / "tests/recording/versions"
CAPTURES = ROOT.parent / "shared/captures"
RUN = "запись 1.frameowl"
RECORD = ("record", "--app", "com.example.owl", "-o", RUN)


class Files(Rig):
    def compare_hosts(self, files):
        for file in files:
            for form in ((), ("--json", "-")):
                with self.subTest(file=str(file), form=form):
                    self.assert_same_as_linux("analyze", file.name, *form, folder=file.parent)

    @unittest.skipUnless(LINUX, "needs Linux's program")
    def test_own_files_give_the_bytes_that_linux_gives(self):
        self.compare_hosts([TRACE, *sorted(VERSIONS.glob("*.frameowl")), *sorted(VERSIONS.glob("*.frameowl.gz"))])

    @unittest.skipUnless(LINUX and IS_LONG and CAPTURES.exists(), "needs --long, Linux's program and ../shared")
    def test_real_captures_give_the_bytes_that_linux_gives(self):
        self.compare_hosts(sorted(file for file in CAPTURES.rglob("*") if file.is_file()))

    def test_paths_in_any_script(self):
        shutil.copy(TRACE, self.folder / "трасса 🦉.pftrace")
        shutil.copy(VERSIONS / "1-ios.frameowl", self.folder / RUN)
        for _ in ("made", "replaced"):
            self.output(WINDOWS, "analyze", "трасса 🦉.pftrace", "--json", "结果.json", "--html", "报告.html")
        self.assertEqual(json.loads((self.folder / "结果.json").read_bytes())["source"]["file"], "трасса 🦉.pftrace")
        self.output(WINDOWS, "export", RUN, "-o", "表格.xlsx")
        self.assertIsNone(self.enterContext(zipfile.ZipFile(self.folder / "表格.xlsx")).testzip())
        self.output(WINDOWS, "batch", "*.pftrace", "*.frameowl", "-o", "批 量")
        self.assertIn("трасса 🦉".encode(), (self.folder / "批 量/runs.csv").read_bytes())
        self.assertEqual([file.name for file in self.folder.glob(".*")], [])

    def test_standard_streams_are_binary(self):
        piped = self.output(WINDOWS, "analyze", "-", "--json", "-", given=TRACE.read_bytes())
        self.assertNotIn(b"\r", piped)
        self.assertEqual(json.loads(piped)["apps"], self.analysis(str(TRACE))["apps"])
        self.assertIn("帧".encode(), self.output(WINDOWS, "--lang", "zh", "--help"))

    def test_doctor_says_what_to_install(self):
        self.assertIn(b"Apple Devices", self.call(WINDOWS, "doctor").stdout)


class Recordings(Rig):
    def record_on_both_hosts(self, platform):
        for recorder in filter(None, (WINDOWS, LINUX)):
            self.output(recorder, *RECORD, "--duration", "4s", "--force")
            recording = self.analysis(RUN)["recording"]
            self.assertEqual(recording["state"], "finished")
            fps = next(series for series in recording["series"] if series["key"] == f"{platform}.frame.fps")
            self.assertGreater(fps["value"], 30)
            for reader in filter(None, (WINDOWS, LINUX)):
                self.output(reader, "replay", RUN)
            self.assert_same_as_linux("analyze", RUN, "--json", "-")

    def start_recording(self, *words):
        recorder = self.start(WINDOWS, *RECORD, *words)

        def has_ticks():
            self.assertIsNone(recorder.poll())
            seen = json.loads(self.call(WINDOWS, "analyze", RUN, "--json", "-").stdout)
            return any(series["measured"] > 1 for series in seen.get("recording", {}).get("series", []))

        self.wait_until(has_ticks)
        return recorder

    @unittest.skipUnless(IS_LONG, "needs --long")
    def test_ios_16(self):
        self.plug_in_iphone("16")
        self.record_on_both_hosts("ios")

    def test_ios_26(self):
        self.plug_in_iphone("26")
        self.record_on_both_hosts("ios")

    def test_android(self):
        self.plug_in_android()
        self.record_on_both_hosts("android")
        if IS_LONG:
            self.output(WINDOWS, "trace", "--app", "com.example.owl", "--duration", "3s", "-o", "след.pftrace")
            self.assert_same_as_linux("analyze", "след.pftrace", "--json", "-")

    @unittest.skipUnless(IS_WINE, "Wine turns SIGINT into Ctrl-C")
    def test_a_mark_arrives_and_ctrl_c_finishes(self):
        self.plug_in_iphone()
        recorder = self.start_recording()
        self.assertEqual(self.analysis(RUN)["recording"]["state"], "running")
        self.output(WINDOWS, "mark", "首领 fight")
        recorder.send_signal(signal.SIGINT)
        self.assertEqual(recorder.wait(PATIENCE), 0)
        recording = self.analysis(RUN)["recording"]
        self.assertEqual(recording["state"], "finished")
        self.assertIn("首领 fight", json.dumps(recording["marks"], ensure_ascii=False))

    def test_a_killed_recording_opens_and_leaves_no_child(self):
        # First, so that the phone cannot take the child's port.
        self.plug_in_iphone()
        port = free_port()
        recorder = self.start_recording("--", SIMULATOR[-1], "ios", "--port", str(port))
        self.wait_until(lambda: answers(port))
        self.assertEqual(self.analysis(RUN)["recording"]["state"], "running")
        recorder.kill()
        self.wait_until(lambda: not answers(port))
        self.assertEqual(self.analysis(RUN)["recording"]["state"], "interrupted")
        self.assert_same_as_linux("analyze", RUN, "--json", "-")

    def test_a_batch_file_is_a_test_command(self):
        self.plug_in_iphone()
        (self.folder / "ui test.bat").write_bytes(b'@if "%~1"=="a & b" exit /b 7\r\n')
        done = self.call(WINDOWS, *RECORD, "--", ".\\ui test", "a & b")
        self.assertIn(b"exited with code 7", done.stdout + done.stderr)


class Workbench(Rig):
    def test_its_library_is_in_local_app_data(self):
        del self.environment["FRAMEOWL_HOME"]
        if IS_WINE:
            data = next(Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Local"))
        else:
            data = self.environment["LOCALAPPDATA"] = str(self.folder)
        address = self.first_line(WINDOWS, "serve", "--no-open", str(TRACE))
        (kept,) = Path(data).glob("frameowl/library/*/file")
        self.assertEqual(kept.read_bytes(), TRACE.read_bytes())
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor())
        with direct.open(address, timeout=PATIENCE) as page:
            self.assertIn(b"<script", page.read())


if __name__ == "__main__":
    unittest.main(verbosity=2)
