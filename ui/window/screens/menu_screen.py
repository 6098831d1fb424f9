"""Shows any page: the rulesets', the settings and the campaign's. Typing searches it."""

import re
from dataclasses import replace
from functools import partial

import pygame
from pygame import Event, Rect, Surface

from game.core.errors import Refusal
from game.core.intents import AT_THE_TABLE
from game.core.nodes import Ask, Do, Node, Place, Role
from game.core.words import fold
from ui.window.drawing import canvas
from ui.window.drawing.cards import render_card
from ui.window.drawing.theme import Type
from ui.window.drawing.widgets import ENTER, ButtonList, Pane, below, column, draw_chips, draw_title
from ui.window.shell.shell import BACK, Screen, Shell, doing, toolbar
from ui.window.shell.text_field import TextField, render_field

# By place, since some layouts need Shift for a digit.
_DIGITS = dict(zip(range(pygame.KSCAN_1, pygame.KSCAN_0 + 1), "1234567890", strict=True))
_NOTES_SHARE = 0.62  # of the height at most, so that some choices are always in sight
_CARD_SHARE = 0.45  # the same, where the notes end with a card


class MenuScreen(Screen):
    takes_text = True

    def __init__(self, app: Shell, place: Place) -> None:
        super().__init__(app)
        self._place = place
        self._whole = self.page  # before any search
        self._search = TextField()
        self._list, self._notes, self._aside = ButtonList(self.places), Pane(), Pane()

    def refresh(self) -> None:
        """The focus stays on its choice, though others come and go above it."""
        before = [control.name for control in self._whole.controls]
        try:
            self._whole = _listed(self.load())
        except (LookupError, Refusal):  # a remote undo can take away the character that a page is about
            self.app.close_screen()
        after = [control.name for control in self._whole.controls]
        name = before[self.focus] if 0 <= self.focus < len(before) and not self._search.value else None
        if name and after.count(name) == 1:
            self.focus = after.index(name)
        super().refresh()

    def load(self) -> Node:
        return self.app.referee.page(AT_THE_TABLE, self._place)

    def searchable(self) -> Node:
        """The page whose controls a search finds."""
        return self._whole

    def build(self) -> Node:
        back = (
            BACK if self.app.theme.large_text else replace(BACK, name="Back. Type to search; Enter chooses")
        )
        shown = self._whole.children
        if self._search.value:
            shown = (
                *(each for each in shown if not each.controls),
                self._search.node("Search"),
                *(self.found(self._search.value) or [self._way_out()]),
            )
        return replace(self._whole, children=(*shown, toolbar(back)))

    def press(self, control: Node) -> None:
        self._search.set("")
        self.focus = next((n for n, each in enumerate(self._whole.controls) if each is control), 0)
        super().press(control)
        if self.app.screen is self and self.focused and self.focused != control:
            self.describe_focus(with_place=False)

    def ask_for_a_search(self) -> None:
        """For those with no keyboard."""

        def search(words: str) -> None:
            self._search.set(words)
            self.focus = 0

        self.app.perform(Ask("Search for", lambda words: Do(partial(search, words))))

    def handle(self, event: Event) -> None:
        searching, key = bool(self._search.value), event.key if event.type == pygame.KEYDOWN else None
        if item := None if searching else self._item_keyed(event):
            self.app.drop_text = True
            self.press(item)
        elif key == pygame.K_ESCAPE and searching:
            self._search.set("")
            self._searched()
        elif event.type == pygame.TEXTINPUT and event.text.isdigit() and not searching and self._has_keys:
            self.app.say(f"No choice has the key {event.text}.")
        elif event.type == pygame.TEXTINPUT and event.text == " " and not searching:
            if self.focused:
                self.press(self.focused)
        elif key in ENTER and not self._whole.controls:
            self.app.close_screen()
        elif (searching or key not in (pygame.K_HOME, pygame.K_END)) and self._search.handle(event):
            self._searched()
        elif (event.type == pygame.MOUSEWHEEL and self.buttons) or not self._scroll_words(event):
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
        if fields := self.page.find(Role.FIELD):
            field = render_field(theme, fields[0], area.width - theme.margin)
            self.places[fields[0]] = field.get_rect(topleft=area.topleft)
            area = below(surface, area, field, theme.gap)
        else:
            area = self._draw_notes(surface, area)
        if not (self.buttons or self.page.find(Role.NOTE, Role.ALERT)):
            surface.blit(canvas.text(theme, "Nothing to choose.", Type.BODY, width=area.width), area)
        self._list.draw(theme, self.buttons, self.focus, surface, area, headings(self))

    def _draw_notes(self, surface: Surface, area: Rect) -> Rect:
        """At large text there is no room beside the choices, so the card goes here. Returns what is left."""
        theme, width = self.app.theme, area.width - self.app.theme.margin
        kind, inks = Type.SMALL if theme.large_text else Type.BODY, {Role.ALERT: theme.colours.bad}
        notes = self.page.find(Role.NOTE, Role.ALERT)
        cards = self.page.find(Role.CARD) if theme.large_text else []
        images: list[Surface] = [
            canvas.text(theme, each.name, kind, inks.get(each.role, ""), width) for each in notes
        ]
        if any(
            image.get_height() > 1.5 * theme.font(kind)[1] for image in images[:-1]
        ):  # they are paragraphs
            images = [canvas.stack([image, canvas.blank(1, theme.gap)], 0) for image in images]
        words_px = sum(image.get_height() for image in images)
        images += [render_card(theme, each.subject, width) for each in cards]
        whole = canvas.stack(images, 0)
        most = min(max(words_px, area.height * _CARD_SHARE), area.height * _NOTES_SHARE)
        room = Rect(area.topleft, (width, min(whole.get_height(), most if self.buttons else area.height)))
        self._notes.draw(theme, [(whole, (0, 0))], surface, room)
        top = room.top - self._notes.top
        for node, image in zip([*notes, *cards], images, strict=True):
            if room.contains(place := image.get_rect(topleft=(room.left, top))):
                self.places[node] = place
            top += image.get_height()
        return below(surface, area, canvas.blank(1, room.height), theme.px(12))

    def _scroll_words(self, event: Event) -> bool:
        """Whether the notes or the card moved. At their end, the same key goes on to the list."""
        before = (self._notes.top, self._aside.top)
        self._notes.handle(event)
        self._aside.handle(event)
        return (self._notes.top, self._aside.top) != before

    def found(self, words: str) -> list[Node]:
        """The best first. A group's name finds all that is in it, and a word's middle is a last resort."""
        wanted, page = fold(words), self.searchable()
        groups = [group for group in page.find(Role.GROUP) if wanted in fold(group.name)]
        grouped = {id(control) for group in groups for control in group.controls}
        texts = [(each, fold(f"{each.name} {each.value}")) for each in page.controls]
        start = re.compile(rf"(?<!\w){re.escape(wanted)}")
        found = [each for each, text in texts if id(each) in grouped or start.search(text)]
        found = found or [each for each, text in texts if wanted in text]
        return sorted(
            found, key=lambda each: (not fold(each.name).startswith(wanted), wanted not in fold(each.name))
        )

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
        before, self.focus = self.focused, 0
        super().refresh()
        if self.focused and self.focused != before:
            self.describe_focus(with_place=False)

    def _way_out(self) -> Node:
        """It names the search, so it is spoken again at each further letter."""
        return doing(f"Nothing matches “{self._search.value}”", partial(self._search.set, ""), "Show all")


def _listed(node: Node, group: Node | None = None) -> Node:
    """What is in a group takes its place in the list, and is told apart from its like in other groups."""
    if node.children:
        inside = node if node.role is Role.GROUP else None
        return replace(node, children=tuple(_listed(each, inside) for each in node.children))
    if group and group.name and node.role is Role.NOTE:
        name, words = (node.name, node.value) if node.value else ("", node.name)
        node = replace(node, role=Role.LINE, name=name, value=words, action=Do())
    return replace(node, subject=group.name) if group and node.action and node.subject is None else node


def headings(screen: Screen) -> dict[int, str]:
    """Each group's name, by the place of its first control."""
    firsts = {id(group.controls[0]): group.name for group in screen.groups}
    return {place: firsts[id(each)] for place, each in enumerate(screen.buttons) if id(each) in firsts}
