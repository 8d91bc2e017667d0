"""Finds and runs the `frameowl` program."""

import os
import shutil
import subprocess
from collections.abc import Sequence

StrPath = str | os.PathLike[str]


class FrameowlError(Exception):
    """The program's own message, with its exit code."""

    def __init__(self, message: str, exit_code: int = 2) -> None:
        super().__init__(message)
        self.exit_code = exit_code


def find() -> str:
    name = os.environ.get("FRAMEOWL_PROGRAM", "frameowl")
    path = shutil.which(name)
    if path is None:
        raise FrameowlError(
            f"cannot find the program {name}. Install it, or set FRAMEOWL_PROGRAM to its path."
        )
    return path


def flags(**options: object) -> list[str]:
    """With `=`, so that no value can be taken for a flag. Those that are None are left out."""
    return [f"--{name.replace('_', '-')}={value}" for name, value in options.items() if value is not None]


def run(command: str, options: Sequence[str], positional: Sequence[StrPath]) -> bytes:
    done = subprocess.run([find(), command, *options, "--", *positional], capture_output=True, check=False)
    if done.returncode != 0:
        raise FrameowlError(done.stderr.decode(errors="replace").strip(), done.returncode)
    return done.stdout
