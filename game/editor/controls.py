"""The editor's controls. Each is tied to one part of a draft, and makes the intent that saves a change to it.

Every control is answered with text, and has a `key` that stays the same while its page is edited.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from dataclasses import replace as changed
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from game.adventure.model import MOST_LISTED, MOST_TEXT_CHARS, MOST_TITLE_CHARS
from game.core.errors import Refusal
from game.core.nodes import Ask, Node, Role, Run
from game.core.words import printable
from game.story.intents import SaveDraft


class Blank(Struct, frozen=True, omit_defaults=True):
    """As a field's subject: what fills it in. A picture is answered with its id, and a face also by name."""

    kind: Literal["line", "prose", "choice", "picture", "face"]
    most_chars: int = 0
    choices: tuple[tuple[str, str], ...] = ()  # each answer, and its label
    hint: str = ""


class Leaf(Struct, frozen=True):
    """A page of the editor. As a node's subject, it leads there."""

    draft: str | None = None  # with none, the list of adventures
    mark: int = 0  # of a scene; 0 is the adventure's cover


@dataclass(frozen=True)
class Lens:
    """One part of a draft, and how to save the draft with that part changed."""

    key: str
    value: Any
    save: Callable[[Any], SaveDraft]

    def field(self, name: str) -> "Lens":
        def save(part: Any) -> SaveDraft:
            return self.save(replace(self.value, **{name: part}))

        return Lens(f"{self.key}.{name}", getattr(self.value, name), save)

    def item(self, place: int) -> "Lens":
        def save(part: Any) -> SaveDraft:
            return self.save((*self.value[:place], part, *self.value[place + 1 :]))

        return Lens(f"{self.key}.{place}", self.value[place], save)

    def items(self) -> list["Lens"]:
        return [self.item(place) for place in range(len(self.value))]


def line(lens: Lens, label: str, if_empty: str = "", hint: str = "", most: int = MOST_TITLE_CHARS) -> Node:
    """`if_empty` stands in for a name that has been rubbed out, since a draft must always be playable."""
    return _field(
        lens, label, lens.value, Blank("line", most, hint=hint), lambda text: _tidy(text) or if_empty
    )


def prose(lens: Lens, label: str, hint: str = "") -> Node:
    return _field(lens, label, lens.value, Blank("prose", MOST_TEXT_CHARS, hint=hint), _tidy)


def lines(lens: Lens, label: str, hint: str = "") -> Node:
    def read(text: str) -> tuple[str, ...]:
        found = tuple(filter(None, map(_tidy, text.splitlines())))
        if len(found) > MOST_LISTED or any(len(each) > MOST_TEXT_CHARS for each in found):
            raise Refusal(f"Keep to {MOST_LISTED} paragraphs, of {MOST_TEXT_CHARS} characters each at most.")
        return found

    return _field(lens, label, "\n".join(lens.value), Blank("prose", hint=hint), read)


def choice(lens: Lens, label: str, choices: Mapping[str, str]) -> Node:
    def read(text: str) -> str:
        if text not in choices:
            raise Refusal("That is not one of the choices. Choose again.")
        return text

    return _field(lens, label, lens.value, Blank("choice", choices=tuple(choices.items())), read)


def picture(lens: Lens, label: str, kind: Literal["picture", "face"] = "picture") -> Node:
    return _field(lens, label, lens.value, Blank(kind), str)


def tick(lens: Lens, label: str) -> Node:
    ask = Ask(label, lambda text: Run(lens.save(bool(text))))
    return Node(Role.CHECKBOX, label, action=ask, ticked=lens.value, key=lens.key)


def press(key: str, label: str, wish: Callable[[], SaveDraft], detail: str = "") -> Node:
    return Node(Role.BUTTON, label, detail, Ask(label, lambda text: Run(wish())), key=key)


def adding(among: Lens, label: str, new: object, most: int) -> list[Node]:
    """No button, once there are as many as there may be."""
    added = press(f"{among.key}.add.{label}", label, lambda: among.save((*among.value, new)))
    return [added] if len(among.value) < most else []


def removing(key: str, label: str, wish: Callable[[], SaveDraft]) -> Node:
    """What it removes can be put back."""
    return press(f"{key}.remove", label, lambda: replace(wish(), removes=True))


def without(items: tuple[Any, ...], place: int) -> tuple[Any, ...]:
    return (*items[:place], *items[place + 1 :])


def moved_up(items: tuple[Any, ...], place: int) -> tuple[Any, ...]:
    return (*items[: place - 1], items[place], items[place - 1], *items[place + 1 :])


def section(kind: str, title: str, *children: Node, about: str = "") -> Node:
    """`kind` tells a surface how to lay it out: "part", "entry", "row", "outline" or "form"."""
    return Node(Role.GROUP, title, about, children=children, key=kind)


def leading(node: Node) -> Node:
    return changed(node, focused=True)


def _field(lens: Lens, label: str, shown: str, blank: Blank, read: Callable[[str], object]) -> Node:
    def answer(text: str) -> Run:
        if blank.most_chars and len(text) > blank.most_chars:
            raise Refusal(f"That has {len(text)} characters. Shorten it to {blank.most_chars} or fewer.")
        return Run(lens.save(read(text)))

    return Node(Role.FIELD, label, shown, Ask(label, answer), key=lens.key, subject=blank)


def _tidy(text: str) -> str:
    return printable(" ".join(text.split()))
