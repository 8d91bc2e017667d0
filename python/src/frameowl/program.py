"""Finds and runs the `frameowl` program."""

import functools
import importlib.metadata
import os
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path

StrPath = str | os.PathLike[str]


class FrameowlError(Exception):
    """The program's own message, with its exit code."""

    def __init__(self, message: str, exit_code: int = 2) -> None:
        super().__init__(message)
        self.exit_code = exit_code


@functools.cache
def in_wheel() -> str | None:
    """The program that pip installed with this package. Its folder need not be on PATH."""
    for package in importlib.metadata.distributions(name="frameowl"):
        for file in package.files or []:
            if file.name in ("frameowl", "frameowl.exe") and (path := Path(file.locate())).is_file():
                return str(path.resolve())
    return None


def find() -> str:
    name = os.environ.get("FRAMEOWL_PROGRAM") or in_wheel() or "frameowl"
    path = shutil.which(name)
    if path is None:
        raise FrameowlError(
            f"cannot find the program {name}. Install it, or set FRAMEOWL_PROGRAM to its path."
        )
    return path


def flags(**options: object) -> list[str]:
    """With `=`, so that no value can be taken for a flag. Those that are None are left out."""
    return [f"--{name.replace('_', '-')}={value}" for name, value in options.items() if value is not None]


def run(command: str, options: Sequence[str], positional: Sequence[StrPath], given: bytes = b"") -> bytes:
    """`given` is its standard input."""
    words = [find(), command, *options, "--", *positional]
    done = subprocess.run(words, input=given, capture_output=True, check=False)
    if done.returncode != 0:
        raise FrameowlError(done.stderr.decode(errors="replace").strip(), done.returncode)
    return done.stdout


def find_files(paths: Iterable[StrPath], output: StrPath) -> list[str]:
    """The files that a batch into `output` would read."""
    listed = run("batch", [*flags(output=output), "--list"], list(paths))
    return [os.fsdecode(name) for name in listed.split(b"\0")[:-1]]
