"""A screen as a tree of nodes. The window draws it and speech reads it, knowing nothing of the rules.

A place is a function from a game's state to a page, so a page is made anew after every step.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from typing import Any

from game.core.intents import Intent
from game.core.words import Words, printable

Place = Callable[[Any], "Node"]


class Then(Enum):
    STAY = auto()
    BACK = auto()
    CLOSE = auto()  # back to the table


@dataclass(frozen=True)
class Run:
    """Submit an intent, then go somewhere. A place is opened instead of the current one."""

    intent: Intent
    then: Then | Place = Then.CLOSE


@dataclass(frozen=True)
class Open:
    place: Place
    otherwise: Intent | None = None  # what "go" does where there are no pages
    instead: bool = False  # it takes this page's place, so Back does not return here


@dataclass(frozen=True)
class Ask:
    """Ask for a line of text, and do what `answer` makes of it. That may raise a Refusal."""

    question: str
    answer: Callable[[str], "Action"]
    initial: str = ""
    secret: bool = False
    files: tuple[str, ...] = ()  # the suffixes of the file that it asks for; to write, if it has `initial`


@dataclass(frozen=True)
class Do:
    """Something that belongs to a surface and not to the game, such as a setting."""

    effect: Callable[[], object] = lambda: None
    then: Then = Then.STAY


Action = Run | Open | Ask | Do


class Role(StrEnum):
    PAGE = "page"
    GROUP = "group"
    TOOLBAR = "toolbar"  # buttons that have keys of their own, and so take no focus
    BUTTON = "button"
    CHECKBOX = "checkbox"
    LINE = "line"  # of a long text, which takes focus so that speech can follow it
    FIELD = "field"
    NOTE = "note"
    ALERT = "alert"  # a note about something wrong
    CARD = "card"


class Spot(StrEnum):
    """Where a phone puts a node. The window and speech take nodes in their order."""

    FLOW = "flow"  # in its order, on the part of the page that scrolls
    DOCK = "dock"  # always in sight, at the bottom: a throw, or the sum while one ticks
    BAR = "bar"  # always in sight, at the top
    ASIDE = "aside"  # not for this moment, so a first page keeps it under another tab
    ROW = "row"  # a group whose few short buttons share one line, such as Luck 0, 1 and 2


@dataclass(frozen=True)
class Node:
    role: Role
    name: str
    value: str = ""  # a button's detail, a field's text, or a card or note as it is spoken
    action: Action | None = field(default=None, compare=False)  # nodes are equal if they look and sound alike
    ticked: bool | None = None
    key: str = ""  # chooses it at once. In menus a digit or a sign, since letters search
    focused: bool = False
    children: tuple["Node", ...] = ()
    for_gm: bool = False  # it leads only to what the GM may do, so a player is not shown it
    local: bool = False  # it uses this computer's files, so no phone is shown it
    # The Card, Result or Thrower that it stands for, for surfaces that picture it.
    subject: Any = field(default=None, hash=False)
    spot: Spot = Spot.FLOW

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def find(self, *roles: Role) -> list["Node"]:
        return [node for node in self.walk() if node.role in roles]

    @property
    def controls(self) -> list["Node"]:
        return [node for node in self.walk() if node.action]


def button(name: str, action: Action, value: str = "", ticked: bool | None = None, key: str = "") -> Node:
    return Node(Role.BUTTON if ticked is None else Role.CHECKBOX, name, value, action, ticked, key)


def file_button(name: str, ask: Ask, value: str = "", opens: tuple[str, ...] = ()) -> Node:
    return Node(Role.BUTTON, name, value, replace(ask, files=opens or ask.files), local=True)


def note(text: str, *, bad: bool = False) -> Node:
    return Node(Role.ALERT if bad else Role.NOTE, text)


def menu(title: str, buttons: Iterable[Node], notes: Iterable[str] = (), card: str = "") -> Node:
    """`card` names a character to show beside it, whom the referee fills in."""
    cards = [Node(Role.CARD, card)] if card else []
    return Node(Role.PAGE, title, children=(*map(note, notes), *cards, *buttons))


def at(spot: Spot, node: Node) -> Node:
    return replace(node, spot=spot)


def row(name: str, buttons: Iterable[Node], value: str = "") -> Node:
    return Node(Role.GROUP, name, value, children=tuple(buttons), spot=Spot.ROW)


def greyed(node: Node, when: bool = True) -> Node:
    """A button that does nothing now, and keeps its place on a phone so that no other moves."""
    return replace(node, action=None) if when else node


def confirming(question: str, yes: str, run: Run, *notes: str) -> Open:
    """Asks before something that costs. The harmless answer comes first, where a hasty key lands."""
    then = Then.BACK if run.then is Then.STAY else run.then
    answers = (button("No, go back", Do(then=Then.BACK)), button(yes, replace(run, then=then)))
    return Open(lambda state: menu(question, answers, notes))


def numbered(buttons: Iterable[Node]) -> list[Node]:
    """The first nine get a digit each."""
    return [replace(each, key=str(place)) if place <= 9 else each for place, each in enumerate(buttons, 1)]


def asked(
    question: str, read: Callable[[Words], Intent], initial: object = "", then: Then = Then.STAY
) -> Ask:
    """A question whose answer is read as the same part of a typed command would be."""

    def answer(text: str) -> Run:
        intent = read(words := Words(printable(text)))
        words.end()
        return Run(intent, then)

    return Ask(question, answer, str(initial))
