import json
import re
import socket
import subprocess
import sys

import pytest

from game.core.errors import Refusal
from tests.game.playing import Clock, playing
from tests.ui.overlay.serving import PATIENCE_S, fetch, press
from ui.console_count import ConsoleCount

CONSOLE = [sys.executable, "-m", "ui", "console"]


def counting(*lines):
    referee, clock, said = playing("game classic", *lines), Clock(), []
    count = ConsoleCount(referee, clock, said.append)

    def finish():
        clock.now_s += 10
        count.tick()
        return said

    return referee, count, finish


def test_a_count_from_a_button_reveals_what_is_locked(serve):
    referee, count, finish = counting("lock Left rock")
    assert press(serve(referee), "count").status == 200
    referee.run("lock Right paper")
    count.tick()
    assert not referee.view.reveal
    assert finish() == ["One", "Two", "Three", "Shoot!"]
    assert referee.view.reveal[0].winner == 1


def test_a_count_says_whose_shape_is_missing():
    referee, _, finish = counting("lock Left rock")
    referee.run("go")
    assert "for Right" in finish()[-1]
    assert not referee.view.reveal


def test_undo_calls_off_a_count():
    referee, count, finish = counting("lock Left rock")
    told = []
    count.listeners.append(lambda countdown, now_s: told.append(countdown is not None))
    for line in ("count", "count", "undo"):
        referee.run(line)
    assert (told, finish()) == ([True, False], [])


def test_go_takes_the_first_offer_when_no_throw_is_due():
    referee, _, _ = counting("best of 1", "throw rock paper")
    with pytest.raises(Refusal, match="No throw is due"):
        referee.run("count")
    assert referee.run("go").view.winner is None


def test_a_count_that_waits_for_typed_shapes_is_called_off_too():
    referee, count, finish = counting("throw rock paper")
    told = []
    count.listeners.append(lambda countdown, now_s: told.append(countdown is not None))
    referee.run("count")
    finish()
    referee.run("undo")
    assert told == [True, False]


@pytest.mark.parametrize("game", ["rps", "diceless"])
def test_go_starts_an_empty_table_with_ready_made_characters(game):
    referee, _, _ = counting(f"game {game}")
    assert referee.run("go").view.pairings


def test_a_button_reaches_a_console_that_waits_for_input(home):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*CONSOLE, "--overlay", "--port", "0"], text=True, **pipes) as console:
        port = int(re.search(r":(\d+)/overlay", console.stderr.readline())[1])
        token = json.loads((home / "overlay" / "token.json").read_text())["token"]
        for line in (b"game classic", b"best of 1", b"throw rock paper", b"go"):
            assert fetch(port, "/command", {"Authorization": f"Bearer {token}"}, line).json["ok"]
        printed, complaints = console.communicate(timeout=PATIENCE_S)
    assert console.returncode == 0
    assert printed.count("Left against Right, best of 1.") == 2
    assert token not in printed + complaints


def test_the_game_goes_on_when_the_port_is_taken():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        flags = ["--json", "--overlay", "--port", str(taken.getsockname()[1])]
        done = subprocess.run([*CONSOLE, *flags], input="state\n", capture_output=True, text=True, check=True)
    assert json.loads(done.stdout)["ok"]
    assert "is in use" in done.stderr and "Traceback" not in done.stderr


def test_the_command_line_starts_without_the_server_library():
    code = "import sys, ui.cli.main, ui.console; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
