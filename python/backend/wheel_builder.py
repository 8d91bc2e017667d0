"""Makes a wheel of the Python package and the programs. It is pip's build backend, and a command:

usage: wheel_builder.py BUILD_FOLDER OUTPUT_FOLDER

The wheel holds a finished build, for any host, so that all packages have the same programs.
"""

import base64
import hashlib
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import zipfile
from pathlib import Path

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "python/pyproject.toml").read_text(encoding="utf-8"))["project"]
NAME = f"{PROJECT['name']}-{PROJECT['version']}"
INFO = f"{NAME}.dist-info"
SCRIPTS = f"{NAME}.data/scripts"


def metadata() -> str:
    lines = [
        "Metadata-Version: 2.1",
        f"Name: {PROJECT['name']}",
        f"Version: {PROJECT['version']}",
        f"Summary: {PROJECT['description']}",
        f"License: {PROJECT['license']['text']}",
        f"Requires-Python: {PROJECT['requires-python']}",
        *(f"Requires-Dist: {each}" for each in PROJECT["dependencies"]),
    ]
    for extra, needs in PROJECT["optional-dependencies"].items():
        lines += [
            f"Provides-Extra: {extra}",
            *(f'Requires-Dist: {each}; extra == "{extra}"' for each in needs),
        ]
    return "\n".join(lines) + "\n"


def platform_tag(programs: dict[str, bytes]) -> str:
    if f"{SCRIPTS}/frameowl.exe" in programs:
        return "win_amd64"
    glibc = [
        int(minor) for program in programs.values() for minor in re.findall(rb"\0GLIBC_2\.(\d+)", program)
    ]
    if glibc:
        return f"manylinux_2_{max(glibc)}_{platform.machine()}"
    return re.sub(r"[-.]", "_", sysconfig.get_platform())


def files_under(folder: Path, prefix: str) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
    return {f"{prefix}/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}


def installed(build: Path, component: str, landmark: str, prefix: str) -> dict[str, bytes]:
    """A component's files. Their folder differs by host, and is the one that has the landmark."""
    with tempfile.TemporaryDirectory() as folder:
        command = ["cmake", "--install", str(build), "--strip", "--component", component, "--prefix", folder]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        return files_under(next(Path(folder).rglob(landmark)).parent, prefix)


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def pack(build: Path, output: Path) -> str:
    programs = installed(build, "programs", "frameowl-sim*", SCRIPTS)
    tag = "py3-none-" + platform_tag(programs)
    files = files_under(ROOT / "python/src/frameowl", "frameowl") | programs
    files |= installed(build, "notices", "THIRD_PARTY.md", f"{INFO}/licenses")
    files[f"{INFO}/METADATA"] = metadata().encode()
    files[f"{INFO}/WHEEL"] = (
        f"Wheel-Version: 1.0\nGenerator: frameowl\nRoot-Is-Purelib: false\nTag: {tag}\n".encode()
    )
    files[f"{INFO}/RECORD"] = (
        "".join(map(record_line, files, files.values())) + f"{INFO}/RECORD,,\n"
    ).encode()
    wheel = output / f"{NAME}-{tag}.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if name in programs else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return wheel.name


def get_requires_for_build_wheel(config_settings: object = None) -> list[str]:
    if sys.platform == "win32":
        sys.exit("Frameowl cannot be compiled on Windows. Install the win_amd64 wheel of a release.")
    if missing := [tool for tool in ("c++", "npm") if not shutil.which(tool)]:
        sys.exit(
            f"Compiling Frameowl needs {' and '.join(missing)}. Install that, or the wheel of a release."
        )
    return [tool for tool in ("cmake", "ninja") if not shutil.which(tool)]


# With this, pip finds a missing dependency before the minutes of compiling.
def prepare_metadata_for_build_wheel(metadata_directory: str, config_settings: object = None) -> str:
    (Path(metadata_directory) / INFO).mkdir()
    (Path(metadata_directory) / INFO / "METADATA").write_text(metadata(), encoding="utf-8")
    return INFO


def build_wheel(
    wheel_directory: str, config_settings: object = None, metadata_directory: object = None
) -> str:
    subprocess.run(["cmake", "--preset", "release"], cwd=ROOT, check=True)
    subprocess.run(["cmake", "--build", "--preset", "release"], cwd=ROOT, check=True)
    return pack(ROOT / "build/release", Path(wheel_directory))


if __name__ == "__main__":
    print(pack(Path(sys.argv[1]), Path(sys.argv[2])))
