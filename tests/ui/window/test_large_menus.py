"""Every page that the menu leads to, at double text in 720p, with a switch's bar taking room as well."""

import pygame
import pytest

from game.core.nodes import Open, Role
from tests.ui.window.driving import DUEL, Window
from tests.ui.window.tour import ACTION

DEPTH = 4


def pages(window, depth, seen):
    """Yields with each in front."""
    screen = window.app.screen
    yield screen
    for control in screen.page.controls if depth else ():
        if isinstance(control.action, Open) and control.name not in seen:
            seen.add(control.name)
            window.app.perform(control.action)
            window.post(pygame.WINDOWEXPOSED)
            if window.app.screen is not screen:
                yield from pages(window, depth - 1, seen)
                window.app.close_screen()


@pytest.mark.parametrize("lines", [DUEL, ACTION], ids=["rps", "diceless"])
def test_a_pages_notes_and_its_focus_are_in_sight(lines):
    with Window(*lines, text_percent=200, motion=False, switches="step") as window:
        window.press("m")
        edges, hidden, count = window.devices.window.get_surface().get_rect(), [], 0
        for screen in pages(window, DEPTH, set()):
            count += 1
            to_read = screen.page.name.startswith("The rules")  # these scroll, and decide nothing
            needed = [
                screen.focused,
                *screen.hints,
                *([] if to_read else screen.page.find(Role.NOTE, Role.ALERT)),
            ]
            hidden += [
                (screen.page.name, node.name)
                for node in filter(None, needed)
                if not (node in screen.places and edges.contains(screen.places[node]))
            ]
            keys = [screen.places[hint] for hint in screen.hints]
            if screen.focused and screen.places[screen.focused].collidelistall(keys):
                hidden.append((screen.page.name, "its first choice is under the Back button"))
        assert hidden == []
        assert count > 30
