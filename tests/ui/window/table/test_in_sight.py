"""Nothing that the next decision needs is out of sight, at any text size and in any look."""

from itertools import combinations

import pygame
import pytest

from game.core.nodes import Role
from tests.ui.window import tour
from tests.ui.window.driving import Window
from tests.ui.window.table import legibility
from tests.ui.window.table.scenes import BRAWL, LOOKS, OGRE, PARTY, SCENES, THREE, dress, staged
from ui.host.seating import Seating
from ui.window.drawing import canvas
from ui.window.pages.start_screen import StartScreen
from vision.core.calls import RgbImage
from vision.core.seats import grid


def assert_table_in_sight(window, why=""):
    table, edges = window.app.table, window.devices.window.get_surface().get_rect()
    nodes = [node for node in table.page.walk() if node.role not in (Role.PAGE, Role.GROUP)]
    assert [node.name for node in nodes if node not in table.places] == [], why
    assert [node.name for node in nodes if not edges.contains(table.places[node])] == [], why
    images = [image.get_rect(topleft=place) for image, place in table.board.box.sprites()]
    assert all(edges.contains(rect) for rect in images if rect), why
    apart = [
        node for node in table.buttons if node.role is Role.BUTTON or node.name in window.view.characters
    ]
    caption = [note for note in table.page.find(Role.NOTE) if not note.action][-1]
    for first, second in combinations([*apart, caption], 2):
        assert not table.places[first].colliderect(table.places[second]), (why, first.name, second.name)
    assert legibility.faults(window) == [], why
    lesson = window.view.story and window.view.story.tip and window.app.theme.large_text
    spared = 0.25 if lesson else 0  # one step, to show both its text and its tip whole
    assert table.board.text_scale >= window.app.theme.text_scale - spared, why

    heroes = [name for side in window.view.on_stage for name in side if window.view.characters[name].hero]
    stepped_back = window.view.story and window.app.theme.large_text and not window.view.pairings
    assert stepped_back or set(heroes) <= {node.name for node in table.page.find(Role.CARD)}, why
    if not window.referee.round.under_way:
        assert {offer.name for offer in table.controls.offers().values()} <= set(window.labels), why


def assert_menu_in_sight(window, why):
    screen, edges = window.app.screen, window.devices.window.get_surface().get_rect()
    hints = [] if isinstance(screen, StartScreen) else screen.hints  # there is nowhere to go back to
    for node in filter(None, (screen.focused, *hints)):
        assert node in screen.places and edges.contains(screen.places[node]), (why, node.name)


@pytest.mark.parametrize("name", SCENES)
def test_a_crowded_table_fits_720p_at_double_text_in_every_look(name):
    with staged(name, text_percent=200, motion=False) as window:
        for look in LOOKS:
            dress(window, look)
            assert_table_in_sight(window, look)


@pytest.mark.parametrize("name", tour.SCREENS)
def test_every_screen_fits_720p_at_double_text_in_every_look(name, monkeypatch):
    def whole(*how, **named):
        words = set_text(*how, **named)
        assert window is None or window.app.at_table or not (words.split or words.cut), words.words
        return words

    set_text, window = canvas.text, None
    monkeypatch.setattr(canvas, "text", whole)
    for window in tour.visit(name, text_percent=200):
        for look in LOOKS:
            dress(window, look)
            (assert_table_in_sight if window.app.at_table else assert_menu_in_sight)(window, look)
        if not window.app.at_table and window.app.screen.buttons:
            window.app.screen.focus_on(len(window.app.screen.buttons))
            window.post(pygame.WINDOWEXPOSED)
            assert_menu_in_sight(window, "at the end of the list")


@pytest.mark.parametrize("name", SCENES)
def test_a_crowded_table_fits_at_smaller_text_too(name):
    with staged(name, motion=False) as window:
        for percent in (100, 125):
            window.devices.change(text_percent=percent)
            window.app.step()
            assert_table_in_sight(window, percent)


@pytest.mark.parametrize("percent", [100, 200])
@pytest.mark.parametrize("lines", [THREE, (*PARTY[:6], *OGRE)])
def test_six_seats_and_their_cards_fit_beside_the_camera(lines, percent):
    with Window(*lines, text_percent=percent) as window:
        names = dict.fromkeys(each.name for each in window.referee.round.throwers)
        seating = Seating(window.view.pairings, grid(3, 2), {name: seat for seat, name in enumerate(names)})
        window.app.watch.step = lambda **held_still: None
        window.app.watch.seating = seating
        picture = RgbImage((16, 9), b"\x01\x02\x03" * 144)
        window.app.camera.picture = lambda: picture
        window.app.step()
        assert_table_in_sight(window)
        assert window.pixels().count(b"\x01\x02\x03") > 10_000


@pytest.mark.parametrize("percent", [100, 200])
def test_the_keys_for_an_unread_throw_are_in_sight(percent):
    with Window(*BRAWL, text_percent=percent) as window:
        window.press("space")
        window.wait(3)
        assert {"Throw again", "What Ann threw", "What Goblin 1 threw"} <= set(window.labels)
        assert_table_in_sight(window)


def test_all_of_a_dozen_foes_have_a_card():
    with staged("horde") as window:
        assert len(window.app.table.page.find(Role.CARD)) == 18


def test_foes_past_the_room_for_them_are_counted_and_a_click_away():
    with staged("horde", text_percent=200) as window:
        window.click("5 more")
        assert window.labels == ["Orc8", "Orc9", "Orc10", "Orc11", "Orc12"]


@pytest.mark.parametrize("percent", [100, 200])
@pytest.mark.parametrize("words", [40, 600])
def test_a_long_error_can_be_read_to_its_end(percent, words):
    with Window(*BRAWL, text_percent=percent) as window:
        error = " ".join(f"w{number}" for number in range(words))
        window.app.tell(error, problem=True)
        window.app.step()
        if window.app.at_table:
            (alert,) = window.app.table.page.find(Role.ALERT)
            assert alert.name == error
            assert window.devices.window.get_surface().get_rect().contains(window.app.table.places[alert])
        else:
            assert " ".join(line.value for line in window.app.screen.buttons) == error
