"""Menus, the command bar and settings."""

from pathlib import Path

import pytest

from game.core.errors import Refusal
from tests.ui.window.driving import DUEL, Window
from tools.monkey import mash
from ui.host.settings import FILE_NAME, Settings, load_settings, save_settings
from ui.window.screens.command_bar import CommandBar
from ui.window.screens.text_screens import AskScreen, ReadingScreen

KEPT = Path(__file__).with_name("settings-v1.json")


def test_the_command_bar_completes_verbs_and_names():
    with Window("hero Lucky Larry 2/2/1", "foe Goblin 1/1/1") as window:
        window.press("/")
        for text in ("CONF", "luc", "vs gob"):
            window.type(text)
            window.press("tab")
        window.press("return")
        assert [thrower.name for thrower in window.view.pairings[0]] == ["Lucky Larry", "Goblin"]


def test_a_refused_line_stays_to_be_mended():
    with Window(*DUEL) as window:
        window.command("concede Lary")
        assert isinstance(window.app.screen, CommandBar)
        assert "Did you mean Larry?" in window.app.announcer.notice
        window.press("backspace")
        window.type("ry")
        window.press("return")
        assert window.view.winner == "Joe"


def test_an_earlier_command_is_recalled():
    with Window(*DUEL) as window:
        window.command("throw rock scissors")
        window.press("/", "up", "return")
        assert window.scores("Joe") == (1, 1, 0)


def test_a_long_answer_gets_a_screen_of_its_own():
    with Window() as window:
        window.command("help")
        assert isinstance(window.app.screen, ReadingScreen)
        window.press("escape")
        assert window.app.screen is window.app.table


def test_a_refused_answer_keeps_what_was_typed():
    with Window() as window:
        window.press("m")
        window.choose("Campaigns", "Start a new")
        window.type("Friday?")
        window.press("return")
        assert isinstance(window.app.screen, AskScreen)
        window.press("backspace", "return")
        assert window.referee.campaign.name == "Friday"


@pytest.mark.parametrize("title", ["RPS-RPG", "Diceless", "Classic"])
def test_every_game_has_a_quick_start(title):
    with Window() as window:
        window.open_start()
        window.choose("Choose a game", f"{title}: quick start")
        window.press("a", "l", "space")
        window.wait(2.5)
        assert window.view.throws == 1


def test_settings_are_reached_from_the_first_screen_and_kept():
    with Window() as window:
        window.open_start()
        window.choose("Access", "Text size", "Colours")
        assert window.spoken[-1] == "Colours: high contrast"
    with Window() as window:
        assert (window.app.theme.text_scale, window.app.theme.colours.background) == (1.25, "#000000")


def test_settings_of_the_first_format_open_whole():
    settings = load_settings(KEPT)
    assert (settings.throw_on, settings.beat_s, settings.text_percent) == ("three", 0.7, 150)
    assert (settings.theme, settings.my_input, settings.keys) == ("contrast", "switch", {"go": 6})


def test_settings_saved_by_notepad_open(tmp_path):
    path = tmp_path / FILE_NAME
    path.write_text(KEPT.read_text(encoding="utf-8").replace("\n", "\r\n"), encoding="utf-16")
    assert load_settings(path) == load_settings(KEPT)


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"version": 2}', "newer"), ("{", "damaged"), ('{"text_percent": 900}', "text_percent")],
)
def test_unusable_settings_are_explained_and_never_written_over(home, text, cause):
    home.mkdir()
    (home / FILE_NAME).write_text(text, encoding="utf-8")
    with pytest.raises(Refusal, match=cause):
        save_settings(home / FILE_NAME, Settings())
    with Window() as window:
        assert cause in window.devices.problem
    assert (home / FILE_NAME).read_text(encoding="utf-8") == text


@pytest.mark.parametrize("seed", range(3))
def test_random_input_never_crashes_the_window(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    assert len(mash(tmp_path, seed, 600)) >= 3
