"""Shows any Menu: the rulesets', the settings and the campaign's. Typing searches it."""

from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Event, Rect, Surface

from game.core.errors import Refusal
from game.core.words import fold
from game.kit.menus import Item, Menu, Page
from ui.window import canvas
from ui.window.cards import render_card
from ui.window.screen import Screen, below, column
from ui.window.theme import Type
from ui.window.widgets import ENTER, Button, ButtonList, Pane, TextField, draw_chips

if TYPE_CHECKING:
    from ui.window.app import App

# By place, since some layouts need Shift for a digit.
_DIGITS = dict(zip(range(pygame.KSCAN_1, pygame.KSCAN_0 + 1), "1234567890", strict=True))
_SPELLED = {".": "Dot", ",": "Comma"}  # too small to read on a key cap
_NOTES_SHARE = 0.45  # of the height at most, so that some choices are always in sight


class MenuScreen(Screen):
    takes_text = True

    def __init__(self, app: "App", page: Page) -> None:
        super().__init__(app)
        self.menu = Menu("", ())
        self._page = page
        self._search = TextField()
        self._list = ButtonList()
        self._notes = Pane()
        self._aside = Pane()
        self._hints = [Button("Back", app.close_screen, key="Esc")]

    def introduction(self) -> str:
        return "\n".join((self.menu.title, *self.menu.notes, self.focused.spoken if self.focused else ""))

    def refresh(self) -> None:
        try:
            self.menu = self._page(self.app.referee.table.state)
        except (LookupError, Refusal):  # a remote undo can take away the character that a page is about
            self.app.close_screen()
            return
        self._list_matches()

    def handle(self, event: Event) -> None:
        searching = bool(self._search.value)
        if item := None if searching else self._item_keyed(event):
            self.app.ignore_typed_text()
            self._choose(item)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and searching:
            self._search.set("")
            self._searched()
        elif event.type == pygame.TEXTINPUT and event.text.isdigit() and not searching and self._has_keys:
            self.app.say(f"No choice has the key {event.text}.")
        elif event.type == pygame.TEXTINPUT and event.text == " " and not searching:
            if self.focused:
                self.focused.press()
        elif event.type == pygame.KEYDOWN and event.key in ENTER and not self.menu.items:
            self.app.close_screen()
        elif self._search.handle(event):
            self._searched()
        elif event.type == pygame.MOUSEBUTTONDOWN and self._hints[0].rect.collidepoint(event.pos):
            self.app.close_screen()
        elif event.type == pygame.MOUSEWHEEL or not (self._notes.handle(event) | self._aside.handle(event)):
            super().handle(event)

    def draw(self, surface: Surface, area: Rect) -> None:
        theme = self.app.theme
        card = self.app.referee.view.characters.get(self.menu.card)
        beside = card is not None and not theme.large_text
        area = column(area, theme.px(1180 if beside else 900 * theme.text_scale))
        self._hints[0].label = "Back" if theme.large_text else "Back. Type to search; Enter chooses"
        area = self.draw_title(self.menu.title, surface, draw_chips(theme, self._hints, None, surface, area))
        if card and beside:
            aside = Rect(area.right - theme.px(340), area.top, theme.px(340), area.height)
            self._aside.draw(theme, [(render_card(theme, card, aside.width), (0, 0))], surface, aside)
            area.width -= aside.width + theme.gap
        self.draw_choices(surface, area)

    def draw_choices(self, surface: Surface, area: Rect) -> None:
        theme = self.app.theme
        if self._search.value:
            area = below(surface, area, self._search.render(theme, area.width - theme.margin), theme.gap)
        elif (notes := self._render_notes(area.width - theme.margin)).get_height():
            room = Rect(
                area.topleft, (area.width - theme.margin, min(notes.get_height(), area.height * _NOTES_SHARE))
            )
            self._notes.draw(theme, [(notes, (0, 0))], surface, room)
            area = below(surface, area, canvas.blank(1, room.height), theme.px(12))
        if not self.buttons:
            surface.blit(canvas.text(theme, "Nothing to choose.", Type.BODY, width=area.width), area)
        self._list.draw(theme, self.buttons, self.focus, surface, area)

    def _render_notes(self, width: int) -> Surface:
        """At large text there is no room beside the choices, so the card goes here."""
        theme = self.app.theme
        card = self.app.referee.view.characters.get(self.menu.card) if theme.large_text else None
        notes = canvas.text(
            theme, "\n".join(self.menu.notes), Type.SMALL if theme.large_text else Type.BODY, width=width
        )
        return canvas.stack([notes, render_card(theme, card, width) if card else None], theme.gap)

    @property
    def _has_keys(self) -> bool:
        return any(item.key.isdigit() for item in self.menu.items)

    def _item_keyed(self, event: Event) -> Item | None:
        key = ""
        if event.type == pygame.KEYDOWN and not event.mod & pygame.KMOD_SHIFT:
            key = _DIGITS.get(event.scancode, "")
        elif event.type == pygame.TEXTINPUT:
            key = event.text
        return next((item for item in self.menu.items if key and item.key == key), None)

    def _list_matches(self) -> None:
        wanted = fold(self._search.value)
        items = [item for item in self.menu.items if wanted in fold(f"{item.label} {item.detail}")]
        items.sort(key=lambda item: (not fold(item.label).startswith(wanted), wanted not in fold(item.label)))
        self.buttons = [
            Button(
                item.label,
                partial(self._choose, item),
                item.detail,
                _SPELLED.get(item.key, item.key),
                item.ticked,
            )
            for item in items
        ]
        self.focus = max(0, min(self.focus, len(items) - 1))

    def _searched(self) -> None:
        self.focus = 0
        self._list_matches()
        self.app.say(self.focused.spoken if self.focused else "Nothing matches.")

    def _choose(self, item: Item) -> None:
        self._search.set("")
        self.focus = self.menu.items.index(item)
        self._list_matches()
        self.app.perform(item.action)
        if self.app.screen is self and self.focused and self.focused.label != item.label:
            self.app.say(self.focused.spoken)
