"""The first screen. Its first choice is the quickest way to a throw."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect, Surface

from game.core.gestures import Gesture
from game.kit.menus import Do, Item, Menu, Open, Then
from ui.window import art, canvas, menus, settings_menus
from ui.window.menu_screen import MenuScreen
from ui.window.theme import Type

if TYPE_CHECKING:
    from ui.window.app import App

_TAGLINE = "Count down together. Throw real hands.\nTell the story."


class StartScreen(MenuScreen):
    def __init__(self, app: "App", watch_demo: Callable[[], None]) -> None:
        super().__init__(app, partial(_page, app, watch_demo))

    def draw(self, surface: Surface, area: Rect) -> None:
        theme, colours = self.app.theme, self.app.theme.colours
        if theme.large_text:
            self.draw_choices(surface, self.draw_title(self.menu.title, surface, area))
            return
        half = area.width // 2
        fills = (colours.sides[0], colours.good, colours.sides[1])
        hands = [
            art.hand_on_disc(shape, theme.px(150), fill) for shape, fill in zip(Gesture, fills, strict=True)
        ]
        name = canvas.text(theme, self.menu.title, Type.POSTER)
        tagline = canvas.text(theme, _TAGLINE, Type.BODY, colours.muted, half, canvas.CENTRE)
        poster = canvas.stack([canvas.row(hands, theme.margin), name, tagline], theme.gap, canvas.CENTRE)
        surface.blit(poster, poster.get_rect(center=(area.left + half // 2, area.centery)))
        choices = Rect(area.left + half + theme.margin, 0, half - 2 * theme.margin, 0)
        choices.height = min(area.height, theme.px(theme.text_scale * (52 * len(self.menu.items) + 90)))
        choices.centery = area.centery
        self.draw_choices(surface, choices)


def _page(app: "App", watch_demo: Callable[[], None], state: object) -> Menu:
    camera, campaign = app.camera, app.referee.campaign
    by = "Ready-made characters" if camera.live or camera.starting else "By keyboard"
    resume = Item("Continue", Do(lambda: None, Then.CLOSE), campaign.name)
    quick = Item("Quick start", Do(partial(menus.quick_start, app), Then.CLOSE), by)
    items = (
        resume if campaign.number else quick,
        Item("Choose a game", Open(partial(menus.games, app))),
        Item("Campaigns", Open(partial(menus.campaigns, app))),
        Item("Access and settings", Open(partial(settings_menus.access, app)), "F3 turns speech on"),
        menus.camera_item(app),
        Item("Watch the demo", Do(watch_demo), "A rendered duel"),
        Item("Quit", Do(lambda: pygame.event.post(pygame.Event(pygame.QUIT)))),
    )
    ready = f"{camera.supervisor.status.name} is ready." if camera.supervisor else "Playing without a camera."
    return Menu("Throwdown", items, (camera.message or ready,))
