import logging
import os
import signal
import sys

import pygame
import pytest

from tests.ui.cli.running import refusal, throwdown
from ui.cli import main as cli

# As on Windows, Python then gives pipes an encoding that is not UTF-8.
NOT_UTF8 = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONIOENCODING": ""}


def test_pipes_carry_utf8_whatever_the_system_prefers():
    done = throwdown("console", typed="hero Zoë李 2/2/1\n".encode(), env=os.environ | NOT_UTF8)
    assert "Zoë李" in done.stdout.decode()
    assert "“Webcam 97”" in refusal(throwdown("--source", "Webcam 97", env=os.environ | NOT_UTF8))


def test_a_later_python_gets_a_sentence(monkeypatch):
    with monkeypatch.context() as later, pytest.raises(SystemExit) as stop:
        later.setattr(sys, "version_info", (3, 13, 0))
        cli.main()
    assert "needs Python 3.11 or 3.12, and this is 3.13" in stop.value.code


def test_without_a_terminal_a_refusal_is_shown_in_a_box(monkeypatch, tmp_path):
    shown = []
    monkeypatch.setattr(pygame.display, "message_box", lambda title, text, **kind: shown.append(text))
    monkeypatch.setattr(signal, "signal", lambda *handling: None)
    monkeypatch.setattr(sys, "argv", ["throwdown-window", "--keyboard", "--campaign", str(tmp_path)])
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    with pytest.raises(SystemExit):
        cli.main_without_terminal()
    assert "--campaign" in shown[0]


def test_a_fault_that_play_survives_is_written_to_the_error_log(monkeypatch, home):
    logger = logging.getLogger("throwdown")
    monkeypatch.setattr(logger, "handlers", [])
    monkeypatch.setattr(logger, "propagate", False)
    monkeypatch.setattr(signal, "signal", lambda *handling: None)
    monkeypatch.setattr(sys, "argv", ["throwdown", "console", "--help"])
    with pytest.raises(SystemExit):
        cli.main()
    logger.error("A step failed", exc_info=IndexError("no such hero"))
    assert "IndexError: no such hero" in (home / "errors.log").read_text(encoding="utf-8")
