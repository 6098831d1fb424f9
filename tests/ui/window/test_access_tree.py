"""The tree that a screen reader gets. `.ci/orca` has a real one read it."""

import sys

import pygame
import pytest

from game.core.nodes import Ask, Do, Role
from tests.ui.window.driving import DUEL, Window
from tests.ui.window.tour import SCREENS, visit
from ui.window.shell.bridge import REQUEST

# Wine 8 lacks bcryptprimitives.dll, without which it is installed and does not load.
accesskit = pytest.importorskip("accesskit", exc_type=ImportError)
SMALL = {"size_wh": (640, 360), "motion": False}


def tree_of(window):
    update = window.app.assist.access_tree.whole()
    return dict(update.nodes), update.focus


def number_of(window, label):
    """The newest, since a page that was left stays for a moment."""
    return max(number for number, node in tree_of(window)[0].items() if node.label == label)


def page_name(window):
    nodes = tree_of(window)[0]
    return nodes[nodes[0].children[-1]].label


@pytest.mark.parametrize("name", SCREENS)
def test_every_screen_is_one_whole_tree_with_its_controls_named(name):
    for window in visit(name, size_wh=SMALL["size_wh"]):
        nodes, focus = tree_of(window)
        children = [child for node in nodes.values() for child in node.children]
        assert sorted([0, *children]) == sorted(nodes)  # AccessKit panics otherwise
        assert nodes[focus].bounds
        pressable = [node for node in nodes.values() if node.supports_action(accesskit.Action.CLICK)]
        assert len(pressable) == len(window.app.screen.page.controls)
        assert all(node.label for node in pressable)


def test_a_screen_reader_moves_the_focus_and_presses():
    with Window(*DUEL, "throw rock scissors", **SMALL) as window:
        window.post(REQUEST, target=number_of(window, "Menu"), press=True)
        window.post(REQUEST, target=number_of(window, "History"), press=True)
        window.post(REQUEST, target=(undo := number_of(window, "Undo")), press=False)
        assert (window.app.screen.focused.name, tree_of(window)[1]) == ("Undo", undo)
        window.press("escape", "escape")
        window.post(REQUEST, target=undo, press=True)  # it has gone
        assert window.scores("Joe") == (1, 1, 1)
        window.post(REQUEST, target=number_of(window, "Undo"), press=True)
        assert window.scores("Joe") == (1, 1, 2)


def test_a_node_keeps_its_number_while_it_stays_and_never_gets_it_back():
    with Window(*DUEL, **SMALL) as window:
        first = number_of(window, "Undo")
        window.press("a")
        assert number_of(window, "Undo") == first
        window.press("m")
        tree_of(window)
        window.press("escape")
        assert number_of(window, "Undo") != first
        assert first in tree_of(window)[0]
        window.wait(3, step_s=3)
        assert window.app.assist.access_tree.outdated and first not in tree_of(window)[0]


def test_a_secret_field_gives_away_neither_its_text_nor_its_length():
    def seen(text, secret):
        with Window(**SMALL) as window:
            window.app.perform(Ask("Bid", lambda text: Do(), secret=secret))
            window.type(text)
            nodes, focus = tree_of(window)
            field = nodes[focus]
            return field.role, nodes[field.children[0]].value, field.text_selection.focus.character_index

    assert seen("Zoë", secret=False) == (accesskit.Role.TEXT_INPUT, "Zoë", 3)
    assert seen("1", secret=True) == seen("12", secret=True)
    assert seen("1", secret=True)[0] == accesskit.Role.PASSWORD_INPUT


def test_the_game_runs_without_accesskit(monkeypatch):
    monkeypatch.setitem(sys.modules, "accesskit", None)
    monkeypatch.setattr(pygame.display, "get_driver", lambda: "wayland")
    with Window(*DUEL, **SMALL) as window:
        window.press("a")
        assert window.view.pairings[0][0].locked


def test_a_screen_reader_is_told_when_nothing_can_speak_the_results():
    with Window(*DUEL, **SMALL) as window:
        window.devices.speech.close()  # or it would find that speech is off, and not missing
        window.devices.speech.missing = True
        window.devices.speech.tree_is_read.set()
        window.app.step()
        assert page_name(window).startswith("Results cannot be spoken. ")
        assert "speech-dispatcher" in page_name(window)


def test_a_page_is_named_with_its_notes_since_orca_skips_its_description():
    with Window(*DUEL, **SMALL) as window:
        window.press("h")
        page = window.app.screen.page
        notes = [note.name for note in page.find(Role.NOTE)]
        assert notes and page_name(window) == " ".join([f"{page.name}.", *notes])


def test_the_log_tells_a_screen_reader_how_to_read_it():
    with Window(*DUEL, *["throw rock rock"] * 5, **SMALL) as window:
        window.command("log")
        assert page_name(window) == "Log. Up reads the lines before. Esc goes back."


def test_no_full_stop_comes_before_a_choice_s_key():
    with Window(**SMALL) as window:
        window.open_start()
        window.choose("Choose a game")
        nodes, focus = tree_of(window)
        assert nodes[focus].description.endswith("happened, key 1")
        assert "happened, key 1" in window.spoken[-1]


def test_a_search_takes_the_whole_list_away_as_one_node():
    with Window(*DUEL, **SMALL) as window:
        window.press("m")
        before = tree_of(window)[0]
        window.type("n")
        after = tree_of(window)[0]
        assert sum(child not in after for n in before if n in after for child in before[n].children) == 1


def test_on_x11_a_field_has_no_caret_until_it_is_edited(monkeypatch):
    def carets(window):
        return [node for node in tree_of(window)[0].values() if node.text_selection]

    with Window(**SMALL) as window:
        monkeypatch.setattr(pygame.display, "get_driver", lambda: "x11")
        window.press("n")
        assert not carets(window)
        window.type("a")
        assert len(carets(window)) == 1
