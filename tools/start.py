"""Sets Throwdown up with the tested version of every library, and runs it. It needs only Python and pip.

    python3 tools/start.py [ARGUMENTS]        as `throwdown ARGUMENTS`
    python3 tools/start.py test [ARGUMENTS]   the tests, as `pytest ARGUMENTS`
    python3 tools/start.py install            installs the `throwdown` command for good
    python3 tools/start.py uv ARGUMENTS       uv, which this script fetches if the machine lacks it

Python 3.8 can run this file. uv then finds or fetches one that Throwdown supports.
"""

from __future__ import annotations

import ctypes.util
import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
OWN_UV, UV_RELEASE = ROOT / ".uv", "uv==0.13.15"
TESTED = ("--constraint", "constraints.txt", "--excludes", "excludes.txt")
OPENCV_NEEDS = {"GL": "libgl1", "glib-2.0": "libglib2.0-0"}  # every Linux desktop has them
SPEECH_NEEDS_GLIBC = (2, 34)


def main(arguments: list[str]) -> None:
    verb, rest = "".join(arguments[:1]), arguments[1:]
    if verb == "uv":
        become(uv(), *rest)
    add_system_libraries()
    if verb == "install":
        step(uv(), "tool", "install", package(), "--reinstall-package", "throwdown", *TESTED, *rest)
    elif verb == "test":
        set_up("test")
        os.chdir(ROOT)
        become(str(PROGRAMS / "python"), "-m", "pytest", *(rest or ["--numprocesses", "2"]))
    else:
        set_up()
        become(str(PROGRAMS / "throwdown"), *arguments)


def set_up(group: str = "") -> None:
    """Once, and again when the dependencies change or the folder moves. Later starts need no network."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", *TESTED[1::2]))
    done = ENVIRONMENT / f"ready-{group or 'play'}-{hashlib.sha256(recipe + bytes(ROOT)).hexdigest()[:12]}"
    if not done.exists():
        print(f"Setting up in {ENVIRONMENT}. The first time, that downloads about 200 MB.", file=sys.stderr)
        if not shutil.which("python", path=PROGRAMS):
            step(uv(), "venv", "--quiet", "--allow-existing", str(ENVIRONMENT))
        wanted = ["--editable", package(), *(["--group", group] if group else [])]
        step(uv(), "pip", "install", "--quiet", "--python", str(ENVIRONMENT), *TESTED, *wanted)
        done.touch()


def package() -> str:
    """With speech wherever its wheel can be installed."""
    library, version = platform.libc_ver()
    too_old = library == "glibc" and tuple(map(int, version.split(".")[:2])) < SPEECH_NEEDS_GLIBC
    return "." if too_old else ".[speech]"


def uv() -> str:
    """The machine's own if it is new enough, or else a copy in this folder."""
    own = os.pathsep.join(str(OWN_UV / name) for name in ("bin", "Scripts"))
    for found in filter(None, (shutil.which("uv", path=own), shutil.which("uv"))):
        usage = subprocess.run([found, "tool", "install", "--help"], capture_output=True, check=False)
        if b"--excludes" in usage.stdout:
            return found
    step(sys.executable, "-m", "pip", "install", "--quiet", "--upgrade", "--target", str(OWN_UV), UV_RELEASE)
    return shutil.which("uv", path=own) or "uv"


def add_system_libraries() -> None:
    if sys.platform == "linux" and shutil.which("apt-get"):
        missing = [name for library, name in OPENCV_NEEDS.items() if not ctypes.util.find_library(library)]
        if missing:
            print(f"OpenCV needs {' and '.join(missing)}, which apt will now install.", file=sys.stderr)
            apt = ["apt-get"] if os.geteuid() == 0 else ["sudo", "apt-get"]
            step(*apt, "update", "-qq")
            step(*apt, "install", "-qq", "--yes", "--no-install-recommends", *missing)


def step(*command: str) -> None:
    """Its output goes to standard error, since a script may be reading Throwdown's."""
    try:
        subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True)
    except (OSError, subprocess.CalledProcessError):
        sys.exit(f"Setting up stopped at: {' '.join(command)}\nMend what is named above, and run this again.")


def become(*command: str) -> None:
    if os.name == "posix":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is the program's to answer
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(sys.argv[1:])
