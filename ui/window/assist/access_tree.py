"""The front screen's tree in AccessKit's terms, and what a screen reader asks of it."""

import itertools
import re
from collections import Counter
from dataclasses import replace
from typing import Any, NamedTuple

import pygame
from pygame import Event, Rect

from game.core.nodes import Node, Role, note
from game.core.prose import sentence
from ui.audio.reading import in_one_breath
from ui.window.shell.shell import Shell
from ui.window.shell.text_field import Caret

_WINDOW = 0
_ROLES = {
    Role.PAGE: "GROUP",
    Role.GROUP: "GROUP",
    Role.TOOLBAR: "TOOLBAR",
    Role.BUTTON: "BUTTON",
    Role.CHECKBOX: "CHECK_BOX",
    Role.LINE: "LIST_ITEM",
    Role.FIELD: "TEXT_INPUT",
}
_TEXT_ROLE = "PARAGRAPH"  # Orca would read a label unasked, on top of the announcement
_WORD = re.compile(r"[^ ]{1,200} ?| ")  # AccessKit keeps a word's length in a byte
# A screen reader ignores a node with the number of one that has gone, so none is used twice.
_unused_numbers = itertools.count(_WINDOW + 1)
# Orca reads a new page's title and notes only if the control that it came from still answers.
_LINGER_S = 3.0


class _LeftPage(NamedTuple):
    number: int
    nodes: dict[int, Any]
    until_s: float


class AccessTree:
    """A node keeps its number while it reads the same, so a screen reader says just what is new."""

    def __init__(self, app: Shell) -> None:
        self._app = app
        self._numbers: dict[object, int] = {}
        self._controls: dict[int, Node] = {}
        self._nodes: dict[int, Any] = {}
        self._page = self._focus = _WINDOW
        self._left: list[_LeftPage] = []
        self._as_opened = (_WINDOW, "", 0)  # the newest field's number, with its first text and caret

    @property
    def outdated(self) -> bool:
        """A page that was left is due to go."""
        return any(self._app.clock() >= page.until_s for page in self._left)

    def whole(self) -> Any:
        import accesskit

        app, screen, self._controls = self._app, self._app.screen, {}
        self._left = [page for page in self._left if app.clock() < page.until_s]
        if self._page != (page := self._number(screen, screen.page.name)) and self._nodes:
            for node in self._nodes.values():
                node.clear_bounds()  # so that a review of the screen passes over it
            self._left.append(_LeftPage(self._page, self._nodes, app.clock() + _LINGER_S))
        self._nodes, self._page, self._focus, focus_before = {}, page, page, self._focus
        self._add(page, _with_a_body(screen.page))
        if self._focus == page and focus_before in self._nodes and app.devices.settings.switches != "off":
            self._focus = focus_before  # or the title is read whenever the scan is on a stop of its own
        if (notice := app.announcer.notice) and not screen.shows_notice:
            self._nodes[page].push_child(self._add(self._number(page, notice), note(notice)))
        window = accesskit.Node(accesskit.Role.WINDOW)
        window.set_label(app.devices.window.title)
        window.set_children([*(each.number for each in self._left), page])
        self._numbers = {key: number for key, number in self._numbers.items() if number in self._nodes}
        update = accesskit.TreeUpdate(self._focus)
        update.tree = tree = accesskit.Tree(_WINDOW)
        if pygame.display.get_driver() == "x11":
            # Orca 43 watches the keyboard itself only for this toolkit, and expects others to pass keys on.
            # With no keys it follows no caret, and its own commands are dead.
            tree.toolkit_name, tree.toolkit_version = "GTK", "4.0"
        for nodes in ({_WINDOW: window}, self._nodes, *(each.nodes for each in self._left)):
            update.nodes.extend(nodes.items())
        return update

    def answer(self, request: Event) -> None:
        """A request about a control that has gone is dropped."""
        screen = self._app.screen
        self.whole()
        if control := self._controls.get(request.target):
            place = next((n for n, each in enumerate(screen.buttons) if each is control), None)
            if place is not None and not (request.press and self._app.at_table):
                screen.focus, screen.in_field = place, False
            if request.press:
                screen.press(control)

    def _number(self, *key: object) -> int:
        return self._numbers.get(key) or self._numbers.setdefault(key, next(_unused_numbers))

    def _add(self, number: int, node: Node) -> int:
        made = self._nodes[number] = self._translate(node)
        if node.action:
            self._controls[number] = node
        if isinstance(node.subject, Caret):
            self._add_text(number, node.value, node.subject.at)
        if self._app.screen.has_focus(node):
            self._focus = number
        alike: Counter[object] = Counter()
        for child in node.children:
            if child.name or child.value or child.children:
                alike[reading := _reading(child)] += 1
                made.push_child(self._add(self._number(number, reading, alike[reading]), child))
        return number

    def _translate(self, node: Node) -> Any:
        import accesskit

        secret = isinstance(node.subject, Caret) and node.subject.secret
        role = "PASSWORD_INPUT" if secret else _ROLES.get(node.role, _TEXT_ROLE)
        made = accesskit.Node(getattr(accesskit.Role, role))
        label, detail = self._words(node)
        if label:
            made.set_label(label)
        if detail:
            made.set_description(detail)
        if node.ticked is not None:
            made.set_toggled(accesskit.Toggled.TRUE if node.ticked else accesskit.Toggled.FALSE)
        if node.action:
            made.add_action(accesskit.Action.CLICK)
        if node.action or node.role in (Role.PAGE, Role.FIELD):
            made.add_action(accesskit.Action.FOCUS)
        if place := self._bounds(node):
            made.set_bounds(accesskit.Rect(place.left, place.top, place.right, place.bottom))
        return made

    def _add_text(self, field: int, text: str, caret: int) -> None:
        """A screen reader follows the caret and the edits through a run of text inside the field."""
        import accesskit

        number = self._number(field, "text")
        run = self._nodes[number] = accesskit.Node(accesskit.Role.TEXT_RUN)
        run.set_value(text)
        run.set_character_lengths([len(char.encode()) for char in text])
        run.set_word_lengths([len(word) for word in _WORD.findall(text)] or [0])
        position = accesskit.TextPosition(number, caret)
        self._nodes[field].push_child(number)
        if self._as_opened[0] != field:
            self._as_opened = (field, text, caret)
        # A caret makes an event of its own. Orca can take that before the focus, and then never names the
        # field, so on X11 there is none until the first edit.
        if self._as_opened != (field, text, caret) or pygame.display.get_driver() != "x11":
            self._nodes[field].set_text_selection(accesskit.TextSelection(position, position))

    def _words(self, node: Node) -> tuple[str, str]:
        """Its name, and what is read after that.

        A page's notes are part of its name, since Orca skips the description of what holds the focus.
        """
        app = self._app
        if node.role is Role.PAGE:
            notes = [] if app.screen.announces_itself else node.find(Role.NOTE, Role.ALERT)
            if app.screen.is_form and not app.devices.speech.reader_reads_fields:
                notes += [
                    field for field in node.find(Role.FIELD) if field.value and not field.subject.secret
                ]
            told = (
                each.value if each.role is Role.FIELD else sentence(each.value or each.name) for each in notes
            )
            words = " ".join(filter(None, (*told, app.screen.how_to)))
            said_anyway = (app.devices.window.title, *(field.name for field in node.find(Role.FIELD)))
            title = "" if node.name in said_anyway else node.name
            return f"{sentence(title)} {words}" if title and words else title or words, ""
        if node.role is Role.LINE:
            return in_one_breath((node.name, node.value)), ""
        if node.role not in _ROLES:
            return node.value or node.name, ""
        details = (node.value, node.key and f"key {node.key}") if node.action else ()
        return node.name, "" if app.devices.settings.brief_speech else in_one_breath(details)

    def _bounds(self, node: Node) -> Rect | None:
        """Nothing for what is scrolled out of sight."""
        if node.role is Role.PAGE:
            return self._app.devices.window.get_surface().get_rect()
        drawn = self._app.screen.places
        places = [place for other, place in drawn.items() if other in node.walk()]
        return places[0].unionall(places[1:]) if places else None


def _with_a_body(page: Node) -> Node:
    """What is on the page goes in one nameless group, which is replaced whole when a search begins or ends.

    Orca takes tens of milliseconds over each node that goes by itself, and would fall seconds behind.
    """
    body = Node(Role.GROUP, "", "typed in" if page.find(Role.FIELD) else "", children=page.children)
    return replace(page, children=(body,))


def _reading(node: Node) -> object:
    """What makes a node the same one as before. Typing and ticking change a node; they do not replace it."""
    if isinstance(node.subject, Caret):
        return (node.role, node.name, node.subject.secret)
    return (node.role, node.name, node.value)
