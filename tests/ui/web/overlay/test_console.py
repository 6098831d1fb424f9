import json
import re
import socket
import subprocess
import sys

from tests.ui.web.overlay.serving import PATIENCE_S, fetch

CONSOLE = [sys.executable, "-m", "ui", "console"]


def test_a_button_reaches_a_console_that_waits_for_input(home):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [*CONSOLE, "--overlay", "--port", "0"], text=True, **pipes, encoding="utf-8"
    ) as console:
        port = int(re.search(r":(\d+)/overlay", console.stderr.readline())[1])
        token = json.loads((home / "overlay" / "token.json").read_text(encoding="utf-8"))["token"]
        for line in (b"game classic", b"best of 1", b"throw rock paper", b"go"):
            assert fetch(port, "/command", {"Authorization": f"Bearer {token}"}, line).json["ok"]
        printed, complaints = console.communicate(timeout=PATIENCE_S)
    assert console.returncode == 0
    assert printed.count("Left against Right, best of 1.") == 2
    assert token not in printed + complaints


def test_the_game_goes_on_when_the_port_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = ["--json", "--overlay", "--port", str(taken.getsockname()[1])]
        done = subprocess.run(
            [*CONSOLE, *flags], input="state\n", capture_output=True, text=True, check=True, encoding="utf-8"
        )
    assert json.loads(done.stdout)["ok"]
    assert "is in use" in done.stderr and "Traceback" not in done.stderr


def test_the_command_line_starts_without_the_server_library():
    code = "import sys, ui.cli.main, ui.console; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
