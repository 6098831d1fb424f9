"""Menus, the command bar and settings."""

from contextlib import closing
from pathlib import Path

import pygame
import pytest

from game.core.errors import Refusal
from game.core.nodes import Ask, Do, Node, Role, button, menu
from tests.ui.window.driving import DUEL, Window
from tools.monkey import mash
from ui.host.settings import FILE_NAME, Settings, load_settings, save_settings
from ui.window.screens.command_bar import CommandBar
from ui.window.screens.text_screens import AskScreen, ReadingScreen
from ui.window.shell.devices import Devices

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
        window.choose("Choose a game", title, "Quick start")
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


def traits(state):
    def kind(name, *names):
        return Node(Role.GROUP, name, children=tuple(button(each, Do()) for each in names))

    return menu("Traits", [kind("Body", "Tall", "Strong"), kind("Skills", "Cook", "Climb")])


def test_a_group_is_named_when_the_focus_enters_it_and_found_by_its_name():
    with Window() as window:
        window.app.show(traits)
        window.press("down", "down")
        assert window.spoken[-4:] == ["Traits\nBody\nTall", "Strong, 2 of 4", "Skills", "Cook, 3 of 4"]
        window.type("skil")
        assert window.labels == ["Cook", "Climb"]


def test_page_down_turns_a_menus_page_and_end_goes_to_its_last_choice():
    with Window() as window:
        window.app.show(lambda state: menu("Long", [button(f"Choice {n}", Do()) for n in range(40)]))
        window.app.step()
        screen = window.app.screen
        first_unseen = next(each for each in screen.buttons if each not in screen.places)
        window.press("page down")
        assert screen.focused == first_unseen
        assert screen.buttons[screen.focus + 3] in screen.places
        window.press("end")
        assert screen.focused.name == "Choice 39"


def test_the_log_opens_at_its_newest_line():
    with Window(*(f"say Line {n} of a long and winding story." for n in range(30))) as window:
        window.command("log 30")
        assert "Line 29" in window.app.screen.focused.value
        assert window.app.screen.focused in window.app.screen.places
        assert "Line 28" not in window.spoken[-1]


def test_an_error_too_long_for_the_banner_gets_a_screen():
    with Window(text_percent=200) as window:
        window.press("m")
        window.app.tell("The cause. " * 40 + "The cure.", problem=True)
        window.app.step()
        assert window.app.screen.buttons[-1].value.endswith("The cure.")


def test_typing_deleting_and_the_caret_are_echoed_unless_secret():
    for secret in (False, True):
        with Window() as window:
            window.app.perform(Ask("Name", lambda text: Do(), secret=secret))
            window.spoken.clear()
            for char in "A b":
                window.type(char)
            window.press("backspace", "left", "home", "delete", "end")
            echoes = [
                "capital A",
                "space",
                "b",
                "b deleted",
                "space",
                "capital A",
                "capital A deleted",
                "end",
            ]
            assert window.spoken == ([] if secret else echoes)


def test_text_is_taken_only_where_there_is_typing(monkeypatch):
    calls = []
    for name in ("start", "stop"):
        monkeypatch.setattr(pygame.key, f"{name}_text_input", lambda name=name: calls.append(name))
    with Window(*DUEL) as window:
        window.press("a", "n", "escape")
    assert calls == ["stop", "start", "stop"]


def test_keys_typed_before_a_field_has_opened_are_not_lost():
    with Window() as window:
        for char, scancode in (("n", pygame.KSCAN_N), ("h", pygame.KSCAN_H), ("i", pygame.KSCAN_I)):
            pygame.event.post(
                pygame.Event(pygame.KEYDOWN, key=ord(char), scancode=scancode, mod=0, unicode=char)
            )
        window.app.step()
        assert window.app.screen.page.find(Role.FIELD)[0].value == "hi"


def test_help_opens_once_at_the_rules_and_leads_to_the_keys():
    with Window(*DUEL) as window:
        window.press("h", "f1")
        assert window.app.screen.page.name.startswith("The rules") and len(window.app.screens) == 2
        window.press("0")
        assert "Undo" in window.labels


@pytest.mark.parametrize("brief", [False, True])
def test_speech_says_which_attribute_is_which_shape_and_key_unless_brief(brief):
    with Window(*DUEL, "input Joe switch", "set Larry 2/0/1", brief_speech=brief) as window:
        legend = "Larry: Aim is rock, key A; Speed is scissors, key D. Joe: Aim is rock, 1 press;"
        assert (legend in window.spoken[0]) != brief


def test_a_lessons_tip_is_spoken_once():
    with Window("story for 1 rps") as window:
        window.press("space", "tab")
        assert window.spoken.count(window.view.story.tip) == 1


def test_a_held_enter_chooses_once_and_a_held_arrow_goes_on():
    with Window(*DUEL) as window:
        window.press("m")
        window.choose("Access")
        for key, scancode in ((pygame.K_RETURN, pygame.KSCAN_RETURN), (pygame.K_DOWN, pygame.KSCAN_DOWN)):
            for _ in range(3):
                window.post(pygame.KEYDOWN, key=key, scancode=scancode, mod=0)
        assert (window.devices.settings.text_percent, window.app.screen.focus) == (125, 3)


def test_the_first_screen_names_the_adventures_and_leads_into_one():
    with Window() as window:
        window.open_start()
        window.type("Gannet Rock")
        window.press("return")
        window.choose("The Lamp on Gannet Rock")
        window.press("5")
        assert window.view.story.scene == "Market day on the quay"


def test_a_typed_recap_or_journal_opens_its_page_and_shows_no_note_of_the_gms():
    with Window("story for 5 rps", "note The ferryman did it.") as window:
        window.command("recap")
        assert window.app.screen.page.name.startswith("Previously")
        window.press("escape")
        window.command("journal")
        assert window.app.screen.page.name == "Journal"
        assert "ferryman did it" not in repr(window.app.screen.page) + " ".join(window.spoken)


def test_a_file_dropped_on_a_question_answers_it(tmp_path):
    (path := tmp_path / "Bo's game.toml").write_text(
        '[[foe]]\nname = "Yak"\nscores = "1/1/1"', encoding="utf-8"
    )
    with Window() as window:
        window.press("m")
        window.choose("Load genres")
        window.post(pygame.DROPFILE, file=str(path))
        window.press("return")
        assert "Yak" in window.view.characters


def test_one_choice_hands_every_foe_to_the_computer():
    with Window("story for 5 rps") as window:
        window.press("p")
        window.choose("The GM", "Computer: random")
        window.command("step")
        assert window.view.pairings[0][1].locked


def test_the_main_menu_is_a_few_short_pages_and_a_search_finds_all_of_them():
    with Window(*DUEL) as window:
        window.press("m")
        groups = window.labels[:-1]
        assert len(groups) <= 8 and "Log" not in groups
        window.click("History")
        assert "Log" in window.labels
        window.press("escape")
        window.choose("Portraits")
        assert window.labels == ["Larry", "Joe"]


def test_a_search_with_no_match_says_so_at_each_letter_and_enter_leaves_it():
    with Window(*DUEL) as window:
        window.press("m")
        everything = window.labels
        window.press("z", "z")
        assert window.spoken[-1] == "Nothing matches “zz”, Show all"
        window.press("return")
        assert window.labels == everything and window.spoken[-1].startswith(everything[0])


@pytest.mark.parametrize(
    ("desktop_wh", "size_wh"),
    [
        ((1920, 1080), (1280, 720)),
        ((1280, 720), (1052, 592)),
        ((1366, 768), (1138, 640)),
        ((640, 480), (640, 360)),
    ],
)
def test_the_first_window_leaves_room_for_its_title_bar(monkeypatch, tmp_path, desktop_wh, size_wh):
    """A 1080p laptop at 150% has a desktop of 1280×720."""
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [desktop_wh])
    with closing(Devices(tmp_path / "settings.json")) as devices:
        assert devices.window.size == size_wh
