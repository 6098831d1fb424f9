"""Menus as values, so that a ruleset reaches the window without the window knowing its rules.

A page is rebuilt from the ruleset's state after every step. Each choice ends in a console command.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Any

Page = Callable[[Any], "Menu"]


class Then(Enum):
    STAY = auto()
    BACK = auto()
    CLOSE = auto()  # back to the table


@dataclass(frozen=True)
class Run:
    """Run a command, then go somewhere. A page takes the place of the current one."""

    line: str
    then: Then | Page = Then.CLOSE
    overrule: str = ""  # offered to the GM if `line` is refused


@dataclass(frozen=True)
class Open:
    page: Page


@dataclass(frozen=True)
class Ask:
    """Ask for a line of text, and do what `answer` makes of it."""

    question: str
    answer: Callable[[str], "Action"]
    initial: str = ""
    secret: bool = False


@dataclass(frozen=True)
class Do:
    """Something that belongs to the window and not to the game, such as a setting."""

    effect: Callable[[], object]
    then: Then = Then.STAY


Action = Run | Open | Ask | Do


@dataclass(frozen=True)
class Item:
    label: str
    action: Action
    detail: str = ""
    ticked: bool | None = None
    key: str = ""  # a digit or sign that chooses it at once; letters always search


@dataclass(frozen=True)
class Menu:
    title: str
    items: tuple[Item, ...]
    notes: tuple[str, ...] = ()  # shown above the items: a running cost, a sum
    card: str = ""  # the character whose card is shown beside it


def numbered(items: Iterable[Item]) -> tuple[Item, ...]:
    """The first nine get a digit each."""
    return tuple(replace(item, key=str(place)) if place <= 9 else item for place, item in enumerate(items, 1))
