"""Shows any page: the rulesets', the settings and the campaign's. Typing searches it."""

from dataclasses import replace

import pygame
from pygame import Event, Rect, Surface

from game.core.errors import Refusal
from game.core.intents import AT_THE_TABLE
from game.core.nodes import Node, Place, Role
from game.core.words import fold
from ui.audio.reading import spoken
from ui.window.drawing import canvas
from ui.window.drawing.cards import render_card
from ui.window.drawing.theme import Type
from ui.window.drawing.widgets import (
    ENTER,
    ButtonList,
    Pane,
    TextField,
    below,
    column,
    draw_chips,
    draw_title,
)
from ui.window.shell.shell import BACK, Screen, Shell, toolbar

# By place, since some layouts need Shift for a digit.
_DIGITS = dict(zip(range(pygame.KSCAN_1, pygame.KSCAN_0 + 1), "1234567890", strict=True))
_NOTES_SHARE = 0.45  # of the height at most, so that some choices are always in sight


class MenuScreen(Screen):
    takes_text = True

    def __init__(self, app: Shell, place: Place) -> None:
        super().__init__(app)
        self._place = place
        self._whole = self.page  # before any search
        self._search = TextField()
        self._list, self._notes, self._aside = ButtonList(self.places), Pane(), Pane()

    def refresh(self) -> None:
        try:
            self._whole = self.app.referee.page(AT_THE_TABLE, self._place)
        except (LookupError, Refusal):  # a remote undo can take away the character that a page is about
            self.app.close_screen()
        super().refresh()

    def build(self) -> Node:
        wanted = fold(self._search.value)
        found = [each for each in self._whole.controls if wanted in fold(f"{each.name} {each.value}")]
        found.sort(key=lambda each: (not fold(each.name).startswith(wanted), wanted not in fold(each.name)))
        rest = [each for each in self._whole.children if not each.action]
        search = [Node(Role.FIELD, "Search", self._search.value)] if self._search.value else []
        back = (
            BACK if self.app.theme.large_text else replace(BACK, name="Back. Type to search; Enter chooses")
        )
        return replace(self._whole, children=(*rest, *search, *found, toolbar(back)))

    def press(self, control: Node) -> None:
        if control in self._whole.controls:
            self._search.set("")
            self.focus = self._whole.controls.index(control)
        super().press(control)
        if self.app.screen is self and self.focused and self.focused.name != control.name:
            self.app.say(spoken(self.focused))

    def handle(self, event: Event) -> None:
        searching = bool(self._search.value)
        if item := None if searching else self._item_keyed(event):
            self.app.drop_text = True
            self.press(item)
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE and searching:
            self._search.set("")
            self._searched()
        elif event.type == pygame.TEXTINPUT and event.text.isdigit() and not searching and self._has_keys:
            self.app.say(f"No choice has the key {event.text}.")
        elif event.type == pygame.TEXTINPUT and event.text == " " and not searching:
            if self.focused:
                self.press(self.focused)
        elif event.type == pygame.KEYDOWN and event.key in ENTER and not self._whole.controls:
            self.app.close_screen()
        elif self._search.handle(event):
            self._searched()
        elif event.type == pygame.MOUSEWHEEL or not (self._notes.handle(event) | self._aside.handle(event)):
            super().handle(event)

    def draw(self, surface: Surface, area: Rect) -> None:
        theme = self.app.theme
        card = next((node.subject for node in self.page.find(Role.CARD)), None)
        beside = card is not None and not theme.large_text
        area = column(area, theme.px(1180 if beside else 900 * theme.text_scale))
        area = draw_title(
            theme, self.page.name, surface, draw_chips(theme, self.hints, None, self.places, surface, area)
        )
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
        theme, words = self.app.theme, "\n".join(node.name for node in self.page.find(Role.NOTE, Role.ALERT))
        cards = [
            render_card(theme, node.subject, width) for node in self.page.find(Role.CARD) if theme.large_text
        ]
        notes = canvas.text(theme, words, Type.SMALL if theme.large_text else Type.BODY, width=width)
        return canvas.stack([notes, *cards], theme.gap)

    @property
    def _has_keys(self) -> bool:
        return any(control.key.isdigit() for control in self.buttons)

    def _item_keyed(self, event: Event) -> Node | None:
        key = ""
        if event.type == pygame.KEYDOWN and not event.mod & pygame.KMOD_SHIFT:
            key = _DIGITS.get(event.scancode, "")
        elif event.type == pygame.TEXTINPUT:
            key = event.text
        return next((control for control in self.buttons if key and control.key == key), None)

    def _searched(self) -> None:
        self.focus = 0
        super().refresh()
        self.app.say(spoken(self.focused) if self.focused else "Nothing matches.")
