import json
import os
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager, suppress
from http import HTTPStatus

import psutil
import pytest

from tests.ui.cli.running import OWN_CONSOLE, THROWDOWN, json_lines, press_ctrl_c, refusal, throwdown
from ui.cli import main as cli

VISION_THREADS = 5

LARRY = [[2, 2, 1]] * 4 + [[2, 1, 1]] * 2
JOE = [[1, 0, 2], [1, 0, 1], [1, 0, 1], [0, 0, 1], [0, 0, 1], [0, 0, 0]]


def test_the_demo_reads_the_reference_duel_from_its_pixels(tmp_path, home):
    states = [line["state"] for line in json_lines(throwdown("demo", "--json", cwd=tmp_path))]
    assert [state["characters"]["Lucky Larry"]["scores"] for state in states] == LARRY
    assert [state["characters"]["Whiskey Joe"]["scores"] for state in states] == JOE
    assert [state["winner"] for state in states] == [None] * 5 + ["Lucky Larry"]
    assert not (home / "campaigns").exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("play", "--source", "missing.mp4"), "missing.mp4"),
        (("play", "--source", "README.md"), "README.md"),
        (("--source", "57"), "57"),
        (("play", "--at", "3"), "--source"),
        (("--keyboard", "--source", "0"), "--keyboard"),
    ],
)
def test_a_mistake_gets_one_message(arguments, cause):
    assert cause in refusal(throwdown(*arguments))


def ask(process, line, home):
    """Through the overlay, whose address is the first thing printed."""
    origin = process.stdout.readline().decode().split()[-1].removesuffix("/overlay")
    token = json.loads((home / "overlay" / "token.json").read_text(encoding="utf-8"))["token"]
    request = urllib.request.Request(f"{origin}/command", line.encode(), {"Authorization": f"Bearer {token}"})
    for _ in range(20):
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                request, timeout=60
            ) as reply:
                return reply.read().decode()
        except urllib.error.HTTPError as error:
            if error.code != HTTPStatus.SERVICE_UNAVAILABLE:  # it did not run, as the window is still opening
                raise
    pytest.fail("the window never took the command")


@contextmanager
def started(*arguments, **options):
    command = [*THROWDOWN, *map(str, arguments), "--overlay", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def test_keyboard_play_and_the_console_never_import_the_camera_libraries(tmp_path, home):
    for library in ("cv2", "mediapipe"):
        (tmp_path / f"{library}.py").write_text(
            f"open({str(tmp_path / 'imported')!r}, 'w')\nraise ImportError", encoding="utf-8"
        )
    broken = {**os.environ, "PYTHONPATH": str(tmp_path)}
    assert json_lines(throwdown("console", "--json", typed=b"showdown\n", env=broken))[0]["ok"]
    with started("--keyboard", "--no-phones", env=broken) as process:
        answer = ask(process, "throw rock scissors", home)
    assert "Aim outguns Speed" in answer
    assert not (tmp_path / "imported").exists()


def once_the_vision_process_runs(window):
    """The window's children. One that is still starting Python cannot yet ignore Ctrl-C."""
    for _ in range(1200):
        with suppress(psutil.NoSuchProcess):  # libraries start short-lived helpers
            if any(child.num_threads() >= VISION_THREADS for child in window.children(recursive=True)):
                return window.children(recursive=True)
        time.sleep(0.1)
    pytest.fail("no vision process")


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def test_ctrl_c_ends_the_window_and_its_vision_process(samples, home):
    with started("play", "--source", samples / "duel.mp4", creationflags=OWN_CONSOLE) as process:
        ask(process, "state", home)
        children = once_the_vision_process_runs(psutil.Process(process.pid))
        press_ctrl_c(process)
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    for _ in range(600):
        if not any(map(alive, children)):
            return
        time.sleep(0.1)
    pytest.fail("a child outlived the window")


def test_an_unexpected_error_leaves_a_log_and_the_campaign(home, monkeypatch):
    throwdown("console", typed=b"showdown\nthrow rock scissors\n")
    monkeypatch.setattr("ui.window.pages.start_screen.StartScreen.draw", lambda *inputs: 1 / 0)
    monkeypatch.setattr(sys, "argv", ["throwdown", "--keyboard", "--no-phones"])
    monkeypatch.setattr(signal, "signal", lambda *handling: None)
    with pytest.raises(SystemExit, match=r"errors\.log"):
        cli.main()
    assert "ZeroDivisionError" in (home / "errors.log").read_text(encoding="utf-8")
    assert json_lines(throwdown("console", "--json", typed=b"state"))[0]["state"]["throws"] == 1
