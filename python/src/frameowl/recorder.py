"""Recording around a UI test."""

import contextlib
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from frameowl import program
from frameowl.program import FrameowlError, StrPath

# The command that `frameowl record` runs. It says that values flow, then ends as the test tells it to, so the
# recording also ends, as failed, if the test's process dies.
_READY = b"frameowl-python-ready\n"
_STAND_IN = (
    f"import sys; print({_READY.decode().strip()!r}, flush=True); sys.exit(sys.stdin.read() != 'passed')"
)


@dataclass(frozen=True)
class Recording:
    path: Path

    def mark(self, name: str, *, moment: bool = False) -> None:
        """Starts a scene, or only marks this moment."""
        program.run("mark", program.flags(recording=self.path) + ["--moment"] * moment, [name])


@contextlib.contextmanager
def record(
    path: StrPath,
    *,
    app: str,
    device: str | None = None,
    metrics: Sequence[str] = (),
    tags: Mapping[str, str] | None = None,
    launch: bool = False,
    force: bool = False,
) -> Iterator[Recording]:
    """Records while the block runs. If the block raises, the run is kept, and fails any gate."""
    recording = Recording(Path(path).absolute())
    options = program.flags(app=app, device=device, output=recording.path, metrics=",".join(metrics) or None)
    options += [f"--tag={name}={value}" for name, value in (tags or {}).items()]
    options += ["--launch"] * launch + ["--force"] * force
    command = [program.find(), "record", *options, "--", sys.executable, "-c", _STAND_IN]
    # Files, because a pipe that nobody reads would fill up during a long test.
    with tempfile.TemporaryDirectory() as folder:
        output, errors = Path(folder, "output"), Path(folder, "errors")
        with output.open("wb") as output_file, errors.open("wb") as errors_file:
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=output_file, stderr=errors_file)
        verdict = b""
        try:
            while process.poll() is None and _READY not in output.read_bytes():
                time.sleep(0.02)
            if process.poll() is None:
                yield recording
                verdict = b"passed"
        finally:
            process.communicate(verdict)
        if process.returncode != 0 or not verdict:
            raise FrameowlError(errors.read_text(errors="replace").strip(), process.returncode)
