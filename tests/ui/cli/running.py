"""The real command, in a process of its own."""

import json
import subprocess
import sys

THROWDOWN = [sys.executable, "-m", "ui"]


def throwdown(*arguments, typed=b"", **options):
    command = [*THROWDOWN, *map(str, arguments)]
    return subprocess.run(command, input=typed, capture_output=True, timeout=240, check=False, **options)


def json_lines(done):
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]


def refusal(done):
    """The one line of a refused command."""
    assert done.returncode != 0
    (line,) = done.stderr.decode().splitlines()
    return line
