"""The console as a person at a terminal meets it."""

import io

import pytest

from game.core.errors import Refusal
from game.core.intents import BY_TOKEN
from tests.game.playing import playing
from ui.console import Console
from ui.host.host import Host

DEFEAT = (
    "hero Ann 1/1/3",
    "foe Bo 3/3/3",
    "conflict Ann vs Bo",
    "throw r p",
    "throw p s",
    *["throw s r"] * 3,
)


class Terminal(io.BytesIO):
    def isatty(self):
        return True


@pytest.fixture
def type_in(capsys):
    def run(referee, *lines):
        Console(Host(referee), as_json=False).run(Terminal("".join(f"{line}\n" for line in lines).encode()))
        return capsys.readouterr().out

    return run


def test_a_newcomer_is_told_how_to_start_and_once_how_to_throw(type_in):
    assert "throw rock paper" not in type_in(playing())
    printed = type_in(playing(), "go", "throw rock paper", "state")
    assert printed.index("Type go") < printed.index("against") < printed.index("throw rock paper")
    assert printed.count("throw rock paper") == 1


def test_a_waiting_question_is_asked_on_resuming_and_on_undoing_to_it(type_in):
    printed = type_in(playing(*DEFEAT), "go", "undo", "stats")
    assert printed.count("What becomes of Ann?") == printed.count("Captured: fate") == 2


@pytest.mark.parametrize("answer", ["", EOFError()])
def test_backing_out_of_the_unseen_question_leaves_the_game_running(type_in, monkeypatch, answer):
    answers = iter([answer, "Left rock"])

    def unseen(prompt):
        if isinstance(typed := next(answers), EOFError):
            raise typed
        return typed

    monkeypatch.setattr("getpass.getpass", unseen)
    printed = type_in(playing("game classic"), "lock", "lock")
    assert printed.index("Nothing is chosen.") < printed.index("Left is locked.")


def test_help_knows_quit_and_a_button_cannot_use_it(type_in):
    referee = playing()
    printed = type_in(referee, "help quit", "quit", "say too late")
    assert "Every step is saved" in printed and "too late" not in printed
    with pytest.raises(Refusal, match="at the console itself"):
        referee.run("quit", BY_TOKEN)
