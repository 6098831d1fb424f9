"""The real command, in a process of its own."""

import json
import signal
import subprocess
import sys

THROWDOWN = [sys.executable, "-m", "ui"]
OWN_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)
# Windows sends Ctrl-C to a whole console, so the sender must join it, and ignore the key itself.
PRESS_IN_CONSOLE = """
import ctypes, sys
windows = ctypes.windll.kernel32
windows.FreeConsole()
assert windows.AttachConsole(int(sys.argv[1]))
windows.SetConsoleCtrlHandler(None, True)
assert windows.GenerateConsoleCtrlEvent(0, 0)
"""


def throwdown(*arguments, typed=b"", **options):
    command = [*THROWDOWN, *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, timeout=240, check=False, **options)


def press_ctrl_c(process):
    """It must have been started with `creationflags=OWN_CONSOLE`."""
    if sys.platform == "win32":
        subprocess.run([sys.executable, "-c", PRESS_IN_CONSOLE, str(process.pid)], check=True)
    else:
        process.send_signal(signal.SIGINT)


def json_lines(done):
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]


def refusal(done):
    """The one line of a refused command."""
    assert done.returncode != 0
    (line,) = done.stderr.decode().splitlines()
    return line
