"""The front screen's tree in AccessKit's terms, and what a screen reader asks of it."""

import re
from collections import Counter
from typing import Any

from pygame import Event, Rect

from game.core.nodes import Node, Role, note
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
_MOST_WORD_CHARS = 255  # AccessKit keeps a word's length in a byte


class Outline:
    """A node keeps its number while it reads the same, so a screen reader says just what is new."""

    def __init__(self, app: Shell) -> None:
        self._app = app
        self._controls: dict[int, int] = {}  # each one's place in the page's controls, by number
        self._nodes: list[tuple[int, Any]] = []
        self._focus = _WINDOW

    def whole(self) -> Any:
        import accesskit

        app, self._controls, self._nodes = self._app, {}, []
        window = accesskit.Node(accesskit.Role.WINDOW)
        window.set_label(app.devices.window.title)
        self._focus = page = _number(id(app.screen), app.screen.page.name)
        self._add(page, app.screen.tree, app.screen.page)
        window.push_child(page)
        if app.announcer.notice and not app.screen.shows_notice:
            notice = note(app.announcer.notice)
            self._add(number := _number(page, "notice"), notice, notice)
            window.push_child(number)
        update = accesskit.TreeUpdate(self._focus)
        update.tree = accesskit.Tree(_WINDOW)
        update.nodes.extend([*self._nodes, (_WINDOW, window)])
        return update

    def answer(self, request: Event) -> None:
        """A request about a page that has gone is dropped."""
        screen = self._app.screen
        self.whole()
        if request.target in self._controls:
            control = screen.page.controls[self._controls[request.target]]
            place = next((n for n, each in enumerate(screen.buttons) if each is control), None)
            if place is not None and not (request.press and self._app.at_table):
                screen.focus, screen.in_field = place, False
            if request.press:
                screen.press(control)

    def _add(self, number: int, marked: Node, node: Node) -> None:
        """`marked` is the same node with the focus in it."""
        import accesskit

        secret = isinstance(node.subject, Caret) and node.subject.secret
        made = accesskit.Node(
            getattr(accesskit.Role, "PASSWORD_INPUT" if secret else _ROLES.get(node.role, "LABEL"))
        )
        if node.role in _ROLES:
            made.set_label(node.name or node.value)
        else:
            made.set_value(node.value or node.name)
        if detail := self._detail(node):
            made.set_description(detail)
        if node.ticked is not None:
            made.set_toggled(accesskit.Toggled.TRUE if node.ticked else accesskit.Toggled.FALSE)
        if node.action:
            self._controls[number] = len(self._controls)
            made.add_action(accesskit.Action.CLICK)
        if node.action or node.role in (Role.PAGE, Role.FIELD):
            made.add_action(accesskit.Action.FOCUS)
        if isinstance(node.subject, Caret):
            self._add_text(number, made, node.value, node.subject.at)
        if place := self._bounds(node):
            made.set_bounds(accesskit.Rect(place.left, place.top, place.right, place.bottom))
        self._focus = number if marked.focused else self._focus
        alike: Counter[object] = Counter()
        for marked_child, child in zip(marked.children, node.children, strict=True):
            if child.name or child.value or child.children:
                alike[reads := _reading(child)] += 1
                made.push_child(child_number := _number(number, reads, alike[reads]))
                self._add(child_number, marked_child, child)
        self._nodes.append((number, made))

    def _add_text(self, number: int, field: Any, text: str, caret: int) -> None:
        """A screen reader follows the caret and the edits through a run of text inside the field."""
        import accesskit

        run, run_number = accesskit.Node(accesskit.Role.TEXT_RUN), _number(number, "text")
        run.set_value(text)
        run.set_character_lengths([len(char.encode()) for char in text])
        run.set_word_lengths(
            [len(word) for word in re.findall(rf"(?s).{{1,{_MOST_WORD_CHARS}}}?(?:(?<= )|$)|.", text)]
        )
        field.push_child(run_number)
        field.set_text_selection(
            accesskit.TextSelection(*(accesskit.TextPosition(run_number, caret) for _ in "ab"))
        )
        self._nodes.append((run_number, run))

    def _detail(self, node: Node) -> str:
        """What is read after its name. A page's notes are read as it opens, unless it announces itself."""
        if node.role is Role.PAGE and not self._app.screen.announces_itself:
            return " ".join(each.value or each.name for each in node.find(Role.NOTE, Role.ALERT))
        if node.action and node.name and not self._app.devices.settings.brief_speech:
            return ", ".join(filter(None, (node.value, node.key and f"key {node.key}")))
        return ""

    def _bounds(self, node: Node) -> Rect | None:
        """Nothing for what is scrolled out of sight."""
        if node.role is Role.PAGE:
            return self._app.devices.window.get_surface().get_rect()
        places = [
            place for each, place in self._app.screen.places.items() if any(each == n for n in node.walk())
        ]
        return places[0].unionall(places[1:]) if places else None


def _reading(node: Node) -> object:
    """What makes a node the same one as before. Typing and ticking change a node; they do not replace it."""
    if isinstance(node.subject, Caret):
        return (node.role, node.name, node.subject.secret)
    return (node.role, node.name, node.value)


def _number(*key: object) -> int:
    return hash(key) % 2**63 + 1
